#include "cli/grade/summary.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "cli/console.h"
#include "cli/grade/remarks.h"
#include "cli/grid.h"

enum { BANDS = 10, WIDEST_BAND = 40, FEWEST_FOR_A_SPREAD = 5 };

typedef LIST_OF(const Grade *) Ranking;

/* The best first, and last those with no grade. */
static int compare_grades(const void *left, const void *right)
{
    const Grade *a = *(const Grade *const *)left;
    const Grade *b = *(const Grade *const *)right;
    if ((a->unplayed > 0) != (b->unplayed > 0))
        return a->unplayed > 0 ? 1 : -1;
    if (a->unplayed == 0 && a->grade != b->grade)
        return a->grade < b->grade ? 1 : -1;
    return strcmp(a->entry->name, b->entry->name);
}

static void add_row(const Grades *grades, const Grade *grade, Grid *grid)
{
    const Entry *entry = grade->entry;
    bool is_graded = grade->unplayed == 0;
    grid_add_cell(grid, "%s", entry->name);
    grid_add_cell(grid, "%s", is_graded ? grade_label(grade->grade).text : "none");
    grid_add_cell(grid, "%s",
                  is_graded && grade->answers.count > 0 ? grade_label(grade->lookahead).text : "");
    grid_add_cell(grid, "%s",
                  !is_graded               ? "unplayed"
                  : entry_is_broken(entry) ? "broken"
                  : entry->late            ? "late"
                                           : "");
    grid_add_cell(grid, "%s%s", entry->display_name ?: "", entry_is_guessed(entry) ? "?" : "");
    for (size_t i = 0; i < grades->rubric->parts.count; i++)
        grid_add_cell(grid, "%s", is_graded ? grade_label(grade->parts[i].points).text : "");
}

static void print_table(const Grades *grades, const Ranking *ranking)
{
    Grid grid = {0};
    grid_add_column(&grid, "Entry", ALIGN_LEFT);
    grid_add_column(&grid, "Grade", ALIGN_RIGHT);
    grid_add_column(&grid, "Level", ALIGN_RIGHT);
    grid_add_column(&grid, "Note", ALIGN_LEFT);
    grid_add_optional_column(&grid, "Student", ALIGN_LEFT);
    for (size_t i = 0; i < grades->rubric->parts.count; i++) {
        char *title =
            grades->opponents[i] ? opponent_title(grades->opponents[i]) : part_title(grades, i);
        grid_add_optional_column(&grid, title, ALIGN_RIGHT);
        free(title);
    }
    for (size_t i = 0; i < ranking->count; i++)
        add_row(grades, ranking->items[i], &grid);
    grid_print(&grid);
}

static void add_bands(const Ranking *graded, double out_of, Text *out)
{
    int counts[BANDS] = {0};
    int most = WIDEST_BAND;
    for (size_t i = 0; i < graded->count; i++) {
        int band = MIN((int)(BANDS * graded->items[i]->grade / out_of), BANDS - 1);
        counts[band]++;
        most = MAX(most, counts[band]);
    }
    for (int band = BANDS - 1; band >= 0; band--) {
        text_format(out, "  from %6s  %4d%s", grade_label(out_of * band / BANDS).text, counts[band],
                    counts[band] ? "  " : "");
        text_add_repeated(out, '#', (int)ceil((double)counts[band] * WIDEST_BAND / most));
        text_add_char(out, '\n');
    }
}

static void print_spread(const Ranking *graded, double out_of)
{
    size_t count = graded->count;
    if (count == 0)
        return;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += graded->items[i]->grade;
    double median = (graded->items[count / 2]->grade + graded->items[(count - 1) / 2]->grade) / 2;
    Text out = {0};
    text_format(&out, "\n%s%zu grade%s out of %s%s", console_style(stdout, STYLE_BOLD), count,
                plural((int64_t)count), grade_label(out_of).text,
                console_style(stdout, STYLE_PLAIN));
    if (count > 1)
        text_format(&out, ": from %s to %s, median %s, mean %s",
                    grade_label(graded->items[count - 1]->grade).text,
                    grade_label(graded->items[0]->grade).text, grade_label(median).text,
                    grade_label(sum / (double)count).text);
    text_add(&out, ".\n");
    if (count >= FEWEST_FOR_A_SPREAD)
        add_bands(graded, out_of, &out);
    text_print(&out);
}

/* It frees the lines. */
static void print_section(const char *title, Strings lines)
{
    Text out = {0};
    if (lines.count > 0)
        text_format(&out, "\n%s%s%s\n", console_style(stdout, STYLE_BOLD), title,
                    console_style(stdout, STYLE_PLAIN));
    for (size_t i = 0; i < lines.count; i++)
        text_add_paragraph(&out, "  ", lines.items[i]);
    text_print(&out);
    strings_free(&lines);
}

void summary_print(const Setup *setup, const Grades *grades, const MarksReport *marks)
{
    Ranking ranking = {0};
    for (size_t i = 0; i < grades->rows.count; i++)
        LIST_ADD(&ranking, &grades->rows.items[i]);
    LIST_SORT(&ranking, compare_grades);
    print_table(grades, &ranking);
    while (ranking.count > 0 && ranking.items[ranking.count - 1]->unplayed > 0)
        ranking.count--;
    print_spread(&ranking, grades->rubric->out_of);
    free(ranking.items);
    print_section("The commonest mistakes:", remarks_on_mistakes(&setup->folder, grades));
    print_section("Look at these by hand:", remarks_on_oddities(setup->store, grades, marks));
}
