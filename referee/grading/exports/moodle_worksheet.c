/* An assignment's grading worksheet. Its headings are translated, but their order is fixed:
 * Identifier, ..., Grade, Maximum Grade or Scale, [workflow state], Grade can be changed, ...,
 * Last modified (grade), [Feedback comments]. */
#include "base/words.h"
#include "grading/exports/comment.h"
#include "grading/exports/points.h"
#include "grading/exports/systems.h"

static bool is_participant(const char *cell)
{
    return participant_number(cell) != NULL;
}

/* Moodle writes no thousands, and up to five decimals. */
static bool read_number(const char *cell, double *number)
{
    const char *end = cell ? points_read(cell, "", number) : NULL;
    return end && !*end;
}

static bool is_grade_or_empty(const char *cell)
{
    double grade = 0;
    return !*cell || read_number(cell, &grade) || is_excuse(cell);
}

/* Every student has all of its steps, one to a line. */
static bool is_scale(const Export *export, size_t column)
{
    const Text *steps = csv_file_value(&export->file, export->student_rows.items[0], column);
    return export_is_headed(export, column, "scale") ||
           (strpbrk(text_string(steps), "\r\n") && export_common_cell(export, column));
}

static bool is_before_a_maximum(const Export *export, size_t column)
{
    double maximum = 0;
    return read_number(export_common_cell(export, column + 1), &maximum) &&
           !export_tells_who(export, column) && export_all_cells(export, column, is_grade_or_empty);
}

/* From the right, since a class that all has the same grade would pass for a maximum. */
static size_t find_grades(const Export *export)
{
    size_t found = export_find_heading(export, "grade");
    for (size_t column = export->width; found == NO_COLUMN && column-- > 1;)
        if (is_before_a_maximum(export, column))
            found = column;
    for (size_t column = 1; found == NO_COLUMN && column < export->width; column++)
        if (is_scale(export, column + 1))
            found = column;
    return found;
}

/* Names such as "Student 12" look like participants too, so that alone is not enough. */
bool moodle_worksheet_made(const Export *export)
{
    Column first = export->header.columns[0];
    if ((first != COLUMN_IDENTIFIER && first != COLUMN_ID) ||
        !export_all_cells(export, 0, is_participant))
        return false;
    size_t grades = find_grades(export);
    return export_find_heading(export, "maximumgrade lastmodifiedgrade") != NO_COLUMN ||
           (grades != NO_COLUMN &&
            (is_scale(export, grades + 1) || is_before_a_maximum(export, grades)));
}

GradeColumn moodle_worksheet_column(const Export *export, size_t column)
{
    if (column != find_grades(export))
        return (GradeColumn){.refusal = NOT_FOR_GRADES};
    if (is_scale(export, column + 1))
        return (GradeColumn){.refusal = NOT_IN_POINTS};
    double maximum = 0;
    if (!read_number(export_common_cell(export, column + 1), &maximum))
        return (GradeColumn){.refusal = "is not followed by its maximum, as one plain number in "
                                        "every row. Export the worksheet again"};
    return (GradeColumn){.maximum = maximum, .refusal = maximum > 0 ? NULL : WORTH_NOTHING};
}

/* A dash, or a date with its year. */
static bool is_time(const char *cell)
{
    return string_equal(cell, "-") || (strstr(cell, "20") && !strstr(cell, COMMENT_START));
}

size_t moodle_worksheet_comments(const Export *export, size_t column)
{
    size_t headed = export_find_heading(export, "feedbackcomments");
    if (headed != NO_COLUMN || export_find_heading(export, "lastmodifiedgrade") != NO_COLUMN)
        return headed;
    for (size_t modified = export->width - 1; modified > column + 1; modified--)
        if (export_all_cells(export, modified, is_time))
            return modified + 1 < export->width ? modified + 1 : NO_COLUMN;
    return NO_COLUMN;
}

bool moodle_worksheet_is_locked(const Export *export, size_t row, size_t column)
{
    static const char no[] =
        "no nein non não nee nej nei ei nie ne nem nu hayır Нет Ні Όχι いいえ 否 아니오 لا לא";
    return word_is_among(csv_file_words(&export->file, row, column + 2), no) ||
           word_is_among(csv_file_words(&export->file, row, column + 3), no);
}
