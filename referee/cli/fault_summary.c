#include "cli/fault_summary.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grid.h"

enum {
    FEW_ENTRIES = 12, /* with more, explanations that differ only in their figures are joined */
    LONGEST_EVIDENCE = 200,
    SHORT_ID_DIGITS = 8,
};

/* One entry's commonest fault. */
typedef struct {
    const StandingsRow *row;
    const FaultKind *kind; /* NULL for a broken entry that has not played yet */
    char *explanation;
    char *group; /* the same for all that share an explanation */
    char *evidence;
    size_t group_size;
} Finding;

typedef LIST_OF(Finding) Findings;

char *evidence_telling_line(const char *evidence)
{
    char *chosen = NULL;
    for (const char *rest = evidence; *(rest += strspn(rest, " \t\r\n"));) {
        if (chosen && string_starts_with(rest, "Backtrace for")) /* SBCL's comes after the cause */
            break;
        size_t length = strcspn(rest, "\n");
        char *line = string_copy_part(rest, length);
        bool is_error = strcasestr(line, "error:") || strstr(line, "Exception in thread");
        size_t shown = utf8_fit(line, length, LONGEST_EVIDENCE);
        free(chosen);
        chosen = string_format("%.*s%s", (int)shown, line, shown < length ? "..." : "");
        free(line);
        if (is_error)
            break;
        rest += length;
    }
    return chosen;
}

static void read_example(const Folder *folder, Finding *finding)
{
    Text line = {0};
    Replay replay;
    RecordedFault fault;
    Error error;
    if (stored_read_replay(folder, &finding->kind->example, &line, &replay, &error) &&
        replay_fault(&replay, finding->kind->seat, &fault)) {
        finding->explanation = string_format("%s: %s", replay.reason, fault.detail);
        finding->evidence = evidence_telling_line(fault.evidence);
    } else {
        finding->explanation = string_copy(reason_name(finding->kind->reason));
    }
    replay_free(&replay);
    text_free(&line);
}

static Findings find_faults(const Folder *folder, const Standings *standings)
{
    Findings findings = {0};
    for (size_t i = 0; i < standings->rows.count; i++) {
        const StandingsRow *row = &standings->rows.items[i];
        Finding finding = {.row = row};
        if (row->faults > 0) {
            finding.kind = &row->fault_kinds.items[0];
            read_example(folder, &finding);
        } else if (row->status == ROW_BROKEN) {
            const char *problem = row->entry->refusal ? row->entry->refusal : row->entry->problem;
            finding.explanation = string_format("broken: %s", problem);
        } else {
            continue;
        }
        LIST_ADD(&findings, finding);
    }
    return findings;
}

static char *without_figures(const char *string)
{
    Text words = {0};
    for (; *string; string++)
        if (!isdigit((unsigned char)*string) && *string != '.')
            text_add_char(&words, *string);
    return text_take(&words);
}

/* The mistake that most entries made comes first. */
static int compare_findings(const void *left, const void *right)
{
    const Finding *a = left;
    const Finding *b = right;
    if (a->group_size != b->group_size)
        return a->group_size > b->group_size ? -1 : 1;
    int order = strcmp(a->group, b->group);
    return order ? order : strcmp(a->row->name, b->row->name);
}

static void group_findings(Findings *findings)
{
    Finding *items = findings->items;
    for (size_t i = 0; i < findings->count; i++)
        items[i].group = findings->count > FEW_ENTRIES ? without_figures(items[i].explanation)
                                                       : string_copy(items[i].explanation);
    for (size_t i = 0; i < findings->count; i++)
        for (size_t k = 0; k < findings->count; k++)
            items[i].group_size += strcmp(items[i].group, items[k].group) == 0;
    qsort(items, findings->count, sizeof *items, compare_findings);
}

static void add_entry(const Finding *finding, Text *out)
{
    const StandingsRow *row = finding->row;
    text_format(out, "  %s", console_style(stdout, STYLE_BOLD));
    text_add_padded(out, row->name, 0);
    text_add(out, console_style(stdout, STYLE_PLAIN));
    if (finding->kind) {
        int games = score_games(row->score);
        int others = row->faults - finding->kind->count;
        text_format(out, ": %d of %d game%s, such as %.*s", finding->kind->count, games,
                    plural(games), SHORT_ID_DIGITS, game_id_label(finding->kind->example.id).text);
        if (others > 0)
            text_format(out, ", and %d other fault%s", others, plural(others));
    }
    text_add_char(out, '\n');
}

static void add_group(const Finding *group, Text *out)
{
    bool figures_differ = false;
    for (size_t i = 1; i < group->group_size; i++)
        figures_differ |= strcmp(group[i].explanation, group->explanation) != 0;
    char *heading = string_format("%s%s", group->explanation,
                                  figures_differ ? " (The figures are the first entry's.)" : "");
    text_add_char(out, '\n');
    text_add_paragraph(out, "", heading);
    free(heading);
    for (size_t i = 0; i < group->group_size; i++) {
        add_entry(&group[i], out);
        if (group[i].evidence)
            text_add_paragraph(out, "    | ", group[i].evidence);
    }
}

void fault_summary_print(const Folder *folder, const Standings *standings)
{
    Findings findings = find_faults(folder, standings);
    if (findings.count == 0)
        return;
    group_findings(&findings);

    Text out = {0};
    text_format(&out, "\n%s%zu %s under its commonest fault:%s\n",
                console_style(stdout, STYLE_BOLD), findings.count,
                findings.count == 1 ? "entry faulted. It is" : "entries faulted. Each is",
                console_style(stdout, STYLE_PLAIN));
    for (size_t i = 0; i < findings.count; i += findings.items[i].group_size)
        add_group(&findings.items[i], &out);
    char *command = stored_command(folder, "replay");
    if (standings->played > 0)
        text_format(&out, "\nFor all the evidence in a game: %s ID\n", command);
    free(command);
    text_print(&out);

    for (size_t i = 0; i < findings.count; i++) {
        free(findings.items[i].explanation);
        free(findings.items[i].group);
        free(findings.items[i].evidence);
    }
    free(findings.items);
}
