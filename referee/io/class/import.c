/* intake_class: lists a class, lays it out, and then reads it one submission at a time. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/unicode.h"
#include "io/class/attempts.h"
#include "io/class/packed.h"
#include "io/class/shelf.h"
#include "io/class/tree.h"
#include "io/files.h"
#include "io/intake.h"

enum { MAX_CLASS_FILES = 1000000 };

typedef struct {
    const char *path;
    Nanos quiet;
    Files listing;
    Submissions submissions;
    Shelf shelf;
    Entries taken;
    Strings *notes;
    Unsettled *unsettled;
    Error *error;
} Import;

/* A time far ahead comes from a wrong clock, and must not keep a submission out for good. */
static bool is_fresh(const File *file, Nanos quiet)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    Nanos now = time.tv_sec * SECOND + time.tv_nsec;
    return (file->modified > now - quiet && file->modified < now + quiet) ||
           (file->changed > now - quiet && file->changed < now + quiet);
}

static bool lay_out(Import *import, bool is_archive)
{
    if (import->listing.count > MAX_CLASS_FILES)
        return fail_usage(import->error, "%s holds over %d files. Check that it is the class",
                          import->path, MAX_CLASS_FILES);
    import->submissions = layout_class(&import->listing, is_archive, import->notes);
    if (import->submissions.count > MAX_ENTRIES)
        return fail_usage(import->error,
                          "%s holds more than the limit of %d submissions. Split the class",
                          import->path, MAX_ENTRIES);
    if (import->submissions.count == 0)
        strings_add_owned(import->notes, string_format("%s holds no submissions.", import->path));
    return true;
}

/* The bundle gets an unread file for each member with a path, unless it is refused. */
static Bundle admit(const Import *import, const Submission *submission)
{
    Bundle bundle = {0};
    for (size_t i = 0; i < submission->members.count; i++) {
        const Member *member = &submission->members.items[i];
        const File *listed = &import->listing.items[member->listed];
        if (!member->path || !bundle_admit(&bundle, member->path, listed->size))
            continue;
        File file = {.path = string_copy(member->path), .kind = listed->kind, .size = listed->size};
        if (file.kind == FILE_LINK)
            text_add(&file.bytes, text_string(&listed->bytes));
        LIST_ADD(&bundle.files, file);
    }
    return bundle;
}

static bool take(Import *import, const Submission *submission, Bundle *bundle)
{
    if (submission->system == SYSTEM_CANVAS && !bundle->refusal)
        restore_reuploaded_names(bundle);
    Entry entry = entry_copy(&submission->entry);
    char *source = path_join(import->path, submission->top);
    Text clean = {0};
    text_add_clean_line(&clean, source, strlen(source));
    entry.source = text_take(&clean);
    free(source);
    bool is_put = shelf_put(&import->shelf, bundle, &entry, import->error);
    size_t left_out = bundle->left_out.count;
    if (left_out > 0)
        strings_add_owned(import->notes,
                          string_format("%s: left out %.200s%s. A link must lead to a file inside "
                                        "the submission, and a path must stay inside it.",
                                        entry.name, bundle->left_out.items[0],
                                        left_out > 1 ? " and more" : ""));
    entries_put(&import->taken, entry);
    return is_put;
}

static ReadResult read_from_folder(Import *import, const Submission *submission, Bundle *bundle)
{
    for (size_t i = 0; i < submission->members.count; i++)
        if (is_fresh(&import->listing.items[submission->members.items[i].listed], import->quiet))
            return READ_CHANGED;
    File *file = bundle->files.items;
    for (size_t i = 0; !bundle->refusal && i < submission->members.count; i++) {
        const Member *member = &submission->members.items[i];
        if (!member->path)
            continue;
        const File *listed = &import->listing.items[member->listed];
        ReadResult result = listed->kind == FILE_REGULAR
                                ? tree_read(import->path, listed, &file->bytes, import->error)
                                : READ_DONE;
        if (result == READ_DENIED)
            bundle_refuse(bundle, REFUSAL_UNREADABLE);
        else if (result != READ_DONE)
            return result;
        file++;
    }
    return READ_DONE;
}

static bool import_folder(Import *import)
{
    Files *listing = &import->listing;
    bool is_well =
        tree_list(import->path, import->shelf.store, MAX_CLASS_FILES, listing, import->error);
    for (size_t i = 0; is_well && i < listing->count; i++) {
        File *file = &listing->items[i];
        if (!layout_reads(file))
            continue;
        ReadResult result = tree_read(import->path, file, &file->bytes, import->error);
        is_well = result != READ_HOST_FAILED;
        /* The names of all the entries come from this one. */
        if (string_ends_with(file->path, ".yml"))
            import->unsettled->whole_class |=
                result == READ_CHANGED || is_fresh(file, import->quiet);
    }
    if (!is_well || import->unsettled->whole_class)
        return is_well;
    is_well = lay_out(import, false);
    for (size_t i = 0; is_well && i < import->submissions.count; i++) {
        const Submission *submission = &import->submissions.items[i];
        Bundle bundle = admit(import, submission);
        ReadResult result = read_from_folder(import, submission, &bundle);
        if (result == READ_CHANGED)
            strings_add(&import->unsettled->names, submission->entry.name);
        else
            is_well = result == READ_DONE && take(import, submission, &bundle);
        bundle_free(&bundle);
    }
    return is_well;
}

