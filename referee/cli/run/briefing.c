#include "cli/run/briefing.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "cli/entry_list.h"
#include "cli/fault_summary.h"
#include "cli/run/roster_report.h"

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

static Nanos longest_time(const Settings *settings, size_t games, int jobs)
{
    double one_game = 2.0 * (double)(settings->startup + settings->margin) +
                      (double)(settings->time + settings->margin) *
                          settings->game->longest_game(&settings->options);
    size_t waves = (games + (size_t)jobs - 1) / (size_t)jobs;
    double total = one_game * (double)waves;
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
    fprintf(stream, "%s, %zu entr%s, %s a move", settings->game->name, tournament->entries.count,
            tournament->entries.count == 1 ? "y" : "ies", duration_label(settings->time).text);
    describe_opponents(&tournament->entries, stream);
    if (tournament->shard.count > 1)
        fprintf(stream, ", shard %d/%d", tournament->shard.number, tournament->shard.count);
    fprintf(stream, ": %zu game%s to play", work.lacking, plural((int64_t)work.lacking));
    if (work.lacking < work.scheduled)
        fprintf(stream, " (%zu already played)", work.scheduled - work.lacking);
    if (work.lacking > 0)
        fprintf(stream, ", %d at a time", setup->jobs);
    fputs(".\n", stream);
    if (setup->options->dry_run && work.lacking > 0 && settings->game->longest_game)
        fprintf(stream,
                "That takes at most %s, if every engine uses all its time in the longest game.\n",
                rough_duration_label(longest_time(settings, work.lacking, setup->jobs)).text);
}

void briefing_print(const Setup *setup, const BuiltEntries *built_entries)
{
    const RunOptions *options = setup->options;
    const Tournament *tournament = &setup->folder.tournament;
    FILE *stream = options->dry_run ? stdout : stderr;
    if (setup->has_new_entries || options->dry_run) {
        entry_list_print(stream, setup->store, &tournament->entries, options->dry_run);
        print_build_errors(&tournament->entries, built_entries, stream);
    }
    if (run_options_name_students(options)) {
        Text report = {0};
        roster_report_add(&setup->changes, &report);
        print_clean(&report, stream);
    }
    print_plan(setup, stream);
    if (options->dry_run && tournament->entries.count >= ENTRIES_IN_A_LONG_ROUND_ROBIN &&
        !tournament_has_opponents(tournament))
        fputs("For a shorter one, add `--against @random --against @depth4`, or lower --time.\n",
              stream);
}
