/* Sorts a class's listing into submissions, by the names alone. */
#pragma once

#include "intake/submission_name.h"
#include "submission/bundle.h"
#include "tournament/entry.h"

typedef struct {
    size_t listed; /* its place in the listing */
    char *path;    /* within the submission; NULL for what is no part of the work */
    int64_t attempt;
    bool late;
} SubmittedFile;

typedef struct {
    CourseSystem system;
    char *key;                    /* what its files were grouped by */
    char *top;                    /* the path in the class of its folder, or of one of its files */
    Entry entry;                  /* all but the fingerprint, the refusal and the source */
    LIST_OF(SubmittedFile) files; /* the oldest upload first */
} Submission;

typedef LIST_OF(Submission) Submissions;

/* Whether layout_class needs the bytes of this listed file. */
bool layout_reads(const File *file);

/* It stops once there are more than MAX_ENTRIES. */
Submissions layout_class(const Files *listing, bool is_archive, Strings *notes);
void submissions_free(Submissions *submissions);
