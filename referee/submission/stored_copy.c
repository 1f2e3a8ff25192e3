#include "submission/stored_copy.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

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

void stored_copies_borrow(const char *store, const char *folder)
{
    char *real = realpath(folder, NULL);
    char *theirs = real ? path_join(real, ENTRIES_FOLDER) : NULL;
    char *ours = path_join(store, ENTRIES_FOLDER);
    Error ignored; /* a copy that is then lacking is reported by its build */
    DIR *copies = theirs && directory_make(ours, &ignored) ? opendir(theirs) : NULL;
    for (const struct dirent *copy; copies && (copy = readdir(copies));) {
        char *target = path_join(theirs, copy->d_name);
        char *link = path_join(ours, copy->d_name);
        if (digest_is_valid(copy->d_name))
            (void)!symlink(target, link);
        free(link);
        free(target);
    }
    if (copies)
        closedir(copies);
    free(ours);
    free(theirs);
    free(real);
}
