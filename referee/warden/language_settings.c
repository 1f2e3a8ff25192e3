#include "warden/language_settings.h"

#include <stdlib.h>

#include "warden/public_files.h"
#include "warden/system_paths.h"

/* A language that is built from source keeps them in /usr/local/etc, and openSUSE in /usr/etc. */
static const char *const PATTERNS[] = {
    "/{etc,usr/etc,usr/local/etc}/{java,java-*,python3.*,python3/debian_config,sbclrc,perl}",
    "/{etc,usr/etc,usr/local/etc}/{fpc*.cfg,mono,ssl/openssl.cnf,pki/tls/openssl.cnf}",
    "/{etc,usr/etc,usr/local/etc}/crypto-policies",
    "/usr/local/etc/{racket,php}",
};

void language_settings_list_places(const char *root, Strings *places)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++) {
        char *pattern = string_format("%s%s", root, PATTERNS[i]);
        paths_add_matches(places, pattern);
        free(pattern);
    }
}

static bool is_a_packages(const PackageRecords *records, const char *path, bool is_folder)
{
    return !records || is_folder || package_records_digest(records, path);
}

void language_settings_list(const char *root, Strings *paths)
{
    Strings places = {0};
    language_settings_list_places(root, &places);
    PackageRecords records = package_records_read_settings(root);
    for (size_t i = 0; i < places.count; i++) {
        /* With no records of a place, we cannot tell what was added to it. */
        bool is_recorded = package_records_reach(&records, places.items[i]);
        public_files_list(places.items[i], (FileTest){is_a_packages, is_recorded ? &records : NULL},
                          paths);
    }
    package_records_free(&records);
    strings_free(&places);
}
