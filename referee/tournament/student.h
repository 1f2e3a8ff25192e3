/* A person, as a roster or a download gives them. */
#pragma once

#include "base/json_read.h"
#include "base/memory.h"

/* Every string is owned, valid UTF-8, and NULL where unknown. */
typedef struct {
    char *display_name;
    char *student_id; /* the institution's */
    char *account;    /* the course system's id, login or address */
} Student;

typedef LIST_OF(Student) Students;

Students students_copy(const Students *students);
void students_free(Students *students);

void student_write(const Student *student, Text *out);
void students_write(const Students *students, const char *key, Text *out);
Students students_read(const cJSON *array);
