#include "player/trial_files.h"

#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "os/files.h"
#include "tournament/folder_paths.h"
#include "warden/build_access.h"
#include "warden/guard_probe.h"

#define OWN_FOLDER "own"
#define OWN_BUILD OWN_FOLDER "/work"
#define OTHER_FOLDER "other"
#define OTHER_BUILD OTHER_FOLDER "/work"

/* Any user may read it, so that only the guards stand in the probe's way. */
static bool make_file(const char *folder, const char *name, mode_t mode, Error *error)
{
    char *path = path_join(folder, name);
    bool is_made = directory_make(folder, error) &&
                   file_write(path, PROBE_SCRIPT_TEXT, strlen(PROBE_SCRIPT_TEXT), error);
    /* Where modes cannot be set, the probe shows whether that matters. */
    chmod(path, mode);
    free(path);
    return is_made;
}

/* Ours may come from a folder that is no part of the system, as on a cluster. */
static int add_library(struct dl_phdr_info *library, size_t size, void *readable)
{
    (void)size;
    if (library->dlpi_name[0] == '/')
        strings_add(readable, library->dlpi_name);
    return 0;
}

static void describe_probe(TrialFiles *files, const char *other_build)
{
    Program *probe = &files->probe;
    strings_add_owned(&probe->argv, path_join(programs_directory(), "engine-warden"));
    strings_add(&probe->readable, probe->argv.items[0]);
    strings_add(&probe->argv, PROBE_OPTION);
    strings_add_owned(&probe->argv, path_join(other_build, PROBE_DATA));
    strings_add_owned(&probe->argv, path_join(files->store, LOG_FILE));
    strings_add_owned(&probe->argv, path_join(files->scratch, PROBE_DATA));
    dl_iterate_phdr(add_library, &probe->readable);
    const char *libraries = getenv("LD_LIBRARY_PATH");
    if (libraries)
        strings_add_owned(&probe->environment, string_format("LD_LIBRARY_PATH=%s", libraries));
}

static char *make_store(const char *parent, Error *error)
{
    if (!parent)
        return directory_make_temporary(error);
    char *store = path_join(parent, ".referee-trial-XXXXXX");
    if (mkdtemp(store))
        return store;
    /* Making the results fails too, and says so better. The guards can still be tried. */
    free(store);
    return directory_make_temporary(error);
}

bool trial_files_make(TrialFiles *files, const char *parent, bool relies_on_modes, Error *error)
{
    *files = (TrialFiles){.probe = {.language = "built-in", .needs_no_runtime = true}};
    if (!(files->store = make_store(parent, error)) ||
        !(files->scratch = directory_make_temporary(error)))
        return false;
    char *own = files->probe.directory = path_join(files->store, OWN_BUILD);
    char *other = path_join(files->store, OTHER_BUILD);
    describe_probe(files, other);
    bool is_made = make_file(own, PROBE_SCRIPT, 0755, error) &&
                   make_file(own, PROBE_DATA, 0644, error) &&
                   make_file(other, PROBE_DATA, 0644, error) &&
                   make_file(files->store, LOG_FILE, 0644, error) &&
                   make_file(files->scratch, PROBE_DATA, 0644, error) &&
                   (!relies_on_modes || (build_access_grant(files->store, own, error) &&
                                         build_access_grant(files->store, other, error)));
    free(other);
    return is_made;
}

/* By name, since the trial may have failed for want of the descriptors that a walk takes. */
static void remove_folder(const char *folder)
{
    static const char *const CONTENTS[] = {OWN_BUILD "/" PROBE_SCRIPT,
                                           OWN_BUILD "/" PROBE_DATA,
                                           OWN_BUILD,
                                           OWN_FOLDER,
                                           OTHER_BUILD "/" PROBE_DATA,
                                           OTHER_BUILD,
                                           OTHER_FOLDER,
                                           LOG_FILE,
                                           PROBE_DATA};
    if (!folder)
        return;
    for (size_t i = 0; i < COUNT_OF(CONTENTS); i++) {
        char *path = path_join(folder, CONTENTS[i]);
        remove(path);
        free(path);
    }
    remove(folder);
}

void trial_files_remove(TrialFiles *files)
{
    remove_folder(files->store);
    remove_folder(files->scratch);
    free(files->store);
    free(files->scratch);
    program_free(&files->probe);
}
