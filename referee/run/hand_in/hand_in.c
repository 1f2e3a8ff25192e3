#include "run/hand_in/hand_in.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "os/files.h"
#include "os/now.h"
#include "run/hand_in/check_queue.h"
#include "run/hand_in/open_links.h"
#include "run/hand_in/upload_entries.h"
#include "run/retry_wait.h"
#include "tournament/folder_paths.h"
#include "uploads/links_file.h"
#include "uploads/version_files.h"

/* A new schedule for a large class holds the loop for a while, so changes are taken together. */
enum { TICK_MS = 100, REST_FACTOR = 20 };

struct HandIn {
    Session *session;
    void (*on_stored)(void *owner);
    Uploads uploads;
    char *links_path;
    struct stat links_file; /* as it was when its tokens were read */
    Receiver *receiver;
    CheckQueue *queue;
    int running_checks;

    uv_timer_t timer; /* runs while anything below is due */
    bool has_news;    /* that the entries lack */
    Nanos update_at;
    Nanos retry_at, retry_wait; /* for checks that were put off; or 0 */
    uint64_t said_of_disk;      /* a hash of the last warning */
};

static const Notifier *notifier_of(const HandIn *hand_in)
{
    return hand_in->session->notifier;
}

static void update_entries(HandIn *hand_in)
{
    Setup *setup = &hand_in->session->setup;
    upload_entries_update(&hand_in->uploads, &setup->changes);
    bool has_changed = entry_changes_any(&setup->changes);
    entry_changes_report(&setup->changes, false);
    entry_students_update(&setup->changes.students);
    if (has_changed)
        folder_reschedule(&setup->folder);
    upload_entries_prune(&hand_in->uploads, &setup->folder.tournament, setup->store);
}

static void on_tick(uv_timer_t *timer)
{
    HandIn *hand_in = timer->data;
    Session *session = hand_in->session;
    Nanos now = monotonic_now();
    if (session_stop_if_disturbed(session))
        return;
    if (hand_in->retry_at && now >= hand_in->retry_at) {
        hand_in->retry_at = 0;
        check_queue_add_all(hand_in->queue);
    }
    if (hand_in->has_news && now >= hand_in->update_at) {
        hand_in->has_news = false;
        update_entries(hand_in);
        hand_in->on_stored(session->owner);
        session_update(session);
        hand_in->update_at = now + (monotonic_now() - now) * REST_FACTOR;
    }
    if (session->dispatcher && !session->is_stopped)
        dispatcher_lend_jobs(session->dispatcher, hand_in->running_checks);
    if (!hand_in->has_news && !hand_in->retry_at)
        uv_timer_stop(timer);
}

/* All that may stop the session happens there, and not within a check or an upload. */
static void tick_soon(HandIn *hand_in)
{
    uv_timer_start(&hand_in->timer, on_tick, 1, TICK_MS);
}

static const char *name_of(const HandIn *hand_in, size_t entry)
{
    return hand_in->uploads.entries.items[entry].name;
}

static bool on_result(void *owner, size_t entry, const Version *version, Error *error)
{
    HandIn *hand_in = owner;
    if (!event_loop_check_signal(error) || /* which may have ended the engine too */
        !version_store_check(hand_in->uploads.folder, entry, version, error))
        return false;
    const char *cause = version->result.cause;
    notifier_of(hand_in)->note("%s: version %d %s%s%s", name_of(hand_in, entry), version->number,
                               version_status(version), cause ? ": " : "", cause ?: "");
    hand_in->has_news = true;
    return true;
}

static void on_check_failure(void *owner, size_t entry, const Version *version, const Error *error,
                             bool is_news)
{
    HandIn *hand_in = owner;
    if (is_news && !event_loop_signal())
        notifier_of(hand_in)->warn("%s. Until then version %d of %s waits, and is not late.",
                                   error->message, version->number, name_of(hand_in, entry));
    hand_in->has_news |= is_news;
    if (is_news || !hand_in->retry_at) {
        hand_in->retry_wait = next_retry_wait(is_news ? 0 : hand_in->retry_wait);
        hand_in->retry_at = monotonic_now() + hand_in->retry_wait;
    }
}

static void on_queue_moved(void *owner, int running)
{
    HandIn *hand_in = owner;
    hand_in->running_checks = running;
    tick_soon(hand_in);
}

