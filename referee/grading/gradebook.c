#include "grading/gradebook.h"

#include <math.h>
#include <stdlib.h>

#include "grading/exports/column_choice.h"
#include "grading/exports/comment.h"
#include "grading/exports/points.h"

enum { MAX_HEADING_BYTES = 2000 };

struct Gradebook {
    Export export;
    const GradebookSystem *system;
    ChosenColumn column;
    char *heading;
    size_t comments; /* their column, or NO_COLUMN */
    char decimal_mark;
};

bool gradebook_adds_column(const Gradebook *gradebook)
{
    return gradebook->column.place == gradebook->export.width;
}

/* Every student gets a cell, so that the rows stay equally long. */
static void add_column(Export *export, const char *heading)
{
    csv_file_set_words(&export->file, export->header_row, export->width, heading);
    for (size_t i = 0; i < export->student_rows.count; i++)
        csv_file_set(&export->file, export->student_rows.items[i], export->width, (Text){0});
}

static bool prepare(Gradebook *gradebook, const char *typed, Error *error)
{
    Export *export = &gradebook->export;
    const GradebookSystem *system = gradebook->system = gradebook_system_of(export);
    if (!choose_column(export, system, typed, &gradebook->column, error))
        return false;
    size_t place = gradebook->column.place;
    bool is_added = gradebook_adds_column(gradebook);
    gradebook->heading = string_copy(is_added ? typed : export_heading(export, place));
    gradebook->comments =
        system->find_comments && !is_added ? system->find_comments(export, place) : NO_COLUMN;
    if (gradebook->comments != NO_COLUMN && export_tells_who(export, gradebook->comments))
        gradebook->comments = NO_COLUMN;
    gradebook->decimal_mark = export_decimal_mark(export);
    if (is_added)
        add_column(export, typed);
    return true;
}

Gradebook *gradebook_open(const char *bytes, size_t length, const char *column,
                          const Entries *entries, Error *error)
{
    Gradebook *gradebook = allocate(1, sizeof *gradebook);
    char *typed = column ? sheet_tidy_cell(column, strlen(column), MAX_HEADING_BYTES) : NULL;
    bool is_open = export_read(bytes, length, entries, &gradebook->export, error) &&
                   prepare(gradebook, typed, error);
    free(typed);
    if (is_open)
        return gradebook;
    gradebook_close(gradebook);
    return NULL;
}

void gradebook_close(Gradebook *gradebook)
{
    if (!gradebook)
        return;
    export_free(&gradebook->export);
    free(gradebook->heading);
    free(gradebook);
}

char *gradebook_find_heading(const Text *roster, const char *column, const Entries *entries,
                             Error *error)
{
    Gradebook *gradebook =
        gradebook_open(text_string(roster), roster->length, column, entries, error);
    if (!gradebook)
        return NULL;
    char *heading = string_copy(gradebook->heading);
    gradebook_close(gradebook);
    return heading;
}

const char *gradebook_column(const Gradebook *gradebook)
{
    return gradebook->heading;
}

double gradebook_maximum(const Gradebook *gradebook)
{
    return gradebook->column.maximum;
}

static bool is_another_grade(const Gradebook *gradebook, const char *cell, int64_t hundredths)
{
    double points = 0;
    const char *end = points_read(cell, gradebook->decimal_mark == '.' ? "," : ".", &points);
    if (end && !*end)
        return llround(points * 100) != hundredths;
    return *cell && !string_equal(cell, "-") && !gradebook->system->has_status_words;
}

/* What putting that many hundredths into a row would come to. */
static MarkOutcome outcome_in(const Gradebook *gradebook, size_t row, int64_t hundredths)
{
    const Export *export = &gradebook->export;
    const char *cell = csv_file_words(&export->file, row, gradebook->column.place);
    if (is_excuse(cell))
        return MARK_EXCUSED;
    if (gradebook->system->is_locked &&
        gradebook->system->is_locked(export, row, gradebook->column.place))
        return MARK_LOCKED;
    return is_another_grade(gradebook, cell, hundredths) ? MARK_REPLACED : MARK_WRITTEN;
}

static void fill_row(Gradebook *gradebook, size_t row, int64_t hundredths, const char *comment)
{
    CsvFile *file = &gradebook->export.file;
    csv_file_set_words(file, row, gradebook->column.place,
                       points_label(hundredths, gradebook->decimal_mark).text);
    if (gradebook->comments != NO_COLUMN)
        comment_put(file, row, gradebook->comments, comment, gradebook->system->has_html_comments);
}

MarkOutcome gradebook_put(Gradebook *gradebook, const Mark *mark)
{
    const Roster *roster = &gradebook->export.roster;
    size_t place = roster_find_student(roster, mark->student);
    if (!is_found(place))
        return MARK_HAS_NO_ROW;
    const Person *person = &roster->people.items[place];
    int64_t hundredths = points_in_hundredths(mark->grade, mark->out_of, gradebook->column.maximum);
    /* One who is listed twice gets the grade in both rows or in neither, since the importer keeps
     * the last. */
    MarkOutcome outcome = MARK_WRITTEN;
    for (size_t i = 0; i < person->rows.count; i++) {
        MarkOutcome in_row = outcome_in(gradebook, person->rows.items[i] - 1, hundredths);
        if (in_row == MARK_EXCUSED || in_row == MARK_LOCKED)
            return in_row;
        outcome = in_row == MARK_REPLACED ? in_row : outcome;
    }
    if (outcome == MARK_REPLACED && mark->is_for_blank)
        return MARK_KEPT;
    for (size_t i = 0; i < person->rows.count; i++)
        fill_row(gradebook, person->rows.items[i] - 1, hundredths, mark->comment);
    return outcome;
}

void gradebook_write(const Gradebook *gradebook, Text *out)
{
    csv_file_write(&gradebook->export.file, out);
}

const char *gradebook_upload_hint(const Gradebook *gradebook)
{
    return gradebook->system->upload_hint;
}
