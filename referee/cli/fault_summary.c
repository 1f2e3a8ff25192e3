#include "cli/fault_summary.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grid.h"
#include "store/stored_game.h"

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
} EntryFault;

typedef LIST_OF(EntryFault) EntryFaults;

size_t sentence_length(const char *text)
{
    const char *stop = strstr(text, ". ");
    return stop ? (size_t)(stop + 1 - text) : strlen(text);
}

static bool names_an_error(const char *line)
{
    static const char *const marks[] = {"Exception in thread", "panic: ", "terminate called",
                                        "[ERR_ASSERTION]", "Unhandled TYPE-ERROR"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strstr(line, marks[i]))
            return true;
    return strcasestr(line, "error:") != NULL;
}

/* What SBCL, Rust and Node print after the cause. */
static bool is_past_the_cause(const char *rest)
{
    static const char *const marks[] = {"Backtrace for", "left: ", "note: run with", "(Use `node"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (string_starts_with(rest, marks[i]))
            return true;
    return false;
}

char *evidence_telling_line(const char *evidence)
{
    char *chosen = NULL;
    for (const char *rest = evidence; *(rest += strspn(rest, " \t\r\n"));) {
        if (chosen && is_past_the_cause(rest))
            break;
        size_t length = strcspn(rest, "\n");
        char *line = string_copy_part(rest, length);
        bool is_error = names_an_error(line);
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

static void read_example(const Folder *folder, EntryFault *item)
{
    ReplayedGame replay;
    RecordedFault fault;
    Error error;
    if (stored_game_read(folder, &item->kind->example, &replay, &error) &&
        replayed_game_fault(&replay, item->kind->seat, &fault)) {
        item->explanation = string_format("%s: %s", replay.reason, fault.detail);
        item->evidence = evidence_telling_line(fault.evidence);
    } else {
        item->explanation = string_copy(reason_name(item->kind->reason));
    }
    replayed_game_free(&replay);
}

static EntryFaults find_faults(const Folder *folder, const Standings *standings)
{
    EntryFaults faults = {0};
    for (size_t i = 0; i < standings->rows.count; i++) {
        const StandingsRow *row = &standings->rows.items[i];
        EntryFault item = {.row = row};
        if (row->faults > 0) {
            item.kind = &row->fault_kinds.items[0];
            read_example(folder, &item);
        } else if (row->status == ROW_BROKEN) {
            item.explanation = string_format("broken: %s", entry_problem(row->entry));
            item.evidence = evidence_telling_line(row->entry->evidence ?: "");
        } else {
            continue;
        }
        LIST_ADD(&faults, item);
    }
    return faults;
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
static int compare_faults(const void *left, const void *right)
{
    const EntryFault *a = left;
    const EntryFault *b = right;
    if (a->group_size != b->group_size)
        return a->group_size > b->group_size ? -1 : 1;
    int order = strcmp(a->group, b->group);
    return order ? order : strcmp(a->row->name, b->row->name);
}

static void group_faults(EntryFaults *faults)
{
    EntryFault *items = faults->items;
    for (size_t i = 0; i < faults->count; i++)
        items[i].group = faults->count > FEW_ENTRIES ? without_figures(items[i].explanation)
                                                     : string_copy(items[i].explanation);
    for (size_t i = 0; i < faults->count; i++)
        for (size_t k = 0; k < faults->count; k++)
            items[i].group_size += strcmp(items[i].group, items[k].group) == 0;
    qsort(items, faults->count, sizeof *items, compare_faults);
}

static void add_entry(const EntryFault *item, Text *out)
{
    const StandingsRow *row = item->row;
    text_format(out, "  %s", console_style(stdout, STYLE_BOLD));
    text_add_padded(out, row->name, 0);
    text_add(out, console_style(stdout, STYLE_PLAIN));
    if (item->kind) {
        int games = score_games(row->score);
        int others = row->faults - item->kind->count;
        text_format(out, ": %d of %d game%s, such as %.*s", item->kind->count, games, plural(games),
                    SHORT_ID_DIGITS, game_id_label(item->kind->example.id).text);
        if (others > 0)
            text_format(out, ", and %d other fault%s", others, plural(others));
    }
    text_add_char(out, '\n');
}

static void add_group(const EntryFault *group, Text *out)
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
    EntryFaults faults = find_faults(folder, standings);
    if (faults.count == 0)
        return;
    group_faults(&faults);

    Text out = {0};
    text_format(&out, "\n%s%zu %s under its commonest fault:%s\n",
                console_style(stdout, STYLE_BOLD), faults.count,
                faults.count == 1 ? "entry faulted. It is" : "entries faulted. Each is",
                console_style(stdout, STYLE_PLAIN));
    for (size_t i = 0; i < faults.count; i += faults.items[i].group_size)
        add_group(&faults.items[i], &out);
    char *command = folder_command(folder, "replay");
    bool has_games = false;
    bool has_left_out = false;
    for (size_t i = 0; i < faults.count; i++) {
        has_games |= faults.items[i].kind != NULL;
        has_left_out |= faults.items[i].row->placing.is_left_out;
    }
    if (has_games)
        text_format(&out, "\nFor all the evidence in a game, such as stderr: %s ID\n", command);
    if (has_left_out)
        text_format(&out, "\nFor the evidence of one that is left out: %s --player NAME\n",
                    command);
    free(command);
    text_print(&out);

    for (size_t i = 0; i < faults.count; i++) {
        free(faults.items[i].explanation);
        free(faults.items[i].group);
        free(faults.items[i].evidence);
    }
    free(faults.items);
}
