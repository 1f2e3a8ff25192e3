/* Who made a submission, from the files that Gradescope and Blackboard add to a download. */
#pragma once

#include "base/memory.h"
#include "base/text.h"

#define GRADESCOPE_METADATA "submission_metadata.yml"

/* For a group, each field lists its members. */
typedef struct {
    char *folder;             /* "submission_123" */
    Text names;               /* joined by " and " */
    Text student_ids, emails; /* joined by commas */
} Submitters;

typedef LIST_OF(Submitters) SubmitterList;

/* False when the file is damaged; what came before the damage is kept. */
bool gradescope_parse(const char *bytes, size_t length, SubmitterList *list);
void submitter_list_free(SubmitterList *list);

/* Reads a receipt's "Name: Full Name (user)". The caller frees both. */
bool blackboard_receipt_parse(const char *bytes, size_t length, char **person, char **user);
