/* Who made a submission, from the files that Gradescope and Blackboard add to a download. */
#pragma once

#include <time.h>

#include "tournament/student.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

typedef struct {
    char *folder; /* "submission_123" */
    Students students;
    time_t time; /* 0 when unknown */
} Submitters;

typedef LIST_OF(Submitters) SubmitterList;

/* False when the file is damaged; what came before the damage is kept. */
bool gradescope_parse(const char *bytes, size_t length, SubmitterList *list);
void submitter_list_free(SubmitterList *list);

/* Reads a receipt's "Name: Full Name (user)". The caller frees both. */
bool blackboard_receipt_parse(const char *bytes, size_t length, char **person, char **user);

/* Stores a download's text as one harmless line of bounded length; NULL for none. */
void set_clean(char **field, const char *value);
