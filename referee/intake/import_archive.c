#include "intake/import_archive.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "intake/outer_folder.h"
#include "os/files.h"
#include "submission/archive_reader.h"
#include "submission/file_name.h"
#include "submission/generated.h"

static void explain_trouble(Import *import, const ArchiveReader *reader)
{
    static const char *const advice[] = {
        [ARCHIVE_TROUBLE_PASSWORD] = "It has a password. Unpack it with that, and give --class the "
                                     "folder",
        [ARCHIVE_TROUBLE_COMPRESSION] = "Its kind of compression is not supported. Unpack it with "
                                        "unzip or 7z, and give --class the folder",
        [ARCHIVE_TROUBLE_DAMAGE] = "--class takes a folder, or a whole zip, tar, 7z or rar file: "
                                   "download it again if it is damaged",
    };
    const char *words = archive_reader_words(reader);
    error_set(import->error, STATUS_USAGE, "cannot read %s as an archive (%.*s). %s", import->path,
              (int)strcspn(words, "\n"), words, advice[archive_reader_trouble(reader)]);
}

/* What goes wrong in the download itself is no student's fault. */
static bool close_archive(Import *import, ArchiveReader *reader)
{
    bool is_well = !archive_reader_trouble(reader);
    if (!is_well)
        explain_trouble(import, reader);
    archive_reader_close(reader);
    return is_well;
}

/* The members in a row that are in one folder of packages. */
typedef struct {
    char *folder;
    size_t start; /* in the listing */
    size_t files;
} PackageRun;

/* Takes the member over. A few dozen whole node_modules would fill the listing of any class. */
static void add_to_listing(Files *listing, PackageRun *run, File member)
{
    size_t length = member.kind == FILE_OUTSIDE ? 0 : package_folder_length(member.path);
    char *folder = length > 0 ? string_copy_part(member.path, length) : NULL;
    if (!folder || !string_equal(folder, run->folder)) {
        string_replace(&run->folder, folder);
        run->start = listing->count;
        run->files = 0;
    }
    free(folder);
    if (run->files > MAX_SUBMISSION_FILES) {
        file_free(&member);
        return;
    }
    run->files += member.kind != FILE_FOLDER && !file_name_is_ignored(member.path);
    LIST_ADD(listing, member);
    if (run->files > MAX_SUBMISSION_FILES) {
        files_truncate(listing, run->start);
        LIST_ADD(listing, file_for_overfull_folder(run->folder, length));
    }
}

/* Names can be read even where there is a password. */
static bool list_archive(Import *import, int descriptor, bool names_only)
{
    lseek(descriptor, 0, SEEK_SET);
    ArchiveReader *reader = archive_reader_open(descriptor);
    int64_t room = MAX_SAMPLED_BYTES;
    PackageRun run = {0};
    File file;
    for (uint64_t place = 0;
         import->listing.count <= MAX_CLASS_FILES && archive_reader_next(reader, &file); place++) {
        file.inode = place;
        if (!names_only && (layout_reads(&file) || is_worth_sampling(&file, &room)))
            archive_reader_read(reader, file.size, &file.bytes);
        add_to_listing(&import->listing, &run, file);
    }
    free(run.folder);
    return close_archive(import, reader);
}

/* Goes on to a listed member. `next` is the place of the one that would come now. */
static bool go_to_member(ArchiveReader *reader, const File *listed, uint64_t *next)
{
    for (File member; *next <= listed->inode; ++*next) {
        if (!archive_reader_next(reader, &member))
            return false;
        file_free(&member);
    }
    return true;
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

static void assign_slots(Import *import, Slot *slots, Pending *pending)
{
    for (size_t i = 0; i < import->submissions.count; i++) {
        Submission *submission = &import->submissions.items[i];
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
    uint64_t next = 0;
    for (size_t i = 0; is_well && i < import->listing.count; i++) {
        if (!slots[i].file)
            continue;
        if (!go_to_member(reader, &import->listing.items[i], &next))
            break;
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
    if (list_archive(&trial, descriptor, true) && import_lay_out(&trial, true))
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
    return list_archive(import, descriptor, false) && import_lay_out(import, true) &&
           take_all(import, descriptor);
}

/* A file in memory with one member's bytes, or -1. */
static int copy_member(int descriptor, const File *listed)
{
    lseek(descriptor, 0, SEEK_SET);
    ArchiveReader *reader = archive_reader_open(descriptor);
    uint64_t next = 0;
    Text bytes = {0};
    bool is_read = go_to_member(reader, listed, &next) &&
                   archive_reader_read(reader, MAX_PACKED_BYTES, &bytes) == REFUSAL_NONE;
    int copy = is_read ? memfd_create("download", MFD_CLOEXEC) : -1;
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
    if (!list_archive(import, descriptor, false) || !import_lay_out(import, true))
        return false;
    size_t listed = 0;
    int inner = import_find_lone_archive(import, &listed)
                    ? copy_member(descriptor, &import->listing.items[listed])
                    : -1;
    bool is_well = inner >= 0 && archive_is_download(inner) ? import_inner_download(import, inner)
                                                            : take_all(import, descriptor);
    if (inner >= 0)
        close(inner);
    return is_well;
}
