#include "cli/standings_table.h"

#include <math.h>
#include <stdlib.h>

#include "cli/bracket.h"
#include "cli/console.h"
#include "cli/fault_summary.h"
#include "cli/grid.h"
#include "match/time_limits.h"
#include "rules/options.h"

enum { MOST_CROSSTABLE_COLUMNS = 10, MOST_CROSSTABLE_ROWS = 20 };

/* A run of rows: those that are ranked, the opponents, or the missing students. */
typedef struct {
    const StandingsRow *items;
    size_t count;
} Rows;

static Rows rows_of_opponents(const Standings *standings, Rows ranked)
{
    return (Rows){ranked.items + ranked.count, standings->tournament->entries.count - ranked.count};
}

static void print_heading(const Standings *standings)
{
    const Settings *settings = &standings->tournament->settings;
    Text heading = {0};
    text_add(&heading, settings->game->name);
    options_add_in_brackets(settings->game, &settings->options, &heading);
    const Format *format = standings->tournament->drawn_format;
    if (format)
        text_format(&heading, ", %s at stage %zu of %d", format->title,
                    standings->stages->drawn.count,
                    schedule_stage_count(standings->tournament, standings->stages));
    text_format(&heading, ", %s: %zu of %zu games played\n\n", time_limits_phrase(settings).text,
                standings->played, standings->scheduled);
    text_print(&heading);
}

static bool needs_tiebreak(Rows rows)
{
    for (size_t i = 1; i < rows.count; i++) {
        const Placing *placing = &rows.items[i].placing;
        if (placing->rank && placing->tiebreak + rows.items[i - 1].placing.tiebreak > 0 &&
            placing->points == rows.items[i - 1].placing.points)
            return true;
    }
    return false;
}

static void add_note(Grid *grid, const StandingsRow *row)
{
    const char *notes[] = {
        row->status == ROW_BROKEN ? "broken" : NULL, row->placing.is_left_out ? "left out" : NULL,
        row->entry->late ? "late" : NULL, entry_is_guessed(row->entry) ? "student guessed" : NULL};
    Text note = {0};
    for (size_t i = 0; i < COUNT_OF(notes); i++)
        if (notes[i])
            text_format(&note, "%s%s", note.length ? ", " : "", notes[i]);
    grid_add_cell(grid, "%s", text_string(&note));
    text_free(&note);
}

static void add_row(Grid *grid, const StandingsRow *row, bool with_tiebreak)
{
    grid_add_cell(grid, "%.0d", row->placing.rank); /* nothing for 0 */
    grid_add_cell(grid, "%s", row->name);
    grid_add_cell(grid, "%s", row->display_name ? row->display_name : "");
    grid_add_cell(grid, "%.1f", row->placing.points);
    if (with_tiebreak)
        grid_add_cell(grid, "%.2f", row->placing.tiebreak);
    grid_add_cell(grid, "%d", score_games(row->score));
    grid_add_cell(grid, "%d-%d-%d", row->score.wins, row->score.draws, row->score.losses);
    grid_add_cell(grid, "%.0d", row->placing.byes);
    grid_add_cell(grid, "%d", row->faults);
    if (isnan(row->rating.elo)) {
        grid_add_cell(grid, "-");
        grid_add_cell(grid, "%s", "");
    } else {
        grid_add_cell(grid, "%ld", lround(row->rating.elo));
        grid_add_cell(grid, "%ld to %ld", lround(row->rating.low), lround(row->rating.high));
    }
    add_note(grid, row);
}

