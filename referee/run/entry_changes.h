/* Changes a tournament's entries as the options ask, and says what changed. */
#pragma once

#include "run/entry_students.h"
#include "tournament/stages.h"

typedef struct {
    const RunOptions *options;
    Tournament *tournament;
    Entries named; /* on the command line */
    EntryStudents students;
    Strings joined, replaced, left;
    const Stages *stages; /* for the caller to set, where there may be any */
    Strings barred;       /* what the fixed field has been said to keep out */
} EntryChanges;

/* Finds bad usage before anything is copied. Call entry_changes_close whether it fails or not. */
bool entry_changes_open(EntryChanges *changes, const RunOptions *options, Tournament *tournament,
                        Error *error);
void entry_changes_close(EntryChanges *changes);

/* Then nobody joins, leaves or is replaced, and a warning says who would have. */
static inline bool entry_changes_are_barred(const EntryChanges *changes)
{
    return changes->stages && stages_have_begun(changes->stages);
}

/* Takes the entry over, unless --drop names it. */
void entry_changes_join(EntryChanges *changes, Entry entry);
void entry_changes_leave(EntryChanges *changes, const char *name);

/* Takes in the named entries, copying their files to `store`. */
bool entry_changes_add_named(EntryChanges *changes, const char *store, Error *error);
/* Both take the submissions over. */
void entry_changes_add_class(EntryChanges *changes, Entries *submissions);
/* Stored submissions that are neither among these nor named in `unsettled` are dropped. If that
 * would leave too many, nothing changes. */
bool entry_changes_replace_class(EntryChanges *changes, Entries *submissions,
                                 const Strings *unsettled, Error *error);
/* Those that --against gives by name. */
bool entry_changes_mark_opponents(EntryChanges *changes, Error *error);
/* A name among `earlier`, the entries of --from, is no mistake. */
void entry_changes_drop(EntryChanges *changes, const Entries *earlier);

/* Whether anyone joined, was replaced or left since the last report. */
bool entry_changes_any(const EntryChanges *changes);
/* Says who, unless it is no news because the tournament is new. */
void entry_changes_report(EntryChanges *changes, bool is_news);
