#include "warden/system_paths.h"

#include <glob.h>
#include <stdlib.h>

#include "os/files.h"

/* Of /etc, these are open on any system and whoever wrote them; package_files.h adds the rest. The
 * lists of processors are left out on purpose: the C library then counts the one core that is
 * allowed. */
static const char *const PATTERNS[] = {
    "/{usr,bin,sbin,lib,lib32,lib64,nix/store}",
    "/etc/{ld.so.cache,localtime,timezone,locale.alias,os-release,mime.types}",
    "/etc/{passwd,group,nsswitch.conf,ssl/openssl.cnf,pki/tls/openssl.cnf,crypto-policies}",
    "/etc/{java,java-*,python3*,sbclrc,perl,fpc*.cfg,mono}",
    "/proc/{cpuinfo,meminfo}",
    "/dev/{random,urandom}",
};

const char *paths_find_holder(const Strings *folders, const char *path)
{
    for (size_t i = 0; i < folders->count; i++)
        if (path_is_within(path, folders->items[i]))
            return folders->items[i];
    return NULL;
}

void system_paths_list(Strings *paths)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        glob_t found = {0};
        glob(PATTERNS[i], GLOB_BRACE, NULL, &found);
        for (size_t j = 0; j < found.gl_pathc; j++) {
            char *path = realpath(found.gl_pathv[j], NULL);
            if (path && !paths_find_holder(paths, path))
                strings_add(paths, path);
            free(path);
        }
        globfree(&found);
    }
}
