/* Changes a tournament's field as the command line asks, and says what changed. */
#pragma once

#include "cli/run/run_arguments.h"
#include "intake/roster.h"

typedef struct {
    const RunOptions *options;
    Tournament *tournament;
    Entries named; /* on the command line */
    Roster *roster;
    Text roster_file;
    Strings unmatched; /* the submissions that match nobody on the roster */
    Strings joined, replaced, left;
} Field;

/* Finds bad usage before anything is copied. Call field_close whether it fails or not. */
bool field_open(Field *field, const RunOptions *options, Tournament *tournament, Error *error);
void field_close(Field *field);

/* Takes in the named entries, copying their files to `store`. */
bool field_add_named(Field *field, const char *store, Error *error);
/* Both take the submissions over. */
void field_add_class(Field *field, Entries *submissions);
/* Stored submissions that are neither among these nor named in `unsettled` leave the field. If that
 * would make it too large, nothing changes. */
bool field_replace_class(Field *field, Entries *submissions, const Strings *unsettled,
                         Error *error);
/* Those that --against gives by name. */
bool field_mark_opponents(Field *field, Error *error);
void field_drop(Field *field);

void field_apply_roster(Field *field);
/* Keeps a copy in the folder, so that entries which come later are matched too. */
bool field_store_roster(const Field *field, Error *error);

/* Whether anyone joined, was replaced or left since the last report. */
bool field_has_changed(const Field *field);
/* Says who, unless it is no news because the tournament is new. */
void field_report(Field *field, bool is_news);
