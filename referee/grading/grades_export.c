#include "grading/grades_export.h"

#include <math.h>
#include <stdlib.h>

#include "base/json_write.h"
#include "grading/marks.h"
#include "tournament/standings_export.h"

typedef struct {
    Student student;
    const Entry *entry; /* NULL for a missing student */
    const Grade *grade; /* NULL where there is none to show */
    double total;       /* NAN for none */
    const char *note;
} GradeLine;

typedef LIST_OF(GradeLine) GradeLines;

static void write_heading(const Grades *grades, Text *out)
{
    /* Without the byte order mark, Excel misreads every accent. */
    text_add(out, "\xEF\xBB\xBF"
                  "display_name,student_id,name,grade,out_of,lookahead");
    for (size_t i = 0; i < grades->rubric->parts.count; i++) {
        const Entry *opponent = grades->opponents[i];
        char *heading =
            opponent ? string_format("against_%s_points", opponent->name)
                     : string_format("%s_points", part_name(grades->rubric->parts.items[i].kind));
        text_add_char(out, ',');
        csv_add_text(out, heading);
        free(heading);
    }
    text_add(out, ",late_penalty,note\n");
}

static void add_text_cell(Text *out, const char *text, char after)
{
    csv_add_text(out, text ?: "");
    text_add_char(out, after);
}

static void add_number_cell(Text *out, double number)
{
    text_format(out, "%s,", isnan(number) ? "" : grade_label(number).text);
}

static void write_line(const Grades *grades, const GradeLine *line, Text *out)
{
    const Grade *grade = line->grade;
    add_text_cell(out, line->student.display_name, ',');
    add_text_cell(out, line->student.student_id ?: line->student.account, ',');
    add_text_cell(out, line->entry ? line->entry->name : NULL, ',');
    add_number_cell(out, line->total);
    add_number_cell(out, grades->rubric->out_of);
    add_number_cell(out, grade && grades->tournament->grading.exam.plies ? (double)grade->lookahead
                                                                         : NAN);
    for (size_t i = 0; i < grades->rubric->parts.count; i++)
        add_number_cell(out, grade ? grade->parts[i].points : NAN);
    add_number_cell(out, grade ? grade->late_penalty : NAN);
    add_text_cell(out, line->note, '\n');
}

static GradeLine line_of(const Grade *grade, Student student, bool is_guessed)
{
    const Entry *entry = grade->entry;
    if (grade->unplayed > 0 || is_guessed)
        return (GradeLine){student, entry, NULL, NAN,
                           is_guessed ? "match guessed" : "games unplayed"};
    const char *note = entry_is_broken(entry) ? "broken" : entry->late ? "late" : NULL;
    return (GradeLine){student, entry, grade, grade->grade, note};
}

static GradeLines lines_of(const Grades *grades, bool has_roster, const Strings *absent)
{
    GradeLines lines = {0};
    for (size_t i = 0; i < grades->rows.count; i++) {
        const Grade *grade = &grades->rows.items[i];
        const Entry *entry = grade->entry;
        if (!has_roster)
            LIST_ADD(&lines, line_of(grade, (Student){entry->display_name, entry->student_id, NULL},
                                     false));
        for (size_t k = 0; has_roster && entry->match && k < entry->members.count; k++)
            LIST_ADD(&lines, line_of(grade, entry->members.items[k], entry_is_guessed(entry)));
    }
    const Students *missing = &grades->tournament->missing;
    for (size_t i = 0; has_roster && i < missing->count; i++) {
        bool is_graded = missing_is_graded(grades, &missing->items[i], absent);
        LIST_ADD(&lines, (GradeLine){.student = missing->items[i],
                                     .total = is_graded ? grades->rubric->missing : NAN,
                                     .note = "missing"});
    }
    return lines;
}

void grades_write_csv(const Grades *grades, bool has_roster, const Strings *absent, Text *out)
{
    write_heading(grades, out);
    GradeLines lines = lines_of(grades, has_roster, absent);
    for (size_t i = 0; i < lines.count; i++)
        write_line(grades, &lines.items[i], out);
    free(lines.items);
}

static void open_student(const Student *student, Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "display_name", student->display_name);
    json_string(out, "student_id", student->student_id);
}

/* An entry with games unplayed has null for each figure that they could change. */
static double if_complete(const Grade *grade, double figure)
{
    return grade->unplayed > 0 ? NAN : figure;
}

static void write_part(const Grades *grades, const Grade *grade, size_t place, Text *out)
{
    const Part *part = &grades->rubric->parts.items[place];
    Score score = grade->parts[place].score;
    json_open_object(out, NULL);
    json_string(out, "part", part_name(part->kind));
    json_number(out, "points", if_complete(grade, grade->parts[place].points));
    json_number(out, "out_of", part->points);
    if (part->kind == PART_RELIABLE) {
        json_int(out, "faults", grade->game_faults + grade->exam_faults);
    } else if (part->kind == PART_OPPONENT) {
        json_string(out, "entry", part->entry);
        json_int(out, "wins", score.wins);
        json_int(out, "draws", score.draws);
        json_int(out, "losses", score.losses);
    } else {
        json_open_array(out, "levels");
        for (int level = 1; level <= part->plies; level++) {
            json_open_object(out, NULL);
            json_int(out, "right", grade->levels[level].right);
            json_int(out, "asked", grade->levels[level].asked);
            json_close_object(out);
        }
        json_close_array(out);
    }
    json_close_object(out);
}

static void write_grade(const Grades *grades, const Grade *grade, Text *out)
{
    const Entry *entry = grade->entry;
    json_open_object(out, NULL);
    json_string(out, "name", entry->name);
    json_open_array(out, "members");
    for (size_t i = 0; i < entry->members.count; i++) {
        open_student(&entry->members.items[i], out);
        json_close_object(out);
    }
    json_close_array(out);
    json_number(out, "grade", if_complete(grade, grade->grade));
    json_number(out, "lookahead",
                grades->tournament->grading.exam.plies ? if_complete(grade, grade->lookahead)
                                                       : NAN);
    json_open_array(out, "parts");
    for (size_t i = 0; i < grades->rubric->parts.count; i++)
        write_part(grades, grade, i, out);
    json_close_array(out);
    json_string(out, "match", entry->match);
    json_bool(out, "late", entry->late);
    json_number(out, "late_penalty", if_complete(grade, grade->late_penalty));
    json_int(out, "unplayed", (int64_t)grade->unplayed);
    json_close_object(out);
}

void grades_write_json(const Grades *grades, const Strings *absent, Text *out)
{
    const Rubric *rubric = grades->rubric;
    json_open_object(out, NULL);
    json_number(out, "out_of", rubric->out_of);
    json_open_array(out, "grades");
    for (size_t i = 0; i < grades->rows.count; i++)
        write_grade(grades, &grades->rows.items[i], out);
    json_close_array(out);
    json_open_array(out, "missing");
    for (size_t i = 0; i < grades->tournament->missing.count; i++) {
        const Student *student = &grades->tournament->missing.items[i];
        open_student(student, out);
        json_number(out, "grade",
                    missing_is_graded(grades, student, absent) ? rubric->missing : NAN);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
}
