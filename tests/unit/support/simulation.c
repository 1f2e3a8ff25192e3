#include "simulation.h"

#include <math.h>
#include <stdlib.h>

#include "rules/link4.h"
#include "tournament/record.h"
#include "tournament/seeding.h"
#include "tournament/stages_read.h"

static double uniform(Random *random)
{
    return ((double)(random_next(random) >> 11) + 0.5) / 0x1p53;
}

Simulation simulation_open(const Format *format, int entries, int stages, uint64_t seed)
{
    Simulation simulation = {
        .tournament = {.settings = settings_preset(&link4_game),
                       .drawn_format = format,
                       .stages = stages},
        .random = {scramble(seed)},
        .ratings = allocate((size_t)entries, sizeof(double)),
    };
    simulation.tournament.settings.seed = (int64_t)seed;
    for (int i = 0; i < entries; i++) {
        entries_put(&simulation.tournament.entries, (Entry){.name = string_format("entry%04d", i),
                                                            .fingerprint = string_copy("aa")});
        double radius = sqrt(-2 * log(uniform(&simulation.random)));
        simulation.ratings[i] = 350 * radius * cos(2 * M_PI * uniform(&simulation.random));
    }
    strings_add(&simulation.tournament.given_openings, "");
    tournament_set_rounds(&simulation.tournament, 1);
    return simulation;
}

void simulation_close(Simulation *simulation)
{
    tournament_free(&simulation->tournament);
    ledger_free(&simulation->ledger);
    stages_free(&simulation->stages);
    schedule_free(&simulation->schedule);
    free(simulation->ratings);
}

void simulation_add_line(Simulation *simulation, const char *line)
{
    Error error;
    if (ledger_add_line(&simulation->ledger, line, strcspn(line, "\n"), 0, &error) != LINE_TAKEN)
        abort();
}

void simulation_reschedule(Simulation *simulation)
{
    Error error;
    stages_free(&simulation->stages);
    schedule_free(&simulation->schedule);
    if (!stages_read(&simulation->tournament, &simulation->ledger, &simulation->stages, &error))
        abort();
    simulation->schedule =
        schedule_make(&simulation->tournament, &simulation->stages, &simulation->ledger);
}

static Scores scores_of(const Simulation *simulation)
{
    PlayedGames games = ledger_played_games(&simulation->ledger, &simulation->schedule);
    Scores scores = scores_make(simulation->tournament.entries.count, &games);
    free(games.items);
    return scores;
}

bool simulation_draw(Simulation *simulation)
{
    const Tournament *tournament = &simulation->tournament;
    if (schedule_games_to_come(tournament, &simulation->stages) == 0)
        return false;
    if (!stages_have_begun(&simulation->stages))
        simulation->stages.seeding = seeding_make(tournament);
    Scores scores = scores_of(simulation);
    Stage stage = tournament->drawn_format->next_stage(tournament, &simulation->stages, &scores);
    Text line = {0};
    record_write_stage(&line, &tournament->entries, &simulation->stages, &stage, 0);
    simulation_add_line(simulation, line.data);
    text_free(&line);
    stage_free(&stage);
    scores_free(&scores);
    simulation_reschedule(simulation);
    return true;
}

void simulation_play(Simulation *simulation, Outcome outcome)
{
    for (size_t before = 0; before < simulation->schedule.count;) {
        before = simulation->schedule.count;
        for (const Pairing *game = simulation->schedule.items;
             game < simulation->schedule.items + before; game++) {
            if (ledger_counts(&simulation->ledger, game->id))
                continue;
            char *line = string_format(
                "{\"format\":1,\"type\":\"game\",\"id\":\"%s\",\"attempt\":%d,\"players\":[],"
                "\"moves\":[],\"winner\":%d,\"reason\":\"rules\"}",
                game_id_label(game->id).text, ledger_next_attempt(&simulation->ledger, game->id),
                outcome(simulation, game));
            simulation_add_line(simulation, line);
            free(line);
        }
        if (simulation->tournament.drawn_format->settles_ties)
            simulation_reschedule(simulation);
    }
}

void simulation_finish(Simulation *simulation, Outcome outcome)
{
    do
        simulation_play(simulation, outcome);
    while (simulation_draw(simulation));
}

Placing *simulation_placings(const Simulation *simulation)
{
    const Tournament *tournament = &simulation->tournament;
    Placing *placings = allocate(tournament->entries.count, sizeof *placings);
    Scores scores = scores_of(simulation);
    tournament->drawn_format->rank(tournament, &simulation->stages, &scores, placings);
    scores_free(&scores);
    return placings;
}

int outcome_by_ratings(Simulation *simulation, const Pairing *game)
{
    double lead = simulation->ratings[game->entries[0]] - simulation->ratings[game->entries[1]];
    return uniform(&simulation->random) < 1 / (1 + pow(10, -lead / 400)) ? 1 : 2;
}

/* Equal ranks are parted by name, as in the table. That is at random, for all the ratings know. */
Accuracy simulation_accuracy(const Simulation *simulation)
{
    int count = (int)simulation->tournament.entries.count;
    Placing *placings = simulation_placings(simulation);
    Accuracy accuracy = {1, 0};
    for (int i = 0; i < count; i++) {
        int truth = 0;
        int found = 0;
        for (int k = 0; k < count; k++) {
            truth += simulation->ratings[k] > simulation->ratings[i];
            found += placings[k].rank < placings[i].rank + (k < i);
        }
        accuracy.correlation -= 6 * pow(truth - found, 2) / (pow(count, 3) - count);
        accuracy.best_in_top += (truth < 8 && found < 16) / 8.0;
    }
    free(placings);
    return accuracy;
}
