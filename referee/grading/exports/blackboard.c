/* `Homework 3 [Total Pts: 10 Score] |534283`, in the course's language. A total has "up to" before
 * its points. A download of one column may have four more for notes and feedback. */
#include <stdlib.h>

#include "base/words.h"
#include "grading/exports/points.h"
#include "grading/exports/systems.h"

/* Grading Notes, Notes Format, Feedback to Learner, Feedback Format. */
enum { FEEDBACK_COLUMNS = 4, FEEDBACK_PLACE = 3 };

/* Where "|534283" starts, or NULL. */
static const char *find_id(const char *heading)
{
    const char *bar = strrchr(heading, '|');
    return bar && looks_like_number(bar + 1 + strspn(bar + 1, " ")) ? bar : NULL;
}

/* Where "[Total Pts: " starts, or NULL. */
static const char *find_points(const char *heading)
{
    const char *open = strrchr(heading, '[');
    const char *end = open ? open + strcspn(open, ":]") : "";
    return *end == ':' && (find_id(end) || string_starts_with(open, "[Total Pts:")) ? open : NULL;
}

static bool is_item(const char *heading)
{
    return find_id(heading) || find_points(heading);
}

bool blackboard_made(const Export *export)
{
    for (size_t column = 0; column < export->width; column++)
        if (is_item(export_heading(export, column)))
            return true;
    return false;
}

/* An upload is read as the column is displayed. Of the translations we know only some that are not
 * points, and a course can name its own letter scales. */
static bool displays_points(const char *display, bool is_english, double maximum)
{
    char *name = string_copy_part(display, strcspn(display, "]"));
    char *folded = name_fold(name);
    bool is_percent = word_is_among(folded, "percentage porcentaje porcentagem percentagem "
                                            "pourcentage prozentsatz prozent percentuale");
    bool is_points =
        is_english
            ? !*folded || string_equal(folded, "score")
            : !strchr(name, '/') && !word_is_among(folded, "letra lettre lettera letter buchstabe "
                                                           "text texto texte testo tekst");
    free(folded);
    free(name);
    return is_percent ? maximum == 100 : is_points;
}

static const char *read_points(const char *points, double *maximum)
{
    bool is_english = string_starts_with(points, "[Total Pts:");
    const char *number = strchr(points, ':') + 1;
    const char *display =
        points_read(number + strspn(number, " "), is_english ? "," : ".,", maximum);
    if (!display)
        return IS_A_TOTAL;
    if (*maximum == 0)
        return WORTH_NOTHING;
    return displays_points(display, is_english, *maximum)
               ? NULL
               : "does not display a score. Set its primary display to Score, and download again";
}

GradeColumn blackboard_column(const Export *export, size_t column)
{
    const char *heading = export_heading(export, column);
    const char *points = find_points(heading);
    const char *id = find_id(heading);
    if (!points && !id)
        return (GradeColumn){.refusal = NOT_FOR_GRADES};
    GradeColumn read = {.title = title_before(heading, points ? points : id)};
    read.refusal = points ? read_points(points, &read.maximum) : NULL;
    return read;
}

static bool is_format(const char *cell)
{
    return !*cell || word_is_among(cell, "SMART_TEXT PLAIN_TEXT HTML");
}

size_t blackboard_comments(const Export *export, size_t column)
{
    size_t end = column + 1;
    for (; end < export->width && !is_item(export_heading(export, end)); end++)
        if (export_is_headed(export, end, "feedbacktolearner feedbacktouser"))
            return end;
    size_t feedback = column + FEEDBACK_PLACE;
    bool is_translated = end == column + 1 + FEEDBACK_COLUMNS &&
                         export_all_cells(export, feedback - 1, is_format) &&
                         export_all_cells(export, feedback + 1, is_format);
    return is_translated ? feedback : NO_COLUMN;
}
