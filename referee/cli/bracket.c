#include "cli/bracket.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/grid.h"
#include "tournament/formats/knockout.h"

enum { MOST_TREE_STAGES = 4, WIDTH_IN_A_FILE = 120 };

#define JOINT " -+"
#define BRANCH "- "

/* One entry's line in one stage. The champion's is the only one of the stage after the last. */
typedef struct {
    char *name;  /* with its seed; NULL until it is known */
    char *score; /* NULL if it does not play there, or has not yet */
} BracketLine;

typedef struct {
    const Standings *standings;
    int stage_count;
    BracketLine **lines; /* by stage, from 1, and then from the top */
    bool has_tie_by_seed;
} Bracket;

static int line_count(const Bracket *bracket, int stage)
{
    return 1 << (bracket->stage_count + 1 - stage);
}

static BracketLine *put_entry(Bracket *bracket, const int *seeds, uint16_t place, int stage)
{
    const Standings *standings = bracket->standings;
    int seed = seeds[place];
    BracketLine *line =
        &bracket->lines[stage][knockout_slot(standings->stages->seeding.count, seed, stage - 1)];
    free(line->name);
    line->name = string_format("(%d) %s", seed, standings->tournament->entries.items[place].name);
    return line;
}

static void put_pair(Bracket *bracket, const int *seeds, Pair pair, int stage)
{
    const Standings *standings = bracket->standings;
    Tie tie =
        knockout_tie(standings->tournament, standings->stages, &standings->scores, stage, pair);
    for (int i = 0; i < 2; i++) {
        BracketLine *line = put_entry(bracket, seeds, pair.entries[i], stage);
        Score score = scores_between(&standings->scores, pair.entries[i], pair.entries[!i]);
        if (score_games(score) > 0 && !line->score)
            line->score = string_format("%g%s", score_points(score),
                                        tie.is_by_seed && tie.winner == pair.entries[i] ? "*" : "");
    }
    if (tie.is_decided)
        put_entry(bracket, seeds, tie.winner, stage + 1);
    bracket->has_tie_by_seed |= tie.is_by_seed;
}

static Bracket bracket_make(const Standings *standings)
{
    const Stages *stages = standings->stages;
    Bracket bracket = {standings, halvings(stages->seeding.count), NULL, false};
    bracket.lines = allocate((size_t)bracket.stage_count + 2, sizeof(BracketLine *));
    for (int stage = 1; stage <= bracket.stage_count + 1; stage++)
        bracket.lines[stage] = allocate((size_t)line_count(&bracket, stage), sizeof(BracketLine));
    int *seeds = stages_seeds(stages, &standings->tournament->entries);
    for (int number = 1; number <= (int)stages->drawn.count; number++) {
        const Stage *stage = &stages->drawn.items[number - 1];
        for (size_t i = 0; i < stage->pairs.count; i++)
            put_pair(&bracket, seeds, stage->pairs.items[i], number);
        for (size_t i = 0; i < stage->byes.count; i++)
            put_entry(&bracket, seeds, stage->byes.items[i], number + 1);
    }
    free(seeds);
    return bracket;
}

static void bracket_free(Bracket *bracket)
{
    for (int stage = 1; stage <= bracket->stage_count + 1; stage++) {
        for (int i = 0; i < line_count(bracket, stage); i++) {
            free(bracket->lines[stage][i].name);
            free(bracket->lines[stage][i].score);
        }
        free(bracket->lines[stage]);
    }
    free(bracket->lines);
}

static Label stage_title(const Bracket *bracket, int stage)
{
    static const char *const last[] = {"Champion", "Final", "Semi-finals", "Quarter-finals"};
    size_t from_end = (size_t)(bracket->stage_count + 1 - stage);
    Label label;
    if (from_end < COUNT_OF(last))
        snprintf(label.text, sizeof label.text, "%s", last[from_end]);
    else if (stage == 1 && bracket->standings->stages->drawn.items[0].byes.count > 0)
        snprintf(label.text, sizeof label.text, "First stage");
    else
        snprintf(label.text, sizeof label.text, "Last %d", line_count(bracket, stage));
    return label;
}

