#include "store/merge_files.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/units.h"
#include "os/files.h"
#include "tournament/folder_paths.h"

#define LARGEST_FILE ((size_t)GIB)

static bool copy_file(const char *from, const char *to, const char *draft, Error *error)
{
    Text bytes = {0};
    bool is_copied = file_read(from, LARGEST_FILE, &bytes, error) &&
                     file_write(draft, text_string(&bytes), bytes.length, error) &&
                     (rename(draft, to) == 0 || fail_host(error, "cannot write %s: %m", to));
    if (!is_copied)
        unlink(draft);
    text_free(&bytes);
    return is_copied;
}

static bool copy_item(const FTSENT *item, const char *to, const char *draft, size_t *copied,
                      Error *error)
{
    if (item->fts_info == FTS_D)
        return directory_make(to, error);
    if (item->fts_info == FTS_F && !path_exists(to)) {
        ++*copied;
        return copy_file(item->fts_path, to, draft, error);
    }
    bool is_unreadable =
        item->fts_info == FTS_DNR || item->fts_info == FTS_ERR || item->fts_info == FTS_NS;
    if (is_unreadable && item->fts_errno != ENOENT)
        return fail_host(error, "cannot read %s: %s", item->fts_path, strerror(item->fts_errno));
    return true;
}

bool merge_files(const char *source, const char *target, const char *name, size_t *copied,
                 Error *error)
{
    char *roots[] = {path_join(source, name), NULL};
    char *target_root = path_join(target, name);
    char *draft = path_join(target, MERGE_DRAFT_FILE); /* ours alone, as the folder's one writer */
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    bool is_fine = walk || fail_host(error, "cannot read %s: %m", roots[0]);
    for (FTSENT *item; is_fine && (item = fts_read(walk));) {
        /* A hidden folder at the top holds what a run has not finished writing. */
        if (item->fts_level == 1 && item->fts_name[0] == '.') {
            fts_set(walk, item, FTS_SKIP);
            continue;
        }
        char *to = string_format("%s%s", target_root, item->fts_path + strlen(roots[0]));
        is_fine = copy_item(item, to, draft, copied, error);
        free(to);
    }
    if (walk)
        fts_close(walk);
    free(draft);
    free(target_root);
    free(roots[0]);
    return is_fine;
}
