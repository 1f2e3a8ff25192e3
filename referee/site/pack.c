#include "site/pack.h"

#include <archive.h>
#include <archive_entry.h>

static la_ssize_t collect(struct archive *archive, void *zipped, const void *bytes, size_t length)
{
    (void)archive;
    text_add_bytes(zipped, bytes, length);
    return (la_ssize_t)length;
}

static bool gzip(const Text *text, Text *zipped, Error *error)
{
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    bool is_done =
        archive_write_add_filter_gzip(archive) == ARCHIVE_OK &&
        archive_write_set_options(archive, "gzip:compression-level=3,gzip:!timestamp") ==
            ARCHIVE_OK &&
        archive_write_set_format_raw(archive) == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
        archive_write_open(archive, zipped, NULL, collect, NULL) == ARCHIVE_OK &&
        archive_write_header(archive, entry) == ARCHIVE_OK &&
        archive_write_data(archive, text_string(text), text->length) == (la_ssize_t)text->length &&
        archive_write_close(archive) == ARCHIVE_OK;
    if (!is_done)
        error_set(error, STATUS_HOST, "cannot compress the report: %s",
                  archive_error_string(archive));
    archive_entry_free(entry);
    archive_write_free(archive);
    return is_done;
}

static void add_base64(const Text *bytes, Text *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < bytes->length; start += 3) {
        size_t left = bytes->length - start;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < left ? (uint8_t)bytes->data[start + i] : 0);
        char group[] = "====";
        for (size_t i = 0; i < 4 && i <= left; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        text_add_bytes(out, group, 4);
    }
}

bool pack_text(const Text *text, Text *out, Error *error)
{
    Text zipped = {0};
    bool is_zipped = gzip(text, &zipped, error);
    if (is_zipped)
        add_base64(&zipped, out);
    text_free(&zipped);
    return is_zipped;
}
