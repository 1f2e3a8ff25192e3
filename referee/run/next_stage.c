#include "run/next_stage.h"

#include <stdlib.h>
#include <time.h>

#include "tournament/formats/format.h"
#include "tournament/record.h"
#include "tournament/seeding.h"

/* An entry that the host cannot build yet must not miss the draw for that. */
static bool check_field(const Folder *folder, Error *error)
{
    const Entries *entries = &folder->tournament.entries;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].waits_for)
            return fail_host(error,
                             "stage 1 is not drawn while %s waits for %s. Mend that, or start "
                             "again with --drop %s",
                             entries->items[i].name, entries->items[i].waits_for,
                             entries->items[i].name);
    size_t field = seeding_field_size(&folder->tournament, &folder->stages);
    return field >= 2 || fail_usage(error,
                                    "stage 1 needs two entries that can start, and there %s. Mend "
                                    "one that is broken, or add one, such as @random",
                                    field == 1 ? "is one" : "are none");
}

/* The number of stages is stored, so that a later release may choose another by default. */
static bool fix_field(Folder *folder, Error *error)
{
    Tournament *tournament = &folder->tournament;
    folder->stages.seeding = seeding_make(tournament);
    if (tournament->drawn_format == &swiss_format)
        tournament->stages = swiss_format.stage_count(tournament, folder->stages.seeding.count);
    return folder_store(folder, error);
}

static bool draw(Folder *folder, const PlayedGames *games, Error *error)
{
    const Tournament *tournament = &folder->tournament;
    Scores scores = scores_make(tournament->entries.count, games);
    Stage stage = tournament->drawn_format->next_stage(tournament, &folder->stages, &scores);
    Text line = {0};
    record_write_stage(&line, &tournament->entries, &folder->stages, &stage, time(NULL));
    bool is_drawn =
        folder_append(folder, line.data, line.length, error) && folder_sync(folder, error);
    text_free(&line);
    stage_free(&stage);
    scores_free(&scores);
    return is_drawn;
}

static NextGames draw_if_due(Folder *folder, const PlayedGames *games, Error *error)
{
    bool is_first = !stages_have_begun(&folder->stages);
    if (is_first && !check_field(folder, error))
        return NEXT_LACKS_FIELD;
    if (games->count < folder->schedule.count ||
        schedule_games_to_come(&folder->tournament, &folder->stages) == 0)
        return NEXT_IS_NOTHING;
    bool is_drawn = (!is_first || fix_field(folder, error)) && draw(folder, games, error);
    folder_reschedule(folder);
    return is_drawn ? NEXT_IS_A_STAGE : NEXT_HAS_FAILED;
}

NextGames next_stage_schedule(Folder *folder, Error *error)
{
    if (!folder->tournament.drawn_format)
        return NEXT_IS_NOTHING;
    size_t before = folder->schedule.count;
    folder_reschedule(folder);
    if (folder->schedule.count > before)
        return NEXT_ARE_FURTHER_GAMES;
    PlayedGames games = ledger_played_games(&folder->ledger, &folder->schedule);
    NextGames next = draw_if_due(folder, &games, error);
    free(games.items);
    return next;
}
