#include "store/merge.h"

#include <sys/stat.h>
#include <unistd.h>

#include "store/merge_files.h"
#include "store/merge_log.h"
#include "tournament/compatibility.h"
#include "tournament/folder_paths.h"
#include "tournament/formats/format.h"

static bool check_format(const Folder *folder, Error *error)
{
    const Format *format = folder->tournament.drawn_format;
    return !format || fail_usage(error,
                                 "%s has --format %s, which is never split into shards, so nothing "
                                 "was merged. To move it, copy the folder",
                                 folder->path, format->name);
}

static bool read_tournament(const char *path, Tournament *tournament, Error *error)
{
    Folder folder;
    bool is_read = folder_open(&folder, path, FOLDER_READ, error) && check_format(&folder, error);
    *tournament = folder.tournament;
    folder.tournament = (Tournament){0};
    folder_close(&folder);
    return is_read;
}

static bool check_includes(const Tournament *whole, const char *whole_path, const Tournament *part,
                           const char *part_path, Error *error)
{
    Text difference = {0};
    bool is_included = tournament_includes(whole, part, &difference);
    if (!is_included)
        error_set(error, STATUS_USAGE,
                  "%s and %s are different tournaments: the first %s. Nothing was merged. Give "
                  "every shard the same entries and options, or merge into a new folder",
                  whole_path, part_path, text_string(&difference));
    text_free(&difference);
    return is_included;
}

/* A guard is on record only if it was in force for every game. */
static void keep_common_guards(Tournament *tournament, const Tournament *other)
{
    Strings common = {0};
    for (size_t i = 0; i < tournament->guards.count; i++)
        if (strings_contain(&other->guards, tournament->guards.items[i]))
            strings_add(&common, tournament->guards.items[i]);
    strings_free(&tournament->guards);
    tournament->guards = common;
}

/* The sources must agree with each other exactly. */
static bool read_sources(const Strings *sources, Tournament *shared, Error *error)
{
    const char *first = sources->items[0];
    bool is_fine = read_tournament(first, shared, error);
    for (size_t i = 1; is_fine && i < sources->count; i++) {
        Tournament other;
        is_fine = read_tournament(sources->items[i], &other, error) &&
                  check_includes(shared, first, &other, sources->items[i], error) &&
                  check_includes(&other, sources->items[i], shared, first, error);
        keep_common_guards(shared, &other);
        tournament_free(&other);
    }
    return is_fine;
}

static size_t count_logged(const Ledger *ledger, const Schedule *schedule)
{
    size_t count = 0;
    for (size_t i = 0; i < schedule->count; i++)
        count += ledger_find(ledger, schedule->items[i].id) != NULL;
    return count;
}

/* Whether the target has played games of the larger tournament that it no longer schedules. */
static bool has_shrunk_from(const Folder *target, const Tournament *larger)
{
    Schedule schedule = schedule_make(larger, &target->stages, &target->ledger);
    size_t in_larger = count_logged(&target->ledger, &schedule);
    schedule_free(&schedule);
    return in_larger > count_logged(&target->ledger, &target->schedule);
}

/* Since an earlier merge, either side may have gained entries or rounds. The larger one stays,
 * unless that would undo a --drop. */
static bool compare_sizes(const Folder *target, const Tournament *shared, Merge *merge,
                          Error *error)
{
    const Tournament *stored = &target->tournament;
    const char *source = merge->sources.items[0];
    Error ignored;
    if (check_includes(stored, target->path, shared, source, error))
        return true;
    if (!check_includes(shared, source, stored, target->path, &ignored))
        return false;
    merge->size = has_shrunk_from(target, shared) ? SIZE_KEPT_SMALLER : SIZE_GROWN;
    return true;
}

static bool settle_tournament(Folder *target, Tournament *shared, Merge *merge, Error *error)
{
    Tournament *stored = &target->tournament;
    if (!target->is_new) {
        if (!compare_sizes(target, shared, merge, error))
            return false;
        keep_common_guards(stored, shared);
        keep_common_guards(shared, stored);
    }
    if (target->is_new || merge->size == SIZE_GROWN) {
        tournament_free(stored);
        *stored = *shared;
        *shared = (Tournament){0};
    }
    stored->shard = merge->part;
    if (target->is_new && stored->grading.is_on && chmod(target->path, S_IRWXU) != 0)
        return fail_host(error, "cannot make %s private: %m", target->path);
    return true;
}

static bool copy_from_sources(const Folder *target, const Merge *merge, const char *name,
                              size_t *copied, Error *error)
{
    for (size_t i = 0; i < merge->sources.count; i++)
        if (!merge_files(merge->sources.items[i], target->path, name, copied, error))
            return false;
    return true;
}

/* tournament.json must never name a submission whose copy is not on the disk. */
static bool copy_submissions(const Folder *target, const Merge *merge, Error *error)
{
    size_t copied = 0;
    return copy_from_sources(target, merge, ENTRIES_FOLDER, &copied, error) &&
           copy_from_sources(target, merge, ROSTER_FILE, &copied, error) &&
           copy_from_sources(target, merge, RUBRIC_FILE, &copied, error) &&
           copy_from_sources(target, merge, TEAMS_FILE, &copied, error) &&
           (copied == 0 || syncfs(target->log) == 0 ||
            fail_host(error, "cannot write %s to the disk: %m", target->path));
}

bool merge_into(Folder *target, const char *path, Merge *merge, Error *error)
{
    *target = (Folder){0};
    Tournament shared;
    size_t logs = 0;
    bool is_done = read_sources(&merge->sources, &shared, error) &&
                   folder_open(target, path, FOLDER_CREATE, error) && check_format(target, error) &&
                   settle_tournament(target, &shared, merge, error) &&
                   copy_submissions(target, merge, error) && folder_save(target, error) &&
                   merge_log(target, merge, error) &&
                   (merge->part.count > 0 ||
                    copy_from_sources(target, merge, ENGINE_LOGS_FOLDER, &logs, error));
    tournament_free(&shared);
    return is_done;
}