static bool close_archive(Import *import, Packed *packed)
{
    const char *trouble = packed_trouble(packed);
    if (trouble)
        error_set(import->error, STATUS_USAGE,
                  "cannot read %s as an archive (%s). --class takes a folder, or a whole zip, tar, "
                  "7z or rar file: download it again if it is damaged",
                  import->path, trouble);
    packed_close(packed);
    return !trouble;
}

static bool list_archive(Import *import, int descriptor)
{
    lseek(descriptor, 0, SEEK_SET);
    Packed *packed = packed_open(descriptor);
    for (File file; import->listing.count <= MAX_CLASS_FILES && packed_next(packed, &file);) {
        if (layout_reads(&file))
            packed_read(packed, file.size, &file.bytes);
        LIST_ADD(&import->listing, file);
    }
    return close_archive(import, packed);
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
        pending[i].bundle = admit(import, submission);
        File *file = pending[i].bundle.files.items;
        for (size_t j = 0; !pending[i].bundle.refusal && j < submission->members.count; j++) {
            if (!submission->members.items[j].path)
                continue;
            slots[submission->members.items[j].listed] = (Slot){i, file++};
            pending[i].unread++;
        }
    }
}

/* Each submission is stored as soon as its last member has gone by, to keep few in memory. */
static bool read_archive(Import *import, int descriptor, const Slot *slots, Pending *pending)
{
    lseek(descriptor, 0, SEEK_SET);
    Packed *packed = packed_open(descriptor);
    bool is_well = true;
    File member;
    for (size_t i = 0; is_well && i < import->listing.count && packed_next(packed, &member); i++) {
        file_free(&member);
        if (!slots[i].file)
            continue;
        Pending *owner = &pending[slots[i].submission];
        if (slots[i].file->kind == FILE_REGULAR && !owner->bundle.refusal)
            packed_read_admitted(packed, &owner->bundle, slots[i].file);
        if (--owner->unread == 0) {
            is_well = take(import, &import->submissions.items[slots[i].submission], &owner->bundle);
            bundle_free(&owner->bundle);
        }
    }
    return close_archive(import, packed) && is_well;
}

static bool import_archive(Import *import, int descriptor)
{
    if (!list_archive(import, descriptor) || !lay_out(import, true))
        return false;
    size_t count = import->submissions.count;
    Slot *slots = allocate(import->listing.count, sizeof *slots);
    Pending *pending = allocate(count, sizeof *pending);
    assign_slots(import, slots, pending);
    bool is_well = true;
    for (size_t i = 0; is_well && i < count; i++)
        if (pending[i].unread == 0)
            is_well = take(import, &import->submissions.items[i], &pending[i].bundle);
    is_well = is_well && read_archive(import, descriptor, slots, pending);
    for (size_t i = 0; i < count; i++)
        bundle_free(&pending[i].bundle);
    free(pending);
    free(slots);
    return is_well;
}

static bool import_path(Import *import)
{
    int descriptor = open(import->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return fail_usage(import->error, "cannot read the class %s: %m", import->path);
    File before = file_from_status(NULL, &status);
    bool imported = true;
    if (before.kind == FILE_FOLDER) {
        imported = import_folder(import);
    } else if (is_fresh(&before, import->quiet)) {
        import->unsettled->whole_class = true;
    } else {
        imported = import_archive(import, descriptor);
        fstat(descriptor, &status);
        import->unsettled->whole_class = file_from_status(NULL, &status).changed != before.changed;
    }
    close(descriptor);
    return imported || import->unsettled->whole_class;
}

bool intake_class_settled(const char *store, const char *path, Nanos quiet, Entries *entries,
                          Strings *notes, Unsettled *unsettled, Error *error)
{
    Unsettled found = {0};
    Import import = {.path = path,
                     .quiet = quiet,
                     .shelf = {.store = store},
                     .notes = notes,
                     .unsettled = &found,
                     .error = error};
    bool imported =
        import_path(&import) && (found.whole_class || shelf_commit(&import.shelf, error));
    for (size_t i = 0; imported && !found.whole_class && i < import.taken.count; i++)
        entries_put(entries, entry_copy(&import.taken.items[i]));
    for (size_t i = 0; i < found.names.count; i++)
        strings_add(&unsettled->names, found.names.items[i]);
    unsettled->whole_class |= found.whole_class;
    strings_free(&found.names);
    entries_free(&import.taken);
    shelf_close(&import.shelf);
    submissions_free(&import.submissions);
    files_free(&import.listing);
    return imported;
}

bool intake_class(const char *store, const char *path, Entries *entries, Strings *notes,
                  Error *error)
{
    Unsettled unsettled = {0};
    bool imported = intake_class_settled(store, path, 0, entries, notes, &unsettled, error);
    if (imported && (unsettled.whole_class || unsettled.names.count > 0))
        imported = fail_host(error,
                             "%s changed while it was being read. Let the copy or the download "
                             "finish, then run the same command again",
                             path);
    strings_free(&unsettled.names);
    return imported;
}