static void on_upload_stored(void *owner, size_t entry)
{
    HandIn *hand_in = owner;
    const Versions *versions = &hand_in->uploads.entries.items[entry].versions;
    notifier_of(hand_in)->note("%s: version %d received", name_of(hand_in, entry),
                               versions->items[versions->count - 1]->number);
    /* One that goes back needs no check, and may play at once. */
    hand_in->has_news |=
        versions->items[versions->count - 1]->copy_of || versions->count > KEPT_VERSIONS;
    hand_in->said_of_disk = 0;
    check_queue_add(hand_in->queue, entry);
}

static void on_upload_failure(void *owner, const Error *error)
{
    HandIn *hand_in = owner;
    if (hand_in->said_of_disk != hash_string(error->message))
        notifier_of(hand_in)->warn("%s. Uploads are refused until that is mended.", error->message);
    hand_in->said_of_disk = hash_string(error->message);
}

HandIn *hand_in_open(Session *session, const char *url, void (*on_stored)(void *owner),
                     Error *error)
{
    static const ReceiverEvents events = {on_upload_stored, on_upload_failure};
    Setup *setup = &session->setup;
    uv_loop_t *loop = &session->loop.uv;
    HandIn *hand_in = allocate(1, sizeof *hand_in);
    *hand_in =
        (HandIn){session, on_stored, .links_path = path_join(setup->options->out, LINKS_FILE)};
    /* Or each thread's heap would keep the room of the largest upload that it ever unpacked. */
    mallopt(M_MMAP_THRESHOLD, (int)MIB);
    uv_timer_init(loop, &hand_in->timer);
    hand_in->timer.data = hand_in;
    bool is_open = open_links(setup, url, &hand_in->uploads, error);
    if (is_open) {
        update_entries(hand_in);
        built_entries_refresh(session->built_entries);
        hand_in->receiver = receiver_open(loop, &hand_in->uploads, &events, hand_in);
        hand_in->queue = check_queue_open(
            (CheckPlace){loop, setup->store, &setup->folder.tournament,
                         .built_entries = session->built_entries,
                         .conditions = check_conditions(&setup->folder.tournament)},
            &hand_in->uploads,
            &(CheckQueueRules){setup->jobs, false, on_result, on_check_failure, on_queue_moved,
                               hand_in});
        check_queue_add_all(hand_in->queue);
    }
    if (is_open && game_check(setup->folder.tournament.settings.game, error))
        return hand_in;
    hand_in_close(hand_in);
    return NULL;
}

void hand_in_close(HandIn *hand_in)
{
    if (hand_in->queue) {
        check_queue_close(hand_in->queue);
        receiver_close(hand_in->receiver);
    }
    uploads_free(&hand_in->uploads);
    free(hand_in->links_path);
    close_and_free(&hand_in->timer);
}

const Uploads *hand_in_uploads(const HandIn *hand_in)
{
    return &hand_in->uploads;
}

Receiver *hand_in_receiver(const HandIn *hand_in)
{
    return hand_in->receiver;
}

/* `referee link --replace` changes the file, and nothing in it but tokens. */
static void reread_tokens(HandIn *hand_in)
{
    struct stat now;
    const struct stat *before = &hand_in->links_file;
    if (stat(hand_in->links_path, &now) != 0 ||
        (now.st_ino == before->st_ino && now.st_ctim.tv_sec == before->st_ctim.tv_sec &&
         now.st_ctim.tv_nsec == before->st_ctim.tv_nsec))
        return;
    Uploads stored;
    Error ignored; /* the next request tries again */
    if (links_load(hand_in->uploads.folder, &stored, &ignored) &&
        stored.links.count == hand_in->uploads.links.count) {
        hand_in->links_file = now;
        for (size_t i = 0; i < stored.links.count; i++)
            memcpy(hand_in->uploads.links.items[i].token, stored.links.items[i].token,
                   TOKEN_LENGTH);
    }
    uploads_free(&stored);
}

const Link *hand_in_find_link(HandIn *hand_in, const char *token)
{
    reread_tokens(hand_in);
    return uploads_find_token(&hand_in->uploads, token);
}

size_t hand_in_place_in_queue(const HandIn *hand_in, size_t entry, const Version *version)
{
    return check_queue_place(hand_in->queue, entry, version);
}
