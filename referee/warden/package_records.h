/* What dpkg, and its helper ucf, have recorded of /etc and /var/lib. */
#pragma once

#include "base/index.h"
#include "base/memory.h"

/* All zeros is a machine with no such records. */
typedef struct {
    Strings digests;
    Index digest_by_path, data_folders, folders;
} PackageRecords;

/* `root` is put before every path. */
PackageRecords package_records_read(const char *root);
void package_records_free(PackageRecords *records);

/* The MD5 that a file under /etc had when a package installed it, in hex; or NULL. */
const char *package_records_digest(const PackageRecords *records, const char *path);
/* Whether a package installed a file directly in this folder under /var/lib. */
bool package_records_has_data_in(const PackageRecords *records, const char *folder);
/* Whether a file of either kind is anywhere beneath the folder. */
bool package_records_reach(const PackageRecords *records, const char *folder);
