#include "run/earlier_tournament.h"

#include <stdlib.h>

#include "intake/entry_store.h"
#include "intake/intake.h"
#include "os/files.h"
#include "submission/stored_copy.h"
#include "tournament/seeding.h"
#include "tournament/standings.h"

typedef struct {
    const StandingsRow *row;
    int right_answers; /* in the exam of a folder of grades */
    uint64_t lot;
} RankedEntry;

typedef LIST_OF(RankedEntry) RankedEntries;

static int compare_results(const RankedEntry *a, const RankedEntry *b)
{
    return (a->row->status == ROW_BROKEN) - (b->row->status == ROW_BROKEN)
               ?: a->row->placing.rank - b->row->placing.rank
                      ?: b->right_answers - a->right_answers;
}

static int compare_ranked(const void *left, const void *right)
{
    const RankedEntry *a = left;
    const RankedEntry *b = right;
    return compare_results(a, b) ?: (a->lot > b->lot) - (a->lot < b->lot);
}

/* By place. Free it. */
static int *count_right_answers(const Folder *folder)
{
    int *counts = allocate(folder->tournament.entries.count, sizeof *counts);
    PlayedGames played = ledger_all_played(&folder->ledger, &folder->schedule);
    for (size_t i = 0; i < played.count; i++) {
        PlayedGame game = played.items[i];
        counts[game.pairing->entries[0]] +=
            pairing_is_exam(game.pairing) &&
            result_answers(game.result, pairing_question(&folder->tournament, game.pairing));
    }
    free(played.items);
    return counts;
}

/* Opponents did not compete, and our own engines need no grade. */
static bool is_wanted(const RunOptions *options, const Entry *entry)
{
    return entry && !entry->is_opponent && !words_contain(&options->drops, entry->name) &&
           !(options->grading && entry->kind == ENTRY_BUILTIN);
}

static RankedEntries rank_entries(const Folder *folder, const Standings *standings,
                                  const RunOptions *options, int64_t seed)
{
    RankedEntries ranked = {0};
    int *right_answers = count_right_answers(folder);
    for (size_t i = 0; i < standings->rows.count; i++) {
        const StandingsRow *row = &standings->rows.items[i];
        if (is_wanted(options, row->entry))
            LIST_ADD(&ranked,
                     (RankedEntry){row, right_answers[row->place], seeding_lot(seed, row->entry)});
    }
    free(right_answers);
    LIST_SORT(&ranked, compare_ranked);
    return ranked;
}

static bool has_uploads(const EarlierTournament *earlier)
{
    return earlier->uploads.uploads.links.count > 0;
}

static void warn_of_doubts(const EarlierTournament *earlier, const RunOptions *options,
                           const Standings *standings, const RankedEntries *ranked, size_t taken)
{
    if (standings->played < standings->scheduled)
        options->notifier->warn("only %zu of the %zu games in %s are played, so its standings may "
                                "yet change. %s plays the rest.",
                                standings->played, standings->scheduled, options->from,
                                has_uploads(earlier) ? "Its `referee serve --submit`"
                                                     : "`referee resume`");
    size_t equals = taken;
    while (equals < ranked->count &&
           compare_results(&ranked->items[taken - 1], &ranked->items[equals]) == 0)
        equals++;
    if (equals > taken)
        options->notifier->warn("--top %zu parts entries that stand level, so a lot by --seed took "
                                "%s and not %s. --top %zu takes them all.",
                                taken, ranked->items[taken - 1].row->name,
                                ranked->items[taken].row->name, equals);
}

static void choose(EarlierTournament *earlier, const EntryChanges *changes)
{
    const RunOptions *options = changes->options;
    const Folder *folder = &earlier->folder;
    const Tournament *tournament = changes->tournament;
    PlayedGames games = ledger_played_games(&folder->ledger, &folder->schedule);
    Standings standings =
        standings_make(&folder->tournament, &folder->stages, &folder->schedule, &games);
    RankedEntries ranked = rank_entries(folder, &standings, options, tournament->settings.seed);
    for (size_t i = 0; i < ranked.count && (!tournament->top || i < (size_t)tournament->top); i++)
        LIST_ADD(&earlier->chosen, (uint16_t)ranked.items[i].row->place);
    if ((tournament->top || tournament->drawn_format) && !entry_changes_are_barred(changes))
        warn_of_doubts(earlier, options, &standings, &ranked, earlier->chosen.count);
    free(ranked.items);
    standings_free(&standings);
    free(games.items);
}

static void note_other_settings(const RunOptions *options, Settings theirs, const Settings *ours)
{
    Text difference = {0};
    theirs.seed = ours->seed; /* it may be a secret */
    if (settings_differ(&theirs, ours, &difference))
        options->notifier->note("The settings differ from those of --from: %s has %s.",
                                options->from, text_string(&difference));
    text_free(&difference);
}

static void inherit(const RunOptions *options, const Tournament *theirs, Tournament *ours)
{
    note_other_settings(options, theirs->settings, &ours->settings);
    ours->course_files = string_copy(theirs->course_files);
    for (size_t i = 0; i < theirs->readable.count; i++)
        if (!strings_contain(&ours->readable, theirs->readable.items[i]))
            strings_add(&ours->readable, theirs->readable.items[i]);
    if (ours->top > 0)
        return;
    strings_add_all(&ours->matches, &theirs->matches);
    if (ours->grading.is_on)
        ours->grading.roster_ending = string_copy(theirs->grading.roster_ending);
}

