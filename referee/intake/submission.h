/* One student's part of a class's listing, before its files are read. */
#pragma once

#include "intake/submission_name.h"
#include "tournament/entry.h"

typedef struct {
    size_t listed; /* its place in the listing */
    char *path;    /* within the submission; NULL for what is no part of the work */
    int64_t attempt;
    time_t time;
} SubmittedFile;

typedef struct {
    const CourseSystem *system;   /* NULL by hand */
    char *key;                    /* what its files were grouped by */
    char *top;                    /* the path in the class of its folder, or of one of its files */
    bool is_folder;               /* whether that is one */
    Entry entry;                  /* all but the fingerprint, the refusal and the source */
    LIST_OF(SubmittedFile) files; /* the oldest upload first */
} Submission;

typedef LIST_OF(Submission) Submissions;
