#include "builder/installation.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "warden/system_paths.h"

char *folder_above(const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    return string_copy_part(path, length > 1 ? length - 1 : length);
}

static bool holds_own_files(const char *prefix)
{
    struct passwd user;
    struct passwd *found = NULL;
    char buffer[4096];
    getpwuid_r(getuid(), &user, buffer, sizeof buffer, &found);
    int depth = file_name_depth(prefix);
    return depth <= 1 || string_equal(prefix, system_paths_find_withheld(prefix)) ||
           (depth == 2 && string_starts_with(prefix, "/home/")) ||
           string_ends_with(prefix, "/.local") || path_holds(prefix, getenv("HOME")) ||
           (found && path_holds(prefix, found->pw_dir));
}

/* /usr is open, but for some folders. A language inside one of those opens its own part, never the
 * whole of it. */
static bool needs_rule(const char *real)
{
    const char *withheld = system_paths_find_withheld(real);
    return withheld ? !string_equal(real, withheld) : !path_is_within(real, "/usr");
}

static void add_parts(Strings *readable, const char *folder, const char *names)
{
    Strings list = words_split(names);
    for (size_t i = 0; i < list.count; i++) {
        char *path = path_join(folder, list.items[i]);
        char *real = realpath(path, NULL);
        if (real && needs_rule(real) && !strings_contain(readable, real))
            strings_add(readable, real);
        free(real);
        free(path);
    }
    strings_free(&list);
}

void installation_add_prefix(Strings *readable, const char *prefix)
{
    char *real = realpath(prefix, NULL);
    if (!real)
        return;
    /* A virtual environment may be a project's own folder. */
    bool is_mixed = holds_own_files(real) || path_exists_in(real, "pyvenv.cfg");
    add_parts(readable, real, is_mixed ? "lib lib64 pyvenv.cfg" : ".");
    free(real);
}

static void add_program(Strings *readable, const char *real, bool is_known)
{
    char *folder = folder_above(real);
    bool is_in_bin = string_equal(path_name(folder), "bin");
    char *prefix = is_in_bin ? folder_above(folder) : string_copy(folder);
    if (!is_known && !holds_own_files(prefix) && !path_exists_in(prefix, "conda-meta"))
        add_parts(readable, prefix, "bin lib lib64 libexec include share etc collects");
    else if (is_in_bin)
        installation_add_prefix(readable, prefix);
    if (needs_rule(real) && !strings_contain(readable, real))
        strings_add(readable, real);
    free(prefix);
    free(folder);
}

void installation_add_known(Strings *readable, const char *real)
{
    add_program(readable, real, true);
}

void installation_add_unknown(Strings *readable, const char *real)
{
    add_program(readable, real, false);
}
