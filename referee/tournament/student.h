/* A person, as a roster or a download gives them. */
#pragma once

#include "base/json_read.h"
#include "base/memory.h"

typedef enum {
    ID_STUDENT,     /* the institution's */
    ID_LOGIN,       /* or a whole address */
    ID_USER_NUMBER, /* the course system's */
    ID_PARTICIPANT, /* Moodle's number, for one assignment */
    ID_KINDS,
} IdKind;

/* Every string is owned, valid UTF-8, and NULL where unknown. */
typedef struct {
    char *display_name;
    char *student_id; /* the institution's */
    char *account;    /* the course system's id, login or address */
} Student;

typedef LIST_OF(Student) Students;

Student student_copy(const Student *student);
void student_free(Student *student);
/* Adds "Late Uploader (007)". */
void student_describe(const Student *student, Text *out);
/* NULL where an id or an address stands in for the name. */
const char *student_public_name(const Student *student);

/* Adds a copy. */
void students_add(Students *students, const Student *student);
Students students_copy(const Students *students);
void students_free(Students *students);

/* A team in one cell: names with " and " between them, and the rest with commas. NULL for none. */
char *students_join_names(const Students *students);
char *students_join_ids(const Students *students);
char *students_join_accounts(const Students *students);
/* The reverse, for a folder that has only those. If the two do not pair off, the ids are kept. */
Students students_split(const char *names, const char *ids);

/* Into an object that is open. */
void student_write_members(const Student *student, Text *out);
void student_write(const Student *student, Text *out);
void students_write(const Students *students, const char *key, Text *out);
Student student_read(const cJSON *object);
Students students_read(const cJSON *array);
