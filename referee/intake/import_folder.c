#include "intake/import_folder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/version.h"
#include "intake/arrival.h"
#include "intake/import_archive.h"
#include "intake/outer_folder.h"
#include "intake/submitters.h"
#include "os/files.h"
#include "submission/disk_tree.h"
#include "submission/file_name.h"

static bool is_settled(const Import *import, const Submission *submission)
{
    for (size_t i = 0; i < submission->files.count; i++)
        if (file_is_arriving(import->path,
                             &import->listing.items[submission->files.items[i].listed],
                             import->quiet))
            return false;
    return true;
}

static Digest signature_of(const Import *import, const Submission *submission)
{
    Text facts = {0};
    text_add(&facts, REFEREE_VERSION);
    for (size_t i = 0; i < submission->files.count; i++) {
        const SubmittedFile *submitted = &submission->files.items[i];
        const File *file = &import->listing.items[submitted->listed];
        text_format(&facts, "%c%s%c%s%c%llu %lld %lld %lld", 0, file->path, 0,
                    submitted->path ? submitted->path : "", 0, (unsigned long long)file->inode,
                    (long long)file->size, (long long)file->modified, (long long)file->changed);
    }
    Digest signature = digest_of(facts.data, facts.length);
    text_free(&facts);
    return signature;
}

static ReadResult read_from_folder(Import *import, const Submission *submission, Bundle *bundle)
{
    File *file = bundle->files.items;
    for (size_t i = 0; !bundle->refusal && i < submission->files.count; i++) {
        const SubmittedFile *submitted = &submission->files.items[i];
        if (!submitted->path)
            continue;
        const File *listed = &import->listing.items[submitted->listed];
        ReadResult result = listed->kind == FILE_REGULAR
                                ? disk_tree_read(import->path, listed, &file->bytes, import->error)
                                : READ_DONE;
        if (result == READ_DENIED)
            bundle_refuse(bundle, REFUSAL_UNREADABLE);
        else if (result != READ_DONE)
            return result;
        file++;
    }
    return READ_DONE;
}

static bool take_from_folder(Import *import, Submission *submission)
{
    /* Without a quiet period, a file could change again within the same tick of its clock. */
    bool trusts_times = import->quiet > 0;
    Digest signature = signature_of(import, submission);
    Digest fingerprint;
    bool is_quiet = is_settled(import, submission);
    if (is_quiet && trusts_times &&
        entry_store_recall(&import->entry_store, &signature, &fingerprint)) {
        import_take_known(import, submission, fingerprint.text);
        return true;
    }
    Bundle bundle = import_admit(import, submission);
    ReadResult result = is_quiet ? read_from_folder(import, submission, &bundle) : READ_CHANGED;
    bool is_taken = result == READ_DONE && import_take(import, submission, &bundle);
    if (is_taken && trusts_times && !bundle.refusal && bundle.left_out.count == 0)
        entry_store_remember(&import->entry_store, &signature,
                             entries_find(&import->taken, submission->entry.name)->fingerprint);
    if (result == READ_CHANGED)
        strings_add(&import->unsettled->names, submission->entry.name);
    bundle_free(&bundle);
    return is_taken || result == READ_CHANGED;
}

static bool read_metadata(Import *import)
{
    for (size_t i = 0; i < import->listing.count; i++) {
        File *file = &import->listing.items[i];
        if (!layout_reads(file))
            continue;
        ReadResult result = disk_tree_read(import->path, file, &file->bytes, import->error);
        if (result == READ_HOST_FAILED)
            return false;
        /* The names of all the entries come from Gradescope's, when it is at the top. */
        if (string_equal(path_name(file->path), GRADESCOPE_METADATA) &&
            file_name_depth(file->path) <= 1 &&
            (result == READ_CHANGED || file_is_arriving(import->path, file, import->quiet)))
            import->unsettled->whole_class = true;
    }
    return true;
}

static void sample_sources(Import *import)
{
    int64_t room = has_lone_folder(&import->listing) ? MAX_SAMPLED_BYTES : -1;
    for (size_t i = 0; room > 0 && i < import->listing.count; i++) {
        File *file = &import->listing.items[i];
        Error ignored; /* it comes again when the submission is read */
        if (is_worth_sampling(file, &room))
            disk_tree_read(import->path, file, &file->bytes, &ignored);
    }
}

/* -1 unless the folder holds just a course system's download. */
static int open_download(const Import *import)
{
    size_t listed = 0;
    if (!import_find_lone_archive(import, &listed))
        return -1;
    const File *file = &import->listing.items[listed];
    if (file_is_arriving(import->path, file, import->quiet)) {
        import->unsettled->whole_class = true;
        return -1;
    }
    char *path = path_join(import->path, file->path);
    int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    free(path);
    if (descriptor < 0 || archive_is_download(descriptor))
        return descriptor;
    close(descriptor);
    return -1;
}

bool import_folder(Import *import)
{
    bool is_well = disk_tree_list_handed_in(import->path, import->entry_store.store,
                                            MAX_CLASS_FILES, &import->listing, import->error) &&
                   read_metadata(import);
    sample_sources(import);
    is_well = is_well && import_lay_out(import, false);
    int download = is_well ? open_download(import) : -1;
    if (download >= 0) {
        is_well = import_inner_download(import, download);
        close(download);
        return is_well;
    }
    for (size_t i = 0; is_well && i < import->submissions.count; i++)
        is_well = take_from_folder(import, &import->submissions.items[i]);
    return is_well;
}
