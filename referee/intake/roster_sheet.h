/* Reads the students out of a CSV export, whichever system wrote it and whatever saved it. */
#pragma once

#include "base/memory.h"

typedef struct {
    char *name;       /* never NULL */
    char *student_id; /* may be NULL */
    Strings accounts; /* folded: the course system's ids, logins and addresses */
    Strings numbers;  /* folded: the institution's ids */
    bool is_repeat;   /* of an earlier row */
} RosterRow;

typedef LIST_OF(RosterRow) RosterRows;

bool roster_sheet_read(const char *bytes, size_t length, RosterRows *rows, Error *error);
void roster_rows_free(RosterRows *rows);

/* For comparing: lower case, with no accents, spaces, punctuation or leading zeros. */
char *roster_fold(const char *text, size_t length);
