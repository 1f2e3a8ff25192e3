/* The log of a Swiss or a knockout: stages that are taken can be scheduled and ranked, and the next
 * one that is drawn from them is taken too. */
#include <stdlib.h>

#include "fuzz.h"
#include "tournament/formats/format.h"
#include "tournament/record.h"
#include "tournament/stages_read.h"
#include "tournament/standings_export.h"

static Tournament five_entries(const Format *format)
{
    Tournament tournament = {
        .settings = settings_preset(compiled_games[0]), .drawn_format = format, .rounds = 1};
    for (int name = 'a'; name <= 'e'; name++)
        LIST_ADD(&tournament.entries, (Entry){.name = string_format("%c", name),
                                              .fingerprint = string_copy("@random-r1")});
    for (int i = 0; i <= format->spare_rounds(1); i++)
        strings_add(&tournament.openings, "");
    return tournament;
}

static void draw_next(const Tournament *tournament, const Stages *stages, const Scores *scores,
                      Ledger *ledger)
{
    Stage stage = tournament->drawn_format->next_stage(tournament, stages, scores);
    Text line = {0};
    record_write_stage(&line, &tournament->entries, stages, &stage, 0);
    Error error;
    Stages again;
    MUST(ledger_add_line(ledger, line.data, line.length - 1, 0, &error) == LINE_TAKEN);
    MUST(stages_read(tournament, ledger, &again, &error));
    MUST(again.drawn.count == stages->drawn.count + 1);
    stages_free(&again);
    text_free(&line);
    stage_free(&stage);
}

static void check_stages(const Tournament *tournament, const Stages *stages, Ledger *ledger)
{
    Schedule schedule = schedule_make(tournament, stages, ledger);
    PlayedGames games = ledger_played_games(ledger, &schedule);
    Standings standings = standings_make(tournament, stages, &schedule, &games);
    MUST(standings.played <= standings.scheduled);
    Text out = {0};
    standings_write_json(&standings, true, &out);
    MUST(is_ascii_json(out.data, out.length));
    if (stages_have_begun(stages) && schedule_games_to_come(tournament, stages) > 0)
        draw_next(tournament, stages, &standings.scores, ledger);
    text_free(&out);
    standings_free(&standings);
    free(games.items);
    schedule_free(&schedule);
}

static void check_log(const Format *format, const char *log, const char *end)
{
    Tournament tournament = five_entries(format);
    Ledger ledger = {0};
    Error error = {0};
    for (const char *stop; (stop = memchr(log, '\n', (size_t)(end - log))); log = stop + 1)
        ledger_add_line(&ledger, log, (size_t)(stop - log), 0, &error);
    Stages stages;
    error = (Error){0};
    if (stages_read(&tournament, &ledger, &stages, &error))
        check_stages(&tournament, &stages, &ledger);
    else
        MUST(says_why(&error));
    stages_free(&stages);
    ledger_free(&ledger);
    tournament_free(&tournament);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_log(&swiss_format, (const char *)data, (const char *)data + size);
    check_log(&knockout_format, (const char *)data, (const char *)data + size);
    return 0;
}
