#include "player/other_users.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"
#include "warden/account.h"

/* The kernel is asked, because access lists and shared folders make the modes a poor guide. */
static bool is_denied(const char *real, int what)
{
    Account account = {.user = account_own_user()};
    pid_t child = fork();
    if (child == 0)
        _exit(account_assume(&account) && access(real, what) != 0 && errno == EACCES);
    int status = 0;
    return child > 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child &&
           WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

bool other_users_may(const char *path, int what)
{
    return !is_denied(path, what);
}

bool other_users_may_look(const char *path)
{
    char *real = realpath(path, NULL);
    bool may = real && (!is_denied(real, R_OK) || !is_denied(real, X_OK));
    free(real);
    return may;
}

/* The first folder on the way that they cannot enter, or NULL. */
static char *find_closed_folder(const char *path)
{
    for (const char *end = strchr(path + 1, '/'); end; end = strchr(end + 1, '/')) {
        char *folder = string_copy_part(path, (size_t)(end - path));
        if (is_denied(folder, X_OK))
            return folder;
        free(folder);
    }
    return NULL;
}

bool other_users_check(const char *path, int what, const char *role, const char *instead,
                       Error *error)
{
    if (other_users_may(path, what))
        return true;
    char *real = realpath(path, NULL);
    char *closed = find_closed_folder(path);
    if (!closed && real)
        closed = find_closed_folder(real);
    Text command = {0};
    text_add(&command, closed || what == X_OK ? "chmod o+x " : "chmod -R o+rX ");
    text_add_shell_word(&command, closed ? closed : path);
    error_set(error, STATUS_HOST,
              "with no Landlock, engines run as other users, and they cannot reach %s, because %s "
              "is closed to them. %s, or run `%s` if it holds nothing private",
              role, closed ? closed : path, instead, command.data);
    text_free(&command);
    free(closed);
    free(real);
    return false;
}
