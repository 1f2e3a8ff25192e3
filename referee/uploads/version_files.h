/* A version on the disk: uploads/ENTRY/N.upload holds its bytes. N.json is written after that, and
 * without it there is no such version. */
#pragma once

#include "uploads/uploads.h"

/* Free it. */
char *version_upload_path(const char *folder, size_t entry, int number);

void version_write(const Version *version, Text *out);
/* NULL unless the bytes are a whole record. */
Version *version_read(const char *bytes, size_t length);

/* Both wait for the disk, and may run on a worker thread. The first moves `draft` into place. */
bool version_store_new(const char *folder, size_t entry, const Version *version, const char *draft,
                       Error *error);
bool version_store(const char *folder, size_t entry, const Version *version, Error *error);

void version_delete(const char *folder, size_t entry, int number);

/* Reads every entry's versions. */
bool versions_load(Uploads *uploads, Error *error);
/* Removes what a killed daemon left of unfinished uploads. */
void versions_remove_unfinished(const Uploads *uploads);
