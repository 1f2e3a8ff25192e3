/* A version on the disk: uploads/ENTRY/N.upload holds its bytes. N.json is written after that, and
 * without it there is no such version. Without a whole N.check.json it is checked again. */
#pragma once

#include "uploads/uploads.h"

/* Free it. */
char *version_upload_path(const char *folder, size_t entry, int number);

/* NULL unless the bytes are a whole record. */
Version *version_read(const char *bytes, size_t length);
void version_read_check(Version *version, const char *bytes, size_t length);

/* Moves `draft` into place, and waits for the disk. It may run on a worker thread. */
bool version_store(const char *folder, size_t entry, const Version *version, const char *draft,
                   Error *error);
bool version_store_check(const char *folder, size_t entry, const Version *version, Error *error);
/* Puts a result that was made earlier in doubt, if the version's stored copy is gone, or if it
 * failed for something that may have been installed since. */
void version_review_result(const char *folder, Version *version);

void version_delete(const char *folder, size_t entry, int number);

/* Reads every entry's versions. */
bool versions_load(Uploads *uploads, Error *error);
/* Removes what a killed daemon left of unfinished uploads. */
void versions_remove_unfinished(const Uploads *uploads);