static void print_list(const Bracket *bracket, int stage)
{
    Grid grid = {0};
    grid_add_column(&grid, stage_title(bracket, stage).text, ALIGN_LEFT);
    grid_add_column(&grid, "Score", ALIGN_RIGHT);
    grid_add_column(&grid, "", ALIGN_LEFT);
    for (int i = 0; i < line_count(bracket, stage); i += 2) {
        const BracketLine *pair = &bracket->lines[stage][i];
        if (!pair[0].name && !pair[1].name)
            continue;
        grid_add_cell(&grid, "%s", pair[0].name ?: "?");
        grid_add_cell(&grid, "%s : %s", pair[0].score ?: " ", pair[1].score ?: " ");
        grid_add_cell(&grid, "%s", pair[1].name ?: "?");
    }
    if (grid.cells.count > 0)
        putchar('\n');
    grid_print(&grid);
}

static int column_width(const Bracket *bracket, int stage)
{
    int width = (int)strlen(stage_title(bracket, stage).text);
    for (int i = 0; i < line_count(bracket, stage); i++) {
        const BracketLine *line = &bracket->lines[stage][i];
        width = MAX(width, utf8_width(line->name ?: "") +
                               (line->score ? 2 + (int)strlen(line->score) : 0));
    }
    return width;
}

static int first_tree_stage(const Bracket *bracket)
{
    int room = console_is_terminal(stdout) ? console_width(stdout) : WIDTH_IN_A_FILE;
    int first = bracket->stage_count + 1;
    room -= column_width(bracket, first);
    while (first > MAX(1, bracket->stage_count + 1 - MOST_TREE_STAGES)) {
        room -= column_width(bracket, first - 1) + (int)strlen(JOINT BRANCH);
        if (room < 0)
            break;
        first--;
    }
    return MIN(first, bracket->stage_count);
}

/* Rows count from 1. In the column `depth` from the left, they are odd multiples of 2^depth. */
static void add_column(const Bracket *bracket, int stage, int depth, int row, Text *out)
{
    int step = 1 << depth;
    int place = row % (4 * step);
    const BracketLine *line = &bracket->lines[stage][row / (2 * step)];
    const BracketLine *pair = &bracket->lines[stage][(size_t)(row / (4 * step)) * 2];
    bool is_bye = stage == 1 && !pair->name;
    bool has_line = place % (2 * step) == step && !is_bye;
    const char *score = has_line && line->score ? line->score : "";
    text_add_padded(out, has_line ? line->name ?: "?" : "",
                    column_width(bracket, stage) - (int)strlen(score));
    text_add(out, score);
    if (stage > bracket->stage_count)
        return;
    if (is_bye)
        text_add(out, place == 2 * step ? "bye  " : "     ");
    else
        text_add(out, has_line                           ? JOINT "  "
                      : place == 2 * step                ? "  +" BRANCH
                      : place > step && place < 3 * step ? "  |  "
                                                         : "     ");
}

static void print_tree(const Bracket *bracket, int first)
{
    Text out = {0};
    text_format(&out, "\n%s", console_style(stdout, STYLE_BOLD));
    for (int stage = first; stage <= bracket->stage_count; stage++)
        text_add_padded(&out, stage_title(bracket, stage).text,
                        column_width(bracket, stage) + (int)strlen(JOINT BRANCH));
    text_format(&out, "%s%s\n", stage_title(bracket, bracket->stage_count + 1).text,
                console_style(stdout, STYLE_PLAIN));
    for (int row = 1; row < 2 * line_count(bracket, first); row++) {
        for (int stage = first; stage <= bracket->stage_count + 1; stage++)
            add_column(bracket, stage, stage - first, row, &out);
        while (out.data[out.length - 1] == ' ')
            text_truncate(&out, out.length - 1);
        text_add_char(&out, '\n');
    }
    text_print(&out);
}

void bracket_print(const Standings *standings)
{
    if (!stages_have_begun(standings->stages))
        return;
    Bracket bracket = bracket_make(standings);
    int first = first_tree_stage(&bracket);
    for (int stage = 1; stage < first; stage++)
        print_list(&bracket, stage);
    print_tree(&bracket, first);
    if (bracket.has_tie_by_seed)
        printf("\n* Still level after %d further pairs of games, so the better seed won.\n",
               FURTHER_PAIRS);
    bracket_free(&bracket);
}
