#include "grading/feedback_zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>

#include "grading/feedback_zip_places.h"

static la_ssize_t collect(struct archive *archive, void *out, const void *bytes, size_t length)
{
    (void)archive;
    text_add_bytes(out, bytes, length);
    return (la_ssize_t)length;
}

/* With no time, so that the same feedback gives the same bytes. */
static bool add_member(struct archive *archive, const char *path, const char *content)
{
    la_ssize_t length = (la_ssize_t)strlen(content);
    struct archive_entry *member = archive_entry_new();
    archive_entry_set_pathname(member, path);
    archive_entry_set_mode(member, AE_IFREG | 0644);
    archive_entry_set_size(member, length);
    bool is_added = archive_write_header(archive, member) == ARCHIVE_OK &&
                    archive_write_data(archive, content, (size_t)length) == length;
    archive_entry_free(member);
    return is_added;
}

static bool write_zip(const FeedbackPlaces *places, Text *out, Error *error)
{
    struct archive *archive = archive_write_new();
    bool is_written = archive_write_set_format_zip(archive) == ARCHIVE_OK &&
                      archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                      archive_write_open(archive, out, NULL, collect, NULL) == ARCHIVE_OK;
    for (size_t i = 0; is_written && i < places->count; i++)
        is_written = add_member(archive, places->items[i].path, places->items[i].content);
    is_written = is_written && archive_write_close(archive) == ARCHIVE_OK;
    if (!is_written)
        error_set(error, STATUS_HOST, "cannot zip the feedback: %s", archive_error_string(archive));
    archive_write_free(archive);
    return is_written;
}

bool feedback_zip_make(const FeedbackFile *files, size_t count, const Text *roster,
                       const Entries *entries, Text *out, FeedbackZip *zip, Error *error)
{
    FeedbackPlaces places = feedback_places_find(files, count, roster, entries, zip);
    /* libarchive marks names as UTF-8 only where the thread's locale is. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(utf8);
    bool is_made = write_zip(&places, out, error);
    uselocale(previous);
    if (utf8)
        freelocale(utf8);
    feedback_places_free(&places);
    return is_made;
}
