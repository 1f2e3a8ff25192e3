/* Student, ID, ..., Section, and then `Homework 3 (12345)` for each assignment. A row beneath the
 * headings has the points possible, or "(read only)" for a total. */
#include "grading/exports/points.h"
#include "grading/exports/systems.h"

/* Where "(12345)" starts, or NULL. */
static const char *find_id(const char *heading)
{
    const char *open = strrchr(heading, '(');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    return digits > 0 && string_equal(open + 1 + digits, ")") ? open : NULL;
}

bool canvas_made(const Export *export)
{
    size_t id = export_is_headed(export, 0, "student") ? 1 : 2;
    if (!export_is_headed(export, id - 1, "student firstname") ||
        !export_is_headed(export, id, "id"))
        return false;
    for (size_t column = 0; column < export->width; column++)
        if (find_id(export_heading(export, column)))
            return true;
    return export_find_heading(export, "sisuserid sisloginid") != NO_COLUMN;
}

/* The importer drops every column that has one of these in its heading. */
static bool is_named_like_a_total(const char *heading)
{
    static const char *const totals[] = {"Current Score",  "Current Points", "Current Grade",
                                         "Final Score",    "Final Points",   "Final Grade",
                                         "Override Score", "Override Grade"};
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        if (strstr(heading, totals[i]))
            return true;
    return false;
}

GradeColumn canvas_column(const Export *export, size_t column)
{
    const char *heading = export_heading(export, column);
    const char *id = find_id(heading);
    const char *points = export_points_possible(export, column);
    GradeColumn read = {.title = id ? title_before(heading, id) : NULL};
    bool has_maximum = points && points_in_cell(points, &read.maximum);
    if (is_named_like_a_total(heading))
        read.refusal = has_maximum ? "is named like a total, so Canvas would ignore it. Rename the "
                                     "assignment, and export again"
                                   : IS_A_TOTAL;
    else if (has_maximum)
        read.refusal = read.maximum > 0 ? NULL : WORTH_NOTHING;
    else if (points && *points)
        read.refusal = "is read only";
    else if (!id && points) /* a column of notes */
        read.refusal = NOT_FOR_GRADES;
    return read;
}
