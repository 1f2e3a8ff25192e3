#include "intake/import_archive.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "intake/outer_folder.h"
#include "os/files.h"
#include "submission/archive_reader.h"

#define MAX_INNER_DOWNLOAD_BYTES (256 * MIB)

static bool close_archive(Import *import, ArchiveReader *reader)
{
    const char *trouble = archive_reader_trouble(reader);
    if (trouble)
        error_set(import->error, STATUS_USAGE,
                  "cannot read %s as an archive (%s). --class takes a folder, or a whole zip, tar, "
                  "7z or rar file: download it again if it is damaged",
                  import->path, trouble);
    archive_reader_close(reader);
    return !trouble;
}

static bool list_archive(Import *import, int descriptor)
{
    lseek(descriptor, 0, SEEK_SET);
    ArchiveReader *reader = archive_reader_open(descriptor);
    int64_t room = MAX_SAMPLED_BYTES;
    for (File file;
         import->listing.count <= MAX_CLASS_FILES && archive_reader_next(reader, &file);) {
        if (layout_reads(&file) || is_worth_sampling(&file, &room))
            archive_reader_read(reader, file.size, &file.bytes);
        LIST_ADD(&import->listing, file);
    }
    return close_archive(import, reader);
}

/* Where an archive's member goes. */
typedef struct {
    size_t submission;
    File *file; /* NULL when it is not wanted */
} Slot;

typedef struct {
    Bundle bundle;
    size_t unread;
} Pending;

static void assign_slots(const Import *import, Slot *slots, Pending *pending)
{
    for (size_t i = 0; i < import->submissions.count; i++) {
        const Submission *submission = &import->submissions.items[i];
        pending[i].bundle = import_admit(import, submission);
        File *file = pending[i].bundle.files.items;
        for (size_t j = 0; !pending[i].bundle.refusal && j < submission->files.count; j++) {
            if (!submission->files.items[j].path)
                continue;
            slots[submission->files.items[j].listed] = (Slot){i, file++};
            pending[i].unread++;
        }
    }
}

/* Each submission is stored as soon as its last member has gone by, to keep few in memory. */
static bool read_archive(Import *import, int descriptor, const Slot *slots, Pending *pending)
{
    lseek(descriptor, 0, SEEK_SET);
    ArchiveReader *reader = archive_reader_open(descriptor);
    bool is_well = true;
    File member;
    for (size_t i = 0; is_well && i < import->listing.count && archive_reader_next(reader, &member);
         i++) {
        file_free(&member);
        if (!slots[i].file)
            continue;
        Pending *owner = &pending[slots[i].submission];
        if (slots[i].file->kind == FILE_REGULAR && !owner->bundle.refusal)
            archive_reader_read_admitted(reader, &owner->bundle, slots[i].file);
        if (--owner->unread == 0) {
            is_well = import_take(import, &import->submissions.items[slots[i].submission],
                                  &owner->bundle);
            bundle_free(&owner->bundle);
        }
    }
    return close_archive(import, reader) && is_well;
}

static bool take_all(Import *import, int descriptor)
{
    size_t count = import->submissions.count;
    Slot *slots = allocate(import->listing.count, sizeof *slots);
    Pending *pending = allocate(count, sizeof *pending);
    assign_slots(import, slots, pending);
    bool is_well = true;
    for (size_t i = 0; is_well && i < count; i++)
        if (pending[i].unread == 0)
            is_well = import_take(import, &import->submissions.items[i], &pending[i].bundle);
    is_well = is_well && read_archive(import, descriptor, slots, pending);
    for (size_t i = 0; i < count; i++)
        bundle_free(&pending[i].bundle);
    free(pending);
    free(slots);
    return is_well;
}

bool archive_is_download(int descriptor)
{
    Strings notes = {0};
    Error ignored;
    Import trial = {.path = "", .notes = &notes, .error = &ignored};
    bool is_download = false;
    if (list_archive(&trial, descriptor) && import_lay_out(&trial, true))
        for (size_t i = 0; i < trial.submissions.count; i++)
            is_download |= trial.submissions.items[i].system != NULL;
    is_download &= trial.submissions.count > 1;
    submissions_free(&trial.submissions);
    files_free(&trial.listing);
    strings_free(&notes);
    return is_download;
}

bool import_inner_download(Import *import, int descriptor)
{
    strings_add_owned(import->notes, string_format("Took the class from %s, inside %s.",
                                                   import->submissions.items[0].top, import->path));
    submissions_free(&import->submissions);
    files_free(&import->listing);
    return list_archive(import, descriptor) && import_lay_out(import, true) &&
           take_all(import, descriptor);
}

/* A file in memory with one member's bytes, or -1. */
static int copy_member(int descriptor, size_t listed)
{
    lseek(descriptor, 0, SEEK_SET);
    ArchiveReader *reader = archive_reader_open(descriptor);
    File member;
    for (size_t i = 0; i <= listed && archive_reader_next(reader, &member); i++)
        file_free(&member);
    Text bytes = {0};
    int copy = archive_reader_read(reader, MAX_INNER_DOWNLOAD_BYTES, &bytes) == REFUSAL_NONE
                   ? memfd_create("download", MFD_CLOEXEC)
                   : -1;
    if (copy >= 0 && !write_fully(copy, text_string(&bytes), bytes.length)) {
        close(copy);
        copy = -1;
    }
    text_free(&bytes);
    archive_reader_close(reader);
    return copy;
}

bool import_archive(Import *import, int descriptor)
{
    if (!list_archive(import, descriptor) || !import_lay_out(import, true))
        return false;
    size_t listed = 0;
    int inner = import_find_lone_archive(import, &listed) ? copy_member(descriptor, listed) : -1;
    bool is_well = inner >= 0 && archive_is_download(inner) ? import_inner_download(import, inner)
                                                            : take_all(import, descriptor);
    if (inner >= 0)
        close(inner);
    return is_well;
}
