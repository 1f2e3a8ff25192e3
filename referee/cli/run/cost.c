#include "cli/run/cost.h"

#include <math.h>
#include <sys/param.h>

#include "base/random.h"
#include "match/time_limits.h"
#include "tournament/formats/format.h"
#include "tournament/seeding.h"

enum { SAMPLE_GAMES = 3 };

/* A rules file does not say how long its games can be. */
static int long_game(const Settings *settings)
{
    if (settings->game->longest_game)
        return settings->game->longest_game(&settings->options);
    int longest = 0;
    Random random = {1};
    for (int i = 0; i < SAMPLE_GAMES; i++) {
        History history = history_start(settings->game, &settings->options);
        history_play_at_random(&history, &random, MAX_PLIES);
        longest = MAX(longest, history.length);
    }
    return longest;
}

/* A stage waits for the last game of the one before. */
static Nanos longest_time(const Setup *setup, int plies, Workload work, int stages)
{
    const Settings *settings = &setup->folder.tournament.settings;
    double start = (double)(settings->startup + settings->margin);
    double move = time_limits_longest_lone_move(settings);
    double one_game = 2 * start + time_limits_longest_game(settings, plies);
    double games_in_turn =
        ceil((double)(work.lacking - work.lacking_questions) / setup->jobs) + MAX(stages - 1, 0);
    double total = one_game * games_in_turn +
                   (start + move) * ceil((double)work.lacking_questions / setup->jobs);
    return total < 0x1p62 ? (Nanos)total : INT64_MAX;
}

static void print_shorter_formats(const Setup *setup, int plies, Nanos to_beat, FILE *stream)
{
    const Tournament *tournament = &setup->folder.tournament;
    size_t field = seeding_field_size(tournament, &setup->folder.stages);
    const char *heading = tournament_has_opponents(tournament)
                              ? "For a shorter one, leave out --against, and add a new --out and:\n"
                              : "For a shorter one, add a new --out and:\n";
    for (const Format *const *each = formats; *each; each++) {
        const Format *format = *each;
        size_t games = (size_t)(2 * format->pair_count(tournament, field) * tournament->rounds);
        if (!format->is_drawn)
            continue;
        int stages = format->stage_count(tournament, field);
        Nanos time = longest_time(setup, plies, (Workload){0, games, 0}, stages);
        if (time >= to_beat)
            continue;
        fprintf(stream, "%s  --format %-9s %zu games in %d stages%s, up to %s\n", heading,
                format->name, games, stages, format->settles_ties ? " if no tie is level" : "",
                rough_duration_label(time).text);
        heading = "";
    }
}

void cost_print(const Setup *setup, FILE *stream)
{
    const Tournament *tournament = &setup->folder.tournament;
    const Settings *settings = &tournament->settings;
    Workload work = setup_workload(setup);
    bool may_change_format = !tournament->grading.is_on && tournament->shard.count <= 1 &&
                             !stages_have_begun(&setup->folder.stages);
    const Stages *drawn = &setup->folder.stages;
    int stages = schedule_stage_count(tournament, drawn) - MAX((int)drawn->drawn.count - 1, 0);
    bool may_be_long = may_change_format && longest_time(setup, MAX_PLIES, work, stages) > HOUR;
    if (work.lacking == 0 || !(setup->options->dry_run || may_be_long))
        return;
    int plies = long_game(settings);
    Nanos time = longest_time(setup, plies, work, stages);
    if (setup->options->dry_run || time > HOUR)
        fprintf(stream, "That takes %s %s, if every engine uses all its time in %s%s.\n",
                settings->game->longest_game ? "at most" : "about", rough_duration_label(time).text,
                settings->game->longest_game ? "the longest game" : "a long game",
                tournament_format(tournament)->settles_ties ? " and no tie is level" : "");
    if (may_change_format && time > HOUR)
        print_shorter_formats(setup, plies, time, stream);
}
