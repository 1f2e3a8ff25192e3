/* What dpkg, and its helper ucf, have recorded of /etc, /var/lib and /usr/src. */
#pragma once

#include "base/index.h"
#include "base/memory.h"

/* All zeros is a machine with no such records. */
typedef struct {
    Strings digests;
    Strings sources; /* what packages installed directly in /usr/src */
    Index digest_by_path, data_folders, folders;
} PackageRecords;

/* `root` is put before every path. */
PackageRecords package_records_read(const char *root);
/* Only those of /etc, which is much quicker. */
PackageRecords package_records_read_settings(const char *root);
void package_records_free(PackageRecords *records);

/* The MD5 that a file under /etc had when a package installed it, in hex; or NULL. */
const char *package_records_digest(const PackageRecords *records, const char *path);
/* Whether a package installed a file in the same folder under /var/lib. */
bool package_records_has_data_beside(const PackageRecords *records, const char *path);
/* Whether a file of either kind is anywhere beneath the folder. */
bool package_records_reach(const PackageRecords *records, const char *folder);