bool earlier_tournament_open(EarlierTournament *earlier, const RunOptions *options, Error *error)
{
    if (!options->from)
        return !options->top || fail_usage(error, "--top needs --from DIR, whose best it takes");
    if (!folder_open_and_warn(&earlier->folder, options->from, FOLDER_READ, options->notifier,
                              error) ||
        !final_uploads_open(&earlier->uploads, &earlier->folder, options, error))
        return fail_within(error, "--from");
    if (path_holds(options->from, options->out) && path_holds(options->out, options->from))
        return fail_usage(error, "--from and --out are both %s. Name a new folder with --out",
                          options->out);
    earlier->real_path = realpath(options->from, NULL);
    return true;
}

Settings earlier_tournament_preset(const EarlierTournament *earlier, const Game *game)
{
    Settings preset = settings_preset(game);
    Settings announced = earlier->folder.tournament.settings;
    if (!has_uploads(earlier) || !string_equal(announced.game->name, game->name))
        return preset;
    settings_move_to_game(&announced, game);
    announced.seed = preset.seed;
    announced.reuse = preset.reuse;
    return announced;
}

bool earlier_tournament_apply(const EarlierTournament *earlier, const RunOptions *options,
                              Folder *own, Error *error)
{
    if (!options->from)
        return true;
    const char *game = earlier->folder.tournament.settings.game->name;
    if (!string_equal(game, own->tournament.settings.game->name))
        return fail_usage(error, "the entries in %s play %s. Give that game, or another --from",
                          options->from, game);
    if (!stages_have_begun(&own->stages))
        own->tournament.top = options->top;
    else if (options->top && options->top != own->tournament.top)
        return fail_usage(error,
                          "--top %d: the field of %s was fixed when its first stage was drawn. "
                          "For another field, name a new folder with --out",
                          options->top, own->path);
    if (own->is_new)
        inherit(options, &earlier->folder.tournament, &own->tournament);
    return true;
}

static bool copy_files(const EarlierTournament *earlier, EntryStore *entry_store,
                       const char *fingerprint, Error *error)
{
    Files files = {0};
    bool is_copied = stored_copy_load(earlier->uploads.store ?: earlier->folder.path, fingerprint,
                                      &files, error) &&
                     entry_store_put_files(entry_store, &files, fingerprint, error);
    files_free(&files);
    return is_copied;
}

/* A student's random.py must not be lost to the instructor's @random. */
static bool check_name(const EntryChanges *changes, const Entry *entry, Error *error)
{
    const Entry *named = entries_find(&changes->named, entry->name);
    return !named || named->kind == entry->kind ||
           fail_usage(error,
                      "--from has another entry of the name '%s'. Give yours a new one, as "
                      "in: other=ENTRY",
                      entry->name);
}

static bool take_entry(const EarlierTournament *earlier, const Entry *theirs, EntryChanges *changes,
                       EntryStore *entry_store, Error *error)
{
    const Entry *stored = entries_find(&changes->tournament->entries, theirs->name);
    if (stored && !stored->taken_from)
        return true; /* it has been mended here since */
    if (!check_name(changes, theirs, error))
        return false;
    if (theirs->kind == ENTRY_FILES && !theirs->refusal &&
        !copy_files(earlier, entry_store, entry_own_fingerprint(theirs), error))
        return fail_within(error, "--from: %s", theirs->name);
    Entry entry = entry_copy(theirs);
    string_replace(&entry.taken_from, earlier->real_path);
    string_replace(&entry.language, NULL); /* so that it is built here */
    intake_refresh_builtin(&entry);
    entry_changes_join(changes, entry);
    return true;
}

static void seed_and_drop_others(const EarlierTournament *earlier, EntryChanges *changes)
{
    Strings *seeding = &changes->tournament->seeding;
    const Entries *entries = &changes->tournament->entries;
    strings_free(seeding);
    for (size_t i = 0; i < earlier->chosen.count; i++)
        strings_add(seeding,
                    earlier->folder.tournament.entries.items[earlier->chosen.items[i]].name);
    for (size_t i = entries->count; i-- > 0;)
        if (string_equal(entries->items[i].taken_from, earlier->real_path) &&
            !strings_contain(seeding, entries->items[i].name))
            entry_changes_leave(changes, entries->items[i].name);
}

bool earlier_tournament_take(EarlierTournament *earlier, EntryChanges *changes, const char *store,
                             Error *error)
{
    if (!changes->options->from)
        return true;
    if (!final_uploads_check(&earlier->uploads, changes, error))
        return fail_within(error, "--from");
    choose(earlier, changes);
    const Tournament *theirs = &earlier->folder.tournament;
    const char *course_files = changes->tournament->course_files;
    EntryStore entry_store = {.store = store};
    bool is_taken = !course_files || !string_equal(course_files, theirs->course_files) ||
                    copy_files(earlier, &entry_store, course_files, error);
    for (size_t i = 0; is_taken && i < earlier->chosen.count; i++)
        is_taken = take_entry(earlier, &theirs->entries.items[earlier->chosen.items[i]], changes,
                              &entry_store, error);
    is_taken = is_taken && entry_store_commit(&entry_store, error);
    entry_store_close(&entry_store);
    if (!entry_changes_are_barred(changes))
        seed_and_drop_others(earlier, changes);
    return is_taken;
}

void earlier_tournament_close(EarlierTournament *earlier)
{
    final_uploads_close(&earlier->uploads);
    folder_close(&earlier->folder);
    free(earlier->real_path);
    free(earlier->chosen.items);
}
