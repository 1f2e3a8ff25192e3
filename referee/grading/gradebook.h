/* The instructor's own export from a course system, with one column filled and all else kept. */
#pragma once

#include "tournament/entry.h"

typedef struct Gradebook Gradebook;

/* `bytes` are the --roster file, and `column` is --column or NULL. The entries help to tell what a
 * column is. With no `column`, it is the one column for grades that a Moodle or Sakai sheet has. On
 * failure the error lists the columns that there are. */
Gradebook *gradebook_open(const char *bytes, size_t length, const char *column,
                          const Entries *entries, Error *error);
void gradebook_close(Gradebook *gradebook);

/* Only the heading of the column that gradebook_open would fill, or NULL. Free it. */
char *gradebook_find_heading(const Text *roster, const char *column, const Entries *entries,
                             Error *error);

/* The heading, as the export has it. */
const char *gradebook_column(const Gradebook *gradebook);
/* Whether it is new: a list from no system gains a column for a heading like none of its own. */
bool gradebook_adds_column(const Gradebook *gradebook);
/* The column's maximum; 0 where the export gives none. */
double gradebook_maximum(const Gradebook *gradebook);

typedef struct {
    const Student *student; /* an entry's member, or one of the tournament's missing students */
    double grade, out_of;
    const char *comment; /* one line of plain text, or NULL */
    bool is_for_blank;   /* so it replaces no other grade */
} Mark;

typedef enum {
    MARK_WRITTEN,
    MARK_REPLACED, /* written, over another grade */
    MARK_EXCUSED,  /* left as it is */
    MARK_KEPT,     /* the same, for another grade in a cell that had to be blank */
    MARK_HAS_NO_ROW,
    MARK_LOCKED, /* not written: the course system has locked or overridden this student's grade */
} MarkOutcome;

MarkOutcome gradebook_put(Gradebook *gradebook, const Mark *mark);

/* Adds the bytes of the file to upload. */
void gradebook_write(const Gradebook *gradebook, Text *out);
/* Where and how to upload it, in a sentence; NULL for a list from no system that we know. */
const char *gradebook_upload_hint(const Gradebook *gradebook);
