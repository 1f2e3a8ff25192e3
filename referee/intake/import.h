/* What reading a folder and reading an archive share. A class is listed, laid out, and then read
 * one submission at a time. */
#pragma once

#include "intake/class.h"
#include "intake/entry_store.h"
#include "intake/layout.h"

enum { MAX_CLASS_FILES = 1000000 };

typedef struct {
    const char *path;
    Nanos quiet;
    Files listing;
    Submissions submissions;
    EntryStore entry_store;
    Entries taken;
    Strings *notes;
    Unsettled *unsettled;
    Error *error;
} Import;

/* Turns the listing into submissions. */
bool import_lay_out(Import *import, bool is_archive);
/* The bundle gets an unread file for each of the submission's that still has a path afterwards,
 * unless it is refused. */
Bundle import_admit(const Import *import, Submission *submission);
bool import_take(Import *import, const Submission *submission, Bundle *bundle);

/* For a submission whose copy is stored already. */
void import_take_known(Import *import, const Submission *submission, const char *fingerprint);

/* When all that the class holds is one archive: its place in the listing. */
bool import_find_lone_archive(const Import *import, size_t *listed);
