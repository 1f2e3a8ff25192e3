#include "cli/run/briefing.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "cli/entry_list.h"
#include "cli/fault_summary.h"
#include "cli/run/roster_report.h"
#include "match/time_limits.h"

enum { ENTRIES_IN_A_LONG_ROUND_ROBIN = 50 };

static void print_clean(Text *text, FILE *stream)
{
    Text clean = {0};
    text_add_clean(&clean, text_string(text), text->length);
    fputs(text_string(&clean), stream);
    text_free(&clean);
    text_free(text);
}

/* The table has the detail's first sentence. The second is the diagnosis. */
static char *telling_line(const Fault *fault)
{
    bool has_error = fault->evidence && !strstr(fault->evidence, LATE_OUTPUT);
    char *line = has_error ? evidence_telling_line(fault->evidence) : NULL;
    const char *rest = fault->detail ? fault->detail + sentence_length(fault->detail) : "";
    return line || !*rest ? line : string_copy_part(rest + 1, sentence_length(rest + 1));
}

static void print_build_errors(const Entries *entries, const BuiltEntries *built_entries,
                               FILE *stream)
{
    Text out = {0};
    for (size_t i = 0; i < entries->count; i++) {
        char *line = telling_line(&built_entries_at(built_entries, i)->program.broken);
        if (line)
            text_format(&out, "%s  %s: %s\n", out.length ? "" : "What went wrong:\n",
                        entries->items[i].name, line);
        free(line);
    }
    print_clean(&out, stream);
}

static Nanos longest_time(const Settings *settings, Workload work, int jobs)
{
    double start = (double)(settings->startup + settings->margin);
    double move = time_limits_longest_lone_move(settings);
    double one_game = 2 * start + time_limits_longest_game(
                                      settings, settings->game->longest_game(&settings->options));
    double total = one_game * ceil((double)(work.lacking - work.lacking_questions) / jobs) +
                   (start + move) * ceil((double)work.lacking_questions / jobs);
    return total < 0x1p62 ? (Nanos)total : INT64_MAX;
}

static void describe_opponents(const Entries *entries, FILE *stream)
{
    const char *before = ", each against ";
    for (size_t i = 0; i < entries->count; i++) {
        if (entries->items[i].is_opponent) {
            fprintf(stream, "%s%s", before, entries->items[i].name);
            before = ", ";
        }
    }
}

static void print_plan(const Setup *setup, FILE *stream)
{
    const Tournament *tournament = &setup->folder.tournament;
    const Settings *settings = &tournament->settings;
    Workload work = setup_workload(setup);
    fprintf(stream, "%s, %zu entr%s, %s", settings->game->name, tournament->entries.count,
            tournament->entries.count == 1 ? "y" : "ies", time_limits_phrase(settings).text);
    describe_opponents(&tournament->entries, stream);
    if (tournament->shard.count > 1)
        fprintf(stream, ", shard %d/%d", tournament->shard.number, tournament->shard.count);
    size_t games = work.lacking - work.lacking_questions;
    fprintf(stream, ": %zu game%s", games, plural((int64_t)games));
    if (work.lacking_questions > 0)
        fprintf(stream, " and %zu exam position%s", work.lacking_questions,
                plural((int64_t)work.lacking_questions));
    if (work.lacking_questions > 0 && settings->bank)
        fprintf(stream, " (%s each)", duration_label(settings_for_lone_move(settings).time).text);
    fputs(" to play", stream);
    if (work.lacking < work.scheduled)
        fprintf(stream, " (%zu already played)", work.scheduled - work.lacking);
    if (work.lacking > 0)
        fprintf(stream, ", %d at a time", setup->jobs);
    fputs(".\n", stream);
    if (setup->options->dry_run && work.lacking > 0 && settings->game->longest_game)
        fprintf(stream,
                "That takes at most %s, if every engine uses all its time in the longest game.\n",
                rough_duration_label(longest_time(settings, work, setup->jobs)).text);
}

static void print_exam(const Exam *exam, FILE *stream)
{
    int proven_to = MAX_PLIES;
    for (size_t i = 0; i < exam->questions.count; i++)
        if (exam->questions.items[i].proven_to > 0)
            proven_to = MIN(proven_to, exam->questions.items[i].proven_to);
    if (exam->plies == 0)
        return;
    fprintf(stream, "The exam has %zu positions. Every correct search of ", exam->questions.count);
    if (proven_to == MAX_PLIES)
        fprintf(stream, "depth %d or more is proved to pass it.\n", exam->plies);
    else
        fprintf(stream, "a depth from %d to %d is proved to pass it.\n", exam->plies, proven_to);
}

static bool has_initial_position_alone(const Tournament *tournament)
{
    for (size_t i = 0; i < tournament->openings.count; i++)
        if (*tournament->openings.items[i])
            return false;
    return true;
}

void briefing_print(const Setup *setup, const BuiltEntries *built_entries)
{
    const RunOptions *options = setup->options;
    const Tournament *tournament = &setup->folder.tournament;
    FILE *stream = options->dry_run && !options->json ? stdout : stderr;
    if (setup->has_new_entries || options->dry_run) {
        entry_list_print(stream, setup->store, &tournament->entries, options->dry_run);
        print_build_errors(&tournament->entries, built_entries, stream);
    }
    if (run_options_name_students(options)) {
        Text report = {0};
        roster_report_add(&setup->changes, &report);
        print_clean(&report, stream);
    }
    print_exam(&tournament->grading.exam, stream);
    print_plan(setup, stream);
    if (tournament_has_opponents(tournament) && has_initial_position_alone(tournament))
        fputs(
            "Games from the initial position alone are no basis for grades: use `referee grade`.\n",
            stream);
    if (options->dry_run && tournament->entries.count >= ENTRIES_IN_A_LONG_ROUND_ROBIN &&
        !tournament_has_opponents(tournament))
        fputs("For a shorter one, add `--against @random --against @depth4`, or lower --time.\n",
              stream);
}
