#include "warden/system_paths.h"

#include <glob.h>
#include <stdlib.h>

#include "os/files.h"

/* Of /etc, these are open on any system and whoever wrote them; language_settings.h and
 * package_files.h add the rest. The lists of processors are left out on purpose: the C library then
 * counts the one core that is allowed. */
static const char *const PATTERNS[] = {
    "/{usr,bin,sbin,lib,lib32,lib64,nix/store}",
    "/etc/{ld.so.cache,localtime,timezone,locale.alias,os-release,mime.types}",
    "/proc/{cpuinfo,meminfo}",
    "/dev/{random,urandom}",
};

/* Where a site keeps its own settings, work and data among the programs. */
static const char *const WITHHELD[] = {
    "/usr/etc",       "/usr/src",       "/usr/var",       "/usr/tmp",       "/usr/home",
    "/usr/local/etc", "/usr/local/src", "/usr/local/var", "/usr/local/tmp", "/usr/local/home",
};

const char *paths_find_holder(const Strings *folders, const char *path)
{
    for (size_t i = 0; i < folders->count; i++)
        if (path_is_within(path, folders->items[i]))
            return folders->items[i];
    return NULL;
}

void paths_add_matches(Strings *paths, const char *pattern)
{
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = realpath(found.gl_pathv[i], NULL);
        if (path && !paths_find_holder(paths, path))
            strings_add(paths, path);
        free(path);
    }
    globfree(&found);
}

void system_paths_list(Strings *paths)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
        paths_add_matches(paths, PATTERNS[i]);
}

void system_paths_list_withheld(Strings *paths)
{
    for (size_t i = 0; i < COUNT_OF(WITHHELD); i++)
        strings_add(paths, WITHHELD[i]);
}

const char *system_paths_find_withheld(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(WITHHELD); i++)
        if (path_is_within(path, WITHHELD[i]))
            return WITHHELD[i];
    return NULL;
}

void system_paths_list_accounts(Strings *paths)
{
    paths_add_matches(paths, "/etc/{passwd,group,nsswitch.conf}");
}
