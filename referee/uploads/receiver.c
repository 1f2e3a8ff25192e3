#include "uploads/receiver.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "os/files.h"
#include "os/now.h"
#include "tournament/folder_paths.h"
#include "uploads/admission.h"
#include "uploads/version_files.h"

/* Uploads leave room for the log and for builds: this much, or on a small disk a twentieth. */
#define DISK_RESERVE (64 * MIB)
enum { RESERVE_SHARE = 20 };

struct Receiver {
    uv_loop_t *loop;
    Uploads *uploads;
    char *folder; /* for worker threads, which may outlast `uploads` */
    const ReceiverEvents *events;
    void *owner;
    LIST_OF(Upload *) under_way;
    bool is_closed;
};

struct Upload {
    Receiver *receiver;
    size_t entry;
    Version *version; /* its number is 0 until it has come whole */
    char *draft;
    int descriptor;
    Receipt receipt; /* RECEIPT_STORED until something goes wrong */
    Error host_failure;

    uv_work_t work;
    bool is_finished;
    ReceiptHandler on_receipt;
    void *owner;
};

Receiver *receiver_open(uv_loop_t *loop, Uploads *uploads, const ReceiverEvents *events,
                        void *owner)
{
    Receiver *receiver = allocate(1, sizeof *receiver);
    *receiver = (Receiver){loop, uploads, string_copy(uploads->folder), events, .owner = owner};
    return receiver;
}

static void free_if_done(Receiver *receiver)
{
    if (!receiver->is_closed || receiver->under_way.count > 0)
        return;
    free(receiver->under_way.items);
    free(receiver->folder);
    free(receiver);
}

void receiver_close(Receiver *receiver)
{
    receiver->is_closed = true;
    free_if_done(receiver);
}

static void drop_draft(Upload *upload)
{
    if (upload->descriptor >= 0)
        close(upload->descriptor);
    if (upload->draft)
        unlink(upload->draft);
    upload->descriptor = -1;
    string_replace(&upload->draft, NULL);
}

static void upload_free(Upload *upload)
{
    Receiver *receiver = upload->receiver;
    size_t place = 0;
    while (receiver->under_way.items[place] != upload)
        place++;
    receiver->under_way.items[place] = receiver->under_way.items[--receiver->under_way.count];
    drop_draft(upload);
    version_free(upload->version);
    free(upload);
    free_if_done(receiver);
}

static bool is_well(const Upload *upload)
{
    return upload->receipt.kind == RECEIPT_STORED;
}

static bool is_about_room(const Error *error)
{
    static const int numbers[] = {ENOSPC, EDQUOT, EFBIG};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (string_ends_with(error->message, strerror(numbers[i])))
            return true;
    return false;
}

/* After `host_failure` has been set. Always false. */
static bool fail_by_host(Upload *upload)
{
    Receiver *receiver = upload->receiver;
    drop_draft(upload);
    receiver->events->on_host_failure(receiver->owner, &upload->host_failure);
    return receipt_refuse(&upload->receipt, RECEIPT_NOT_STORED,
                          "%s, so this upload was not stored. Your earlier versions stand. Tell "
                          "your instructor, and try again.",
                          is_about_room(&upload->host_failure) ? "The server's disk is full"
                                                               : "The server cannot write");
}

static bool fail_to_write(Upload *upload)
{
    error_set(&upload->host_failure, STATUS_HOST, "cannot write in %s/" UPLOADS_FOLDER ": %m",
              upload->receiver->folder);
    return fail_by_host(upload);
}

static bool has_room(const Upload *upload, int64_t bytes)
{
    struct statvfs disk;
    if (fstatvfs(upload->descriptor, &disk) != 0 || disk.f_blocks == 0)
        return true; /* then the write tells */
    int64_t reserve = MIN(DISK_RESERVE, (int64_t)(disk.f_blocks * disk.f_frsize) / RESERVE_SHARE);
    errno = ENOSPC;
    return (int64_t)(disk.f_bavail * disk.f_frsize) >= bytes + reserve;
}

static bool open_draft(Upload *upload, int64_t size)
{
    char *folder = path_join(upload->receiver->folder, ARRIVING_FOLDER);
    char *draft = path_join(folder, "XXXXXX");
    bool has_folder = directory_make(folder, &upload->host_failure);
    upload->descriptor = has_folder ? mkostemp(draft, O_CLOEXEC) : -1;
    upload->draft = upload->descriptor >= 0 ? string_copy(draft) : NULL;
    bool is_open = has_folder ? (upload->draft && has_room(upload, size)) || fail_to_write(upload)
                              : fail_by_host(upload);
    free(draft);
    free(folder);
    return is_open;
}

