#include "warden/package_files.h"

#include <md5.h>
#include <stdlib.h>

#include "warden/public_files.h"

/* A file that somebody has edited may have been given a password. */
static bool is_as_installed(const PackageRecords *records, const char *path)
{
    char digest[MD5_DIGEST_STRING_LENGTH];
    const char *recorded = package_records_digest(records, path);
    return recorded && string_equal(recorded, MD5File(path, digest));
}

/* Beside the data that it installs, a package keeps what it works out, such as an index. */
static bool is_vouched_for(const PackageRecords *records, const char *path, bool is_folder)
{
    if (is_folder)
        return package_records_reach(records, path);
    return package_records_has_data_beside(records, path) || is_as_installed(records, path);
}

void package_files_list(const char *root, Strings *paths)
{
    static const char *const TOPS[] = {"/etc", "/var/lib"};
    PackageRecords records = package_records_read(root);
    strings_add_all(paths, &records.sources);
    for (size_t i = 0; i < COUNT_OF(TOPS); i++) {
        char *top = string_format("%s%s", root, TOPS[i]);
        public_files_list_beneath(top, (FileTest){is_vouched_for, &records}, paths);
        free(top);
    }
    package_records_free(&records);
}
