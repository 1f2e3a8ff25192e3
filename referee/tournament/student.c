#include "tournament/student.h"

#include <stdlib.h>

#include "base/json_write.h"

#define NAME_JOINER " and "
#define ID_JOINER ","

static Student make_student(const char *display_name, const char *student_id, const char *account)
{
    return (Student){string_copy(display_name), string_copy(student_id), string_copy(account)};
}

Student student_copy(const Student *student)
{
    return make_student(student->display_name, student->student_id, student->account);
}

void student_free(Student *student)
{
    free(student->display_name);
    free(student->student_id);
    free(student->account);
}

void student_describe(const Student *student, Text *out)
{
    const char *name = student->display_name;
    const char *id = student->student_id;
    if (name && id && !string_equal(name, id))
        text_format(out, "%s (%s)", name, id);
    else
        text_add(out, name ? name : id ? id : "?");
}

const char *student_public_name(const Student *student)
{
    const char *name = student->display_name;
    bool is_private = !name || strchr(name, '@') || string_equal(name, student->student_id) ||
                      string_equal(name, student->account);
    return is_private ? NULL : name;
}

void students_add(Students *students, const Student *student)
{
    LIST_ADD(students, student_copy(student));
}

Students students_copy(const Students *students)
{
    Students copy = {0};
    for (size_t i = 0; i < students->count; i++)
        students_add(&copy, &students->items[i]);
    return copy;
}

void students_free(Students *students)
{
    for (size_t i = 0; i < students->count; i++)
        student_free(&students->items[i]);
    free(students->items);
    *students = (Students){0};
}

static void add_part(Text *joined, const char *joiner, const char *part)
{
    if (part)
        text_format(joined, "%s%s", joined->length ? joiner : "", part);
}

char *students_join_names(const Students *students)
{
    Text names = {0};
    for (size_t i = 0; i < students->count; i++)
        add_part(&names, NAME_JOINER, students->items[i].display_name);
    return names.data;
}

char *students_join_ids(const Students *students)
{
    Text ids = {0};
    for (size_t i = 0; i < students->count; i++)
        add_part(&ids, ID_JOINER, students->items[i].student_id);
    return ids.data;
}

char *students_join_accounts(const Students *students)
{
    Text accounts = {0};
    for (size_t i = 0; i < students->count; i++)
        add_part(&accounts, ID_JOINER, students->items[i].account);
    return accounts.data;
}

static Strings split(const char *joined, const char *joiner)
{
    Strings parts = {0};
    for (const char *end; joined && (end = strstr(joined, joiner)); joined = end + strlen(joiner))
        strings_add_owned(&parts, string_copy_part(joined, (size_t)(end - joined)));
    if (joined)
        strings_add(&parts, joined);
    return parts;
}

Students students_split(const char *names, const char *ids)
{
    Strings name_parts = split(names, NAME_JOINER);
    Strings id_parts = split(ids, ID_JOINER);
    size_t count = ids ? id_parts.count : name_parts.count;
    Students students = {0};
    for (size_t i = 0; i < count; i++)
        LIST_ADD(&students, make_student(name_parts.count == count ? name_parts.items[i] : NULL,
                                         ids ? id_parts.items[i] : NULL, NULL));
    strings_free(&name_parts);
    strings_free(&id_parts);
    return students;
}

void student_write_members(const Student *student, Text *out)
{
    json_string(out, "display_name", student->display_name);
    json_string(out, "student_id", student->student_id);
    if (student->account)
        json_string(out, "account", student->account);
}

void student_write(const Student *student, Text *out)
{
    json_open_object(out, NULL);
    student_write_members(student, out);
    json_close_object(out);
}

void students_write(const Students *students, const char *key, Text *out)
{
    json_open_array(out, key);
    for (size_t i = 0; i < students->count; i++)
        student_write(&students->items[i], out);
    json_close_array(out);
}

Student student_read(const cJSON *object)
{
    return make_student(json_get_string(object, "display_name"),
                        json_get_string(object, "student_id"), json_get_string(object, "account"));
}

Students students_read(const cJSON *array)
{
    Students students = {0};
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        LIST_ADD(&students, student_read(item));
    return students;
}
