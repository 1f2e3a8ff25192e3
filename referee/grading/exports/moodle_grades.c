/* The export of a whole course's grades, in English: `Assignment: Homework 3 (Real)`, perhaps with
 * `Assignment: Homework 3 (Feedback)`. It gives no maximum. */
#include <stdlib.h>

#include "grading/exports/systems.h"

#define POINTS " (Real)"

bool moodle_grades_made(const Export *export)
{
    return export_find_heading(export, "lastdownloadedfromthiscourse") != NO_COLUMN;
}

GradeColumn moodle_grades_column(const Export *export, size_t column)
{
    const char *heading = export_heading(export, column);
    const char *display = strrchr(heading, '(');
    if (!display)
        return (GradeColumn){.refusal = NOT_FOR_GRADES};
    const char *colon = memmem(heading, (size_t)(display - heading), ": ", 2);
    GradeColumn read = {.title = title_before(colon ? colon + 2 : heading, display)};
    if (!colon && string_ends_with(read.title, " total"))
        read.refusal = IS_A_TOTAL;
    else if (!string_ends_with(heading, POINTS))
        read.refusal = "cannot take points. Export with the display type Real";
    return read;
}

size_t moodle_grades_comments(const Export *export, size_t column)
{
    const char *heading = export_heading(export, column);
    char *wanted =
        string_format("%.*s (Feedback)", (int)(strlen(heading) - strlen(POINTS)), heading);
    while (column < export->width && !string_equal(export_heading(export, column), wanted))
        column++;
    free(wanted);
    return column < export->width ? column : NO_COLUMN;
}
