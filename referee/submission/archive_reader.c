#include "submission/archive_reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "base/unicode.h"
#include "submission/file_name.h"

enum { BLOCK_BYTES = 65536 };

struct ArchiveReader {
    struct archive *archive;
    locale_t utf8; /* libarchive gives names in the thread's locale, and none in plain C */
    bool failed;
};

static ArchiveReader *archive_reader_new(void)
{
    ArchiveReader *reader = allocate(1, sizeof *reader);
    reader->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    struct archive *archive = reader->archive = archive_read_new();
    /* Not all that libarchive knows: some filters start programs, and mtree reads our files. */
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    return reader;
}

ArchiveReader *archive_reader_open(int descriptor)
{
    ArchiveReader *reader = archive_reader_new();
    reader->failed = archive_read_open_fd(reader->archive, descriptor, BLOCK_BYTES) != ARCHIVE_OK;
    return reader;
}

ArchiveReader *archive_reader_open_bytes(const Text *bytes)
{
    ArchiveReader *reader = archive_reader_new();
    reader->failed =
        archive_read_open_memory(reader->archive, text_string(bytes), bytes->length) != ARCHIVE_OK;
    return reader;
}

void archive_reader_close(ArchiveReader *reader)
{
    archive_read_free(reader->archive);
    if (reader->utf8)
        freelocale(reader->utf8);
    free(reader);
}

/* Windows writes names in the DOS code page, and some of its tools write backslashes. */
static char *decode_name(const char *name)
{
    Text text = {0};
    if (utf8_is_valid(name, strlen(name)))
        text_add(&text, name);
    else
        text_add_converted(&text, name, strlen(name), "CP437");
    char *decoded = text_take(&text);
    for (char *slash = strchr(decoded, '\\'); slash; slash = strchr(slash, '\\'))
        *slash = '/';
    return decoded;
}

static bool climbs(const char *name)
{
    return string_starts_with(name, "../") || strstr(name, "/../") || string_ends_with(name, "/..");
}

/* A hard link names its target from the archive's top; a symbolic one from its own folder. */
static void add_relative_target(Text *out, const char *path, const char *target)
{
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == target[i]; i++)
        if (path[i] == '/')
            shared = i + 1;
    for (int up = file_name_depth(path + shared); up > 0; up--)
        text_add(out, "../");
    text_add(out, target + shared);
}

static void describe_kind(struct archive_entry *member, File *file)
{
    const char *hard_link = archive_entry_hardlink(member);
    const char *soft_link = archive_entry_symlink(member);
    if (hard_link) {
        char *target = file_name_normalize(hard_link);
        file->kind = FILE_LINK;
        if (target)
            add_relative_target(&file->bytes, file->path, target);
        free(target);
    } else if (archive_entry_filetype(member) == AE_IFLNK) {
        file->kind = FILE_LINK;
        text_add(&file->bytes, soft_link ? soft_link : "");
    } else if (archive_entry_filetype(member) == AE_IFDIR) {
        file->kind = FILE_FOLDER;
    } else if (archive_entry_filetype(member) != AE_IFREG) {
        file->kind = FILE_SPECIAL;
    }
}

static File describe(struct archive_entry *member)
{
    const char *raw = archive_entry_pathname(member);
    char *name = decode_name(raw ? raw : "");
    File file = {.path = climbs(name) ? NULL : file_name_normalize(name),
                 .size = archive_entry_size(member)};
    if (!file.path) {
        file.kind = FILE_OUTSIDE;
        file.path = name;
        return file;
    }
    if (!*file.path || string_ends_with(name, "/"))
        file.kind = FILE_FOLDER;
    else
        describe_kind(member, &file);
    free(name);
    return file;
}

bool archive_reader_next(ArchiveReader *reader, File *file)
{
    if (reader->failed)
        return false;
    locale_t previous = uselocale(reader->utf8);
    struct archive_entry *member = NULL;
    int status = archive_read_next_header(reader->archive, &member);
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (found)
        *file = describe(member);
    uselocale(previous);
    reader->failed = !found && status != ARCHIVE_EOF;
    return found;
}

ArchiveTrouble archive_reader_trouble(const ArchiveReader *reader)
{
    if (!reader->failed)
        return ARCHIVE_TROUBLE_NONE;
    /* libarchive has no codes for these, only its words. */
    const char *words = archive_reader_words(reader);
    if (strcasestr(words, "passphrase") || strcasestr(words, "encrypt"))
        return ARCHIVE_TROUBLE_PASSWORD;
    bool is_unknown = strcasestr(words, "unsupported") || strcasestr(words, "unknown codec");
    return is_unknown ? ARCHIVE_TROUBLE_COMPRESSION : ARCHIVE_TROUBLE_DAMAGE;
}

const char *archive_reader_words(const ArchiveReader *reader)
{
    const char *words = archive_error_string(reader->archive);
    return words ? words : "it is damaged";
}

Refusal archive_reader_read(ArchiveReader *reader, int64_t limit, Text *bytes)
{
    char chunk[BLOCK_BYTES];
    for (;;) {
        la_ssize_t count =
            reader->failed ? -1 : archive_read_data(reader->archive, chunk, sizeof chunk);
        reader->failed = count < 0;
        if (count <= 0)
            return count == 0 ? REFUSAL_NONE : REFUSAL_DAMAGED;
        if ((int64_t)bytes->length + count > limit)
            return REFUSAL_TOO_LARGE;
        text_add_bytes(bytes, chunk, (size_t)count);
    }
}

void archive_reader_read_admitted(ArchiveReader *reader, Bundle *bundle, File *file)
{
    bundle_take_room(bundle, file->path, -file->size);
    bundle_refuse(bundle,
                  archive_reader_read(reader, bundle_room(bundle, file->path), &file->bytes));
    bundle_take_room(bundle, file->path, (int64_t)file->bytes.length);
}
