#include "cli/run/briefing.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/entry_list.h"
#include "cli/fault_summary.h"
#include "cli/run/cost.h"
#include "cli/run/roster_report.h"
#include "match/time_limits.h"
#include "tournament/formats/knockout.h"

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
    int stages = schedule_stage_count(tournament, &setup->folder.stages);
    if (tournament->drawn_format)
        fprintf(stream, ", a %s of %d stage%s", tournament->drawn_format->title, stages,
                plural(stages));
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
    if (work.lacking > 0 && tournament_format(tournament)->settles_ties)
        fprintf(stream,
                "A level tie gets up to %d further pairs of games, and then goes to the better "
                "seed.\n",
                FURTHER_PAIRS);
    cost_print(setup, stream);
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
    if (run_options_name_students(options) && !options->submit) {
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
}

static void note_names(const char *heading, const Entries *entries, const EntryPlaces *places)
{
    Text names = {0};
    for (size_t i = 0; i < places->count; i++)
        text_format(&names, "%s%s", i ? ", " : "", entries->items[places->items[i]].name);
    if (places->count > 0)
        console_note("%s: %s", heading, names.data);
    text_free(&names);
}

void briefing_print_stage(const Folder *folder)
{
    const Stages *stages = &folder->stages;
    const Stage *stage = &stages->drawn.items[stages->drawn.count - 1];
    if (stages->drawn.count == 1) {
        EntryPlaces left_out = stages_left_out(stages, &folder->tournament.entries);
        note_names("Left out, since they cannot start", &folder->tournament.entries, &left_out);
        free(left_out.items);
        console_note("The field is fixed, at %zu entries.", stages->seeding.count);
    }
    Text line = {0};
    text_format(&line, "Stage %zu of %d: %zu pair%s", stages->drawn.count,
                schedule_stage_count(&folder->tournament, stages), stage->pairs.count,
                plural((int64_t)stage->pairs.count));
    if (stage->byes.count == 1)
        text_format(&line, ", and a bye for %s",
                    folder->tournament.entries.items[stage->byes.items[0]].name);
    else if (stage->byes.count > 1)
        text_format(&line, ", and byes for the best %zu seeds", stage->byes.count);
    console_note("%s.", line.data);
    text_free(&line);
}
