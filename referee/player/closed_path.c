#include "player/closed_path.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "match/diagnosis/denied_path.h"
#include "os/files.h"
#include "warden/system_paths.h"

/* Where it may read, it was denied a write. */
static bool may_read(const Program *program, const char *real)
{
    Strings system = {0};
    system_paths_list(&system);
    bool is_open = (paths_find_holder(&system, real) && !system_paths_find_withheld(real)) ||
                   (program->directory && path_holds(program->directory, real));
    for (size_t i = 0; i < program->readable.count; i++)
        is_open |= path_holds(program->readable.items[i], real);
    strings_free(&system);
    return is_open;
}

/* A device or a process is no part of a language, and /proc/self would be ours. */
static bool could_be_allowed(const char *real)
{
    return !path_is_within(real, "/dev") &&
           !(string_starts_with(real, "/proc/") && isdigit((unsigned char)real[strlen("/proc/")]));
}

static bool is_beneath_another_users_folder(const char *real)
{
    char *path = string_copy(real);
    bool is_theirs = false;
    for (; *path && !is_theirs; *strrchr(path, '/') = '\0') {
        struct stat status;
        is_theirs = stat(path, &status) != 0 || (status.st_uid != 0 && status.st_uid != geteuid());
    }
    free(path);
    return is_theirs;
}

/* Such a name could be a message to the class, or give away whose entry this is. */
static bool may_be_a_students_words(const Program *program, const char *real)
{
    for (size_t i = 0; i < program->handed_in.count; i++)
        if (path_holds(program->handed_in.items[i], real))
            return true;
    const char *home = getenv("HOME");
    return is_beneath_another_users_folder(real) ||
           (strstr(real, "/home/") && !(home && home[0] && path_holds(home, real)));
}

static bool is_plain(const char *path)
{
    enum { LONGEST = 200 };
    for (const char *at = path; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("/._+-@ ", *at))
            return false;
    return strlen(path) <= LONGEST;
}

ClosedPath closed_path_find(const Program *program, const char *output)
{
    Strings paths = denied_paths_find(output);
    ClosedPath closed = {0};
    for (size_t i = 0; i < paths.count && !closed.printed; i++) {
        char *real = realpath(paths.items[i], NULL);
        if (real && could_be_allowed(real) && !may_read(program, real)) {
            bool may_be_told = is_plain(real) && !may_be_a_students_words(program, real);
            closed =
                (ClosedPath){string_copy(paths.items[i]), may_be_told ? string_copy(real) : NULL};
        }
        free(real);
    }
    strings_free(&paths);
    return closed;
}

void closed_path_free(ClosedPath *closed)
{
    free(closed->printed);
    free(closed->public_name);
}

char *closed_path_advice(const Program *program, const char *output)
{
    ClosedPath closed = closed_path_find(program, output);
    char *advice = closed.printed ? denied_path_advice(closed.public_name) : NULL;
    closed_path_free(&closed);
    return advice;
}
