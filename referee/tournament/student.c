#include "tournament/student.h"

#include <stdlib.h>

#include "base/json_write.h"

static void add_student(Students *students, const char *display_name, const char *student_id,
                        const char *account)
{
    LIST_ADD(students,
             (Student){string_copy(display_name), string_copy(student_id), string_copy(account)});
}

Students students_copy(const Students *students)
{
    Students copy = {0};
    for (size_t i = 0; i < students->count; i++) {
        const Student *student = &students->items[i];
        add_student(&copy, student->display_name, student->student_id, student->account);
    }
    return copy;
}

void students_free(Students *students)
{
    for (size_t i = 0; i < students->count; i++) {
        free(students->items[i].display_name);
        free(students->items[i].student_id);
        free(students->items[i].account);
    }
    free(students->items);
    *students = (Students){0};
}

void student_write(const Student *student, Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "display_name", student->display_name);
    json_string(out, "student_id", student->student_id);
    if (student->account)
        json_string(out, "account", student->account);
    json_close_object(out);
}

void students_write(const Students *students, const char *key, Text *out)
{
    json_open_array(out, key);
    for (size_t i = 0; i < students->count; i++)
        student_write(&students->items[i], out);
    json_close_array(out);
}

Students students_read(const cJSON *array)
{
    Students students = {0};
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        add_student(&students, json_get_string(item, "display_name"),
                    json_get_string(item, "student_id"), json_get_string(item, "account"));
    return students;
}