static void print_table(Rows rows, const char *title)
{
    bool with_tiebreak = needs_tiebreak(rows);
    Grid grid = {0};
    grid_add_column(&grid, "Rank", ALIGN_RIGHT);
    grid_add_column(&grid, title, ALIGN_LEFT);
    grid_add_optional_column(&grid, "Student", ALIGN_LEFT);
    grid_add_column(&grid, "Points", ALIGN_RIGHT);
    if (with_tiebreak)
        grid_add_optional_column(&grid, "Tie-break", ALIGN_RIGHT);
    grid_add_optional_column(&grid, "Games", ALIGN_RIGHT);
    grid_add_optional_column(&grid, "W-D-L", ALIGN_RIGHT);
    grid_add_column(&grid, "Byes", ALIGN_RIGHT);
    grid_add_column(&grid, "Faults", ALIGN_RIGHT);
    grid_add_column(&grid, "Elo", ALIGN_RIGHT);
    grid_add_optional_column(&grid, "95% range", ALIGN_RIGHT);
    grid_add_column(&grid, "", ALIGN_LEFT);
    for (size_t i = 0; i < rows.count; i++)
        add_row(&grid, &rows.items[i], with_tiebreak);
    grid_print(&grid);
}

/* In a round robin the columns are the rows again, and a number stands for each name. */
static void print_crosstable(const Standings *standings, Rows rows, Rows columns)
{
    if (standings->played == 0 || columns.count < 2 || rows.count > MOST_CROSSTABLE_ROWS ||
        columns.count > MOST_CROSSTABLE_COLUMNS)
        return;
    bool is_square = rows.items == columns.items;
    Grid grid = {0};
    grid_add_column(&grid, "", ALIGN_RIGHT);
    grid_add_column(&grid, "Points against", ALIGN_LEFT);
    for (size_t i = 0; i < columns.count; i++) {
        Label number;
        snprintf(number.text, sizeof number.text, "#%zu", i + 1);
        grid_add_column(&grid, is_square ? number.text : columns.items[i].name, ALIGN_RIGHT);
    }
    for (size_t i = 0; i < rows.count; i++) {
        grid_add_cell(&grid, "%s%.0zu", is_square ? "#" : "", is_square ? i + 1 : 0);
        grid_add_cell(&grid, "%s", rows.items[i].name);
        for (size_t k = 0; k < columns.count; k++) {
            Score score =
                scores_between(&standings->scores, rows.items[i].place, columns.items[k].place);
            if (score_games(score) > 0)
                grid_add_cell(&grid, "%.1f", score_points(score));
            else
                grid_add_cell(&grid, "-");
        }
    }
    putchar('\n');
    grid_print(&grid);
}

static void print_missing(const Students *missing)
{
    if (missing->count == 0)
        return;
    Text names = {0};
    for (size_t i = 0; i < missing->count; i++) {
        const Student *student = &missing->items[i];
        const char *name = student->display_name ? student->display_name : student->student_id;
        text_add(&names, i ? "; " : "");
        text_add_padded(&names, name ? name : "?", 0);
    }
    Text out = {0};
    text_format(&out, "\nOn the roster, but missing a submission (%zu):\n", missing->count);
    text_add_paragraph(&out, "  ", text_string(&names));
    text_print(&out);
    text_free(&names);
}

void standings_table_print(const Folder *folder)
{
    PlayedGames games = ledger_played_games(&folder->ledger, &folder->schedule);
    Standings standings =
        standings_make(&folder->tournament, &folder->stages, &folder->schedule, &games);
    Rows ranked = {standings.rows.items, 0};
    while (ranked.count < standings.rows.count && ranked.items[ranked.count].placing.rank > 0)
        ranked.count++;
    Rows opponents = rows_of_opponents(&standings, ranked);

    print_heading(&standings);
    print_table(ranked, "Entry");
    if (opponents.count > 0) {
        putchar('\n');
        print_table(opponents, "Opponent");
    }
    bool is_knockout = folder->tournament.drawn_format == &knockout_format;
    if (!is_knockout)
        print_crosstable(&standings, ranked, opponents.count > 0 ? opponents : ranked);
    print_missing(&folder->tournament.missing);
    fault_summary_print(folder, &standings);
    if (is_knockout) /* last, where it stays on the screen */
        bracket_print(&standings);
    standings_free(&standings);
    free(games.items);
}
