#include "run/hand_in/final_uploads.h"

#include <stdlib.h>

#include "os/event_loop.h"
#include "os/files.h"
#include "os/host.h"
#include "os/now.h"
#include "os/untrusted_tree.h"
#include "run/hand_in/check_queue.h"
#include "run/hand_in/upload_entries.h"
#include "submission/stored_copy.h"
#include "uploads/deadline.h"
#include "uploads/links_file.h"
#include "uploads/version_files.h"

typedef struct {
    const FinalUploads *final;
    const EntryChanges *changes;
    bool is_done;
    Error failure; /* the first */
} FinalChecks;

static void update_entries(const FinalUploads *final)
{
    EntryChanges changes = {&(RunOptions){0}, .tournament = &final->folder->tournament};
    upload_entries_update(&final->uploads, &changes);
    if (entry_changes_any(&changes))
        folder_reschedule(final->folder);
    entry_changes_close(&changes);
}

bool final_uploads_open(FinalUploads *final, Folder *folder, const RunOptions *options,
                        Error *error)
{
    *final = (FinalUploads){folder, .options = options};
    if (!links_load(folder->path, &final->uploads, error) || !versions_load(&final->uploads, error))
        return false;
    if (final->uploads.links.count == 0)
        return true;
    if (final->uploads.deadline && !uploads_are_closed(&final->uploads, time_of_day()))
        options->notifier->warn("%s takes uploads until %s. Run this again after that.",
                                folder->path, local_moment_label(final->uploads.deadline).text);
    update_entries(final);
    return true;
}

static int count_undecided(const FinalUploads *final)
{
    const Uploads *uploads = &final->uploads;
    Digest conditions = check_conditions(&final->folder->tournament);
    int count = 0;
    for (size_t i = 0; i < uploads->links.count; i++) {
        const Link *link = &uploads->links.items[i];
        const Versions *versions = &uploads->entries.items[link->entry].versions;
        bool is_undecided = false;
        for (size_t j = 0; j < versions->count; j++)
            is_undecided |= versions_await_check(versions, versions->items[j], conditions.text);
        count += link->is_on_roster && is_undecided;
    }
    return count;
}

static bool on_result(void *owner, size_t entry, const Version *version, Error *error)
{
    (void)owner, (void)entry, (void)version, (void)error;
    return true;
}

/* Nothing depends on the uploads of an entry that is dropped, or has been given other files. */
static bool is_overruled(const EntryChanges *changes, const char *name)
{
    const Entry *stored = entries_find(&changes->tournament->entries, name);
    return words_contain(&changes->options->drops, name) || entries_find(&changes->named, name) ||
           (stored && !stored->taken_from);
}

/* One student's language that the host lacks must not hold up all grades. Anything else may. */
static void on_failure(void *owner, size_t entry, const Version *version, const Error *error,
                       bool is_news)
{
    (void)is_news;
    FinalChecks *checks = owner;
    const UploadEntry *uploaded = &checks->final->uploads.entries.items[entry];
    const Version *playing = versions_playing(&uploaded->versions);
    if (is_overruled(checks->changes, uploaded->name))
        return;
    if (!error->lacking_tool && !*checks->failure.message) {
        checks->failure = *error;
        error_prefix(&checks->failure, "version %d of %s cannot be checked", version->number,
                     uploaded->name);
    } else if (error->lacking_tool && playing != version) {
        checks->final->options->notifier->warn(
            "%s. Until then version %d of %s is not checked, and version %d stands.",
            error->message, version->number, uploaded->name, playing->number);
    }
}

static void on_moved(void *owner, int running)
{
    ((FinalChecks *)owner)->is_done = running == 0;
}

static bool check_on(EventLoop *loop, FinalUploads *final, const EntryChanges *changes,
                     Error *error)
{
    Tournament tournament = final->folder->tournament;
    /* Its own rules file may have the very mistake that has held a check up. */
    settings_move_to_game(&tournament.settings, changes->tournament->settings.game);
    tournament.settings.sandbox = changes->tournament->settings.sandbox;
    int jobs = final->options->jobs ?: host_usable_cores();
    FinalChecks checks = {final, .changes = changes};
    BuiltEntries *built_entries =
        built_entries_open(&loop->uv, final->store, &tournament, jobs, NULL, NULL);
    built_entries_set_options(
        built_entries,
        &(BuildOptions){.course_files = tournament.course_files, .readable = tournament.readable});
    CheckQueue *queue = check_queue_open(
        (CheckPlace){&loop->uv, final->store, &tournament, .built_entries = built_entries,
                     .conditions = check_conditions(&final->folder->tournament)},
        &final->uploads, &(CheckQueueRules){jobs, true, on_result, on_failure, on_moved, &checks});
    check_queue_add_all(queue);
    bool is_done = event_loop_wait(loop, &checks.is_done, error);
    check_queue_close(queue);
    built_entries_close(built_entries);
    if (*checks.failure.message)
        *error = checks.failure;
    return is_done && !*checks.failure.message;
}

bool final_uploads_check(FinalUploads *final, const EntryChanges *changes, Error *error)
{
    int undecided = count_undecided(final);
    if (undecided == 0)
        return true;
    final->options->notifier->note(
        "Checking the uploads of %d student%s, which had no result, or may have another now.",
        undecided, plural(undecided));
    final->store = directory_make_temporary(error);
    EventLoop loop;
    if (!final->store || !event_loop_open(&loop, error))
        return false;
    stored_copies_borrow(final->store, final->folder->path);
    bool is_checked = check_on(&loop, final, changes, error);
    event_loop_close(&loop);
    update_entries(final);
    return is_checked;
}

void final_uploads_close(FinalUploads *final)
{
    if (final->store)
        untrusted_tree_remove(final->store);
    free(final->store);
    uploads_free(&final->uploads);
}