static Upload *begin(Receiver *receiver, const Link *link, const char *file_name, int64_t size,
                     Receipt *refusal)
{
    size_t sender = (size_t)(link - receiver->uploads->links.items);
    int pending = 0;
    for (size_t i = 0; i < receiver->under_way.count; i++)
        pending += receiver->under_way.items[i]->version->sender == sender;
    if (!admission_check_time(receiver->uploads, time_of_day(), refusal) ||
        !admission_check_size(size, refusal) ||
        !admission_check_rate(receiver->uploads, sender, pending, time_of_day(), refusal))
        return NULL;
    char *name = admission_file_name(file_name, refusal);
    if (!name)
        return NULL;

    Upload *upload = allocate(1, sizeof *upload);
    *upload = (Upload){receiver, link->entry, allocate(1, sizeof(Version)), .descriptor = -1};
    *upload->version = (Version){.file_name = name, .sender = sender};
    LIST_ADD(&receiver->under_way, upload);
    open_draft(upload, MAX(size, 0));
    return upload;
}

static Upload *unless_failed(Upload *upload, Receipt *refusal)
{
    if (!upload || is_well(upload))
        return upload;
    *refusal = upload->receipt;
    upload_free(upload);
    return NULL;
}

Upload *upload_begin(Receiver *receiver, const Link *link, const char *file_name, int64_t size,
                     Receipt *refusal)
{
    return unless_failed(begin(receiver, link, file_name, size, refusal), refusal);
}

/* One that failed is checked again, since the host or the course's files may have been mended. */
static void go_back_to(Upload *upload, const Version *earlier)
{
    char *source = version_upload_path(upload->receiver->folder, upload->entry, earlier->number);
    if (unlink(upload->draft) != 0 || link(source, upload->draft) != 0)
        fail_to_write(upload);
    free(source);
    upload->version->size = earlier->size;
    upload->version->copy_of = earlier->number;
    if (check_result_has_passed(&earlier->result)) {
        upload->version->fingerprint = string_copy(earlier->fingerprint);
        upload->version->result = check_result_copy(&earlier->result);
    }
}

Upload *upload_begin_again(Receiver *receiver, const Link *link, const Version *earlier,
                           Receipt *refusal)
{
    Upload *upload = begin(receiver, link, earlier->file_name, -1, refusal);
    if (upload && is_well(upload))
        go_back_to(upload, earlier);
    return unless_failed(upload, refusal);
}

bool upload_add(Upload *upload, const char *bytes, size_t length)
{
    assert(!upload->is_finished && !upload->version->copy_of);
    if (!is_well(upload))
        return false;
    int64_t before = upload->version->size;
    upload->version->size += (int64_t)length;
    if (!admission_check_size(upload->version->size, &upload->receipt)) {
        drop_draft(upload);
        return false;
    }
    bool is_new_megabyte = before / MIB != upload->version->size / MIB;
    return ((!is_new_megabyte || has_room(upload, (int64_t)length)) &&
            write_fully(upload->descriptor, bytes, length)) ||
           fail_to_write(upload);
}

static void store(uv_work_t *work)
{
    Upload *upload = work->data;
    const char *folder = upload->receiver->folder;
    Error *error = &upload->host_failure;
    Error ignored; /* it is then checked again */
    bool is_stored = is_well(upload) &&
                     (fsync(upload->descriptor) == 0 ||
                      fail_host(error, "cannot write %s: %m", upload->draft)) &&
                     version_store(folder, upload->entry, upload->version, upload->draft, error);
    if (is_stored && upload->version->fingerprint)
        version_store_check(folder, upload->entry, upload->version, &ignored);
    if (is_stored)
        string_replace(&upload->draft, NULL);
}

static void on_stored(uv_work_t *work, int status)
{
    (void)status;
    Upload *upload = work->data;
    Receiver *receiver = upload->receiver;
    if (!receiver->is_closed && is_well(upload) && (!upload->draft || fail_by_host(upload))) {
        Version *version = upload->version;
        version_review_result(receiver->folder, version);
        upload->receipt.number = version->number;
        upload->version = allocate(1, sizeof *version);
        versions_add(&receiver->uploads->entries.items[upload->entry].versions, version);
        receiver->events->on_stored(receiver->owner, upload->entry);
    }
    if (upload->on_receipt)
        upload->on_receipt(upload->owner, &upload->receipt);
    upload_free(upload);
}

static int next_number(const Receiver *receiver, size_t entry)
{
    const Versions *versions = &receiver->uploads->entries.items[entry].versions;
    int last = versions->count > 0 ? versions->items[versions->count - 1]->number : 0;
    for (size_t i = 0; i < receiver->under_way.count; i++)
        if (receiver->under_way.items[i]->entry == entry)
            last = MAX(last, receiver->under_way.items[i]->version->number);
    return last + 1;
}

void upload_finish(Upload *upload, ReceiptHandler on_receipt, void *owner)
{
    Receiver *receiver = upload->receiver;
    Version *version = upload->version;
    assert(!upload->is_finished);
    version->received = time_of_day();
    if (is_well(upload) &&
        admission_check_time(receiver->uploads, version->received, &upload->receipt) &&
        admission_check_whole(version->size, &upload->receipt))
        version->number = next_number(receiver, upload->entry);
    upload->is_finished = true;
    upload->on_receipt = on_receipt;
    upload->owner = owner;
    upload->work.data = upload;
    uv_queue_work(receiver->loop, &upload->work, store, on_stored);
}

void upload_abandon(Upload *upload)
{
    upload->on_receipt = NULL;
    if (!upload->is_finished)
        upload_free(upload);
}
