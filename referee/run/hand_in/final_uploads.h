/* For --from: what stood at the deadline, even if the daemon stopped with uploads in its queue, or
 * is still working through them. That folder is only read. */
#pragma once

#include "run/entry_changes.h"
#include "store/folder.h"
#include "uploads/uploads.h"

/* All zeros is that of a folder with no uploads. */
typedef struct {
    Folder *folder;
    const RunOptions *options;
    Uploads uploads;
    char *store; /* a temporary one with all the folder's copies, once something is checked */
} FinalUploads;

/* Both bring the folder's entries up to date, in memory. Call final_uploads_close whether they fail
 * or not. */
bool final_uploads_open(FinalUploads *final, Folder *folder, const RunOptions *options,
                        Error *error);
/* Makes the checks on which it depends what plays. It blocks, and needs the guards to be tried. */
bool final_uploads_check(FinalUploads *final, const EntryChanges *changes, Error *error);
void final_uploads_close(FinalUploads *final);
