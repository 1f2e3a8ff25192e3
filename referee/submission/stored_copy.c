#include "submission/stored_copy.h"

#include <stdlib.h>

#include "os/files.h"
#include "submission/disk_tree.h"
#include "tournament/folder_paths.h"

bool stored_copy_load(const char *store, const char *fingerprint, Files *files, Error *error)
{
    char *path = stored_copy_path(store, fingerprint);
    bool is_there = digest_is_valid(fingerprint) && path_is_directory(path);
    bool loaded = is_there && disk_tree_load(path, files, error);
    if (!is_there || (loaded && !string_equal(files_fingerprint(files).text, fingerprint)))
        loaded = fail_host(error,
                           "its copy in %s is %s. Give the entry or its class again, to have it "
                           "copied anew, or take it out with --drop",
                           path, is_there ? "damaged or edited" : "gone");
    free(path);
    return loaded;
}
