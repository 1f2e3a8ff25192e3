/* The instructor's own list. A heading may end in its maximum, as `Homework 3 [10]` does in Sakai's
 * Gradebook, where `* Homework 3` has the comments and a `#` marks what is not imported. */
#include <stdlib.h>
#include <strings.h>

#include "base/words.h"
#include "grading/exports/points.h"
#include "grading/exports/systems.h"

/* Where "[10]", "(10 points)" or "(out of 10)" starts, or NULL. A bare "(2)" could be anything. */
static const char *find_maximum(const char *heading, double *maximum)
{
    const char *open = strrchr(heading, string_ends_with(heading, "]") ? '[' : '(');
    if (!open)
        return NULL;
    bool is_out_of = strncasecmp(open + 1, "out of ", strlen("out of ")) == 0;
    double points = 0;
    const char *rest = points_read(open + 1 + (is_out_of ? strlen("out of ") : 0), ",", &points);
    if (!rest || !word_is_among(rest + strspn(rest, " "),
                                is_out_of ? ") ]" : "] points) pts) marks) points] pts] marks]"))
        return NULL;
    *maximum = points;
    return open;
}

static bool is_no_formula(const char *cell)
{
    return *cell != '=';
}

GradeColumn own_list_column(const Export *export, size_t column)
{
    const char *heading = export_heading(export, column);
    const char *points = export_points_possible(export, column);
    GradeColumn read = {0};
    const char *maximum = find_maximum(heading, &read.maximum);
    if (maximum)
        read.title = title_before(heading, maximum);
    else if (points && !points_in_cell(points, &read.maximum))
        read.maximum = 0;
    if (string_starts_with(heading, "* ") || string_starts_with(heading, "# "))
        read.refusal = NOT_FOR_GRADES;
    else if (!export_all_cells(export, column, is_no_formula))
        read.refusal = "holds formulas";
    return read;
}

static bool is_for_comments_on(const char *heading, const char *title)
{
    static const char *const forms[][2] = {
        {"* ", ""}, {"", " comment"}, {"", " comments"}, {"", " feedback"}};
    bool is_so = false;
    for (size_t i = 0; i < COUNT_OF(forms) && !is_so; i++) {
        char *form = string_format("%s%s%s", forms[i][0], title, forms[i][1]);
        is_so = strcasecmp(heading, form) == 0;
        free(form);
    }
    return is_so;
}

/* A column that is only headed "Comments" belongs to the one before it. */
size_t own_list_comments(const Export *export, size_t column)
{
    GradeColumn read = own_list_column(export, column);
    const char *title = read.title ? read.title : export_heading(export, column);
    size_t found =
        export_is_headed(export, column + 1, "comment comments feedback") ? column + 1 : NO_COLUMN;
    for (size_t other = 0; other < export->width; other++)
        if (is_for_comments_on(export_heading(export, other), title))
            found = other;
    free(read.title);
    return found;
}
