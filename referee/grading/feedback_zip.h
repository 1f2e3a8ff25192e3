/* The feedback, named as a course system's bulk upload wants it. */
#pragma once

#include "tournament/entry.h"

/* The same feedback twice, since some systems show only plain text. */
typedef struct {
    const Entry *entry;
    const char *html, *text;
} FeedbackFile;

typedef struct {
    const char *upload_hint; /* where to upload it, in a sentence; NULL if there is no such place */
    Words left_out;          /* the names of entries that it has no place for. Free `items` */
    const char *why_left_out; /* for all of those, with what to do, in a sentence or two */
} FeedbackZip;

/* Adds the bytes of a zip, which are the same for the same feedback. `roster` is the bytes of the
 * --roster file, and may be empty. Where no entry came from a system with a bulk upload, the zip
 * has NAME.html for each. */
bool feedback_zip_make(const FeedbackFile *files, size_t count, const Text *roster,
                       const Entries *entries, Text *out, FeedbackZip *zip, Error *error);
