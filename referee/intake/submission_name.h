/* The names that course systems give to what they hand out. */
#pragma once

#include <stdint.h>

#include "base/memory.h"

typedef enum {
    SYSTEM_NONE, /* by hand, or GitHub Classroom: the name is the student's */
    SYSTEM_CANVAS,
    SYSTEM_MOODLE,
    SYSTEM_BLACKBOARD,
    SYSTEM_GRADESCOPE,
} CourseSystem;

typedef struct {
    CourseSystem system;
    char *owner;   /* the same for all of one student's files */
    char *person;  /* as the system spells it; NULL when it does not */
    char *user_id; /* may be NULL */
    char *file; /* the name that the student gave; "" for a folder, NULL for no part of the work */
    int64_t attempt; /* a later upload has a higher one */
    bool late;
} SubmissionName;

/* `name` is one part of a path, at the top of a class. Any bytes will do. */
SubmissionName submission_name_parse(const char *name);
void submission_name_free(SubmissionName *name);

/* A valid entry name: `words`, cleaned and cut to leave room for `ending`, then that. */
char *entry_name_from(const char *words, const char *ending);
