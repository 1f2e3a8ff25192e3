/* The grades.csv of an assignment's download: a row with its title and its kind of grade, an empty
 * row, and the headings, which are translated. Sakai reads the grades by their place. */
#include "base/words.h"
#include "grading/exports/systems.h"

enum { GROUPS_GRADES = 3, STUDENTS_GRADES = 4 };

static const char *title_cell(const Export *export, size_t column)
{
    return export->header_row > 0 ? csv_file_words(&export->file, 0, column) : "";
}

bool sakai_made(const Export *export)
{
    return string_ends_with(title_cell(export, 1), "_GRADE_TYPE") ||
           (export_is_headed(export, 0, "displayid") &&
            export_is_headed(export, STUDENTS_GRADES, "grade mark"));
}

/* Group, ID, Users, grade; or Display ID, ID, Last Name, First Name, grade. Later versions add the
 * time and the lateness to both. */
static size_t find_grades(const Export *export)
{
    size_t headed = export_find_heading(export, "grade mark");
    if (headed != NO_COLUMN)
        return headed;
    bool is_of_groups =
        export->header.columns[0] == COLUMN_GROUP || export->width == GROUPS_GRADES + 1;
    return is_of_groups ? GROUPS_GRADES : STUDENTS_GRADES;
}

GradeColumn sakai_column(const Export *export, size_t column)
{
    if (column != find_grades(export))
        return (GradeColumn){.refusal = NOT_FOR_GRADES};
    const char *kind = title_cell(export, 1);
    bool is_points = !*kind || word_is_among(kind, "SCORE_GRADE_TYPE Points");
    return (GradeColumn){.title =
                             *title_cell(export, 0) ? string_copy(title_cell(export, 0)) : NULL,
                         .refusal = is_points ? NULL : NOT_IN_POINTS};
}
