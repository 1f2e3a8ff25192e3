/* Keeps track of whose the entries are, from --roster, --teams and --match or their stored copies.
 */
#pragma once

#include "intake/roster/matching.h"
#include "run/run_options.h"

typedef struct {
    char *path;  /* NULL if there is no such file */
    bool is_new; /* to the folder */
    Text bytes;
    Sheet sheet;
} SheetFile;

/* All zeros is one that was never opened. */
typedef struct {
    const RunOptions *options;
    Tournament *tournament;
    SheetFile roster, teams;
    MatchReport report;
    int updates;
} EntryStudents;

/* Before the entries change. Call entry_students_close whether it fails or not. */
bool entry_students_open(EntryStudents *students, const RunOptions *options, Tournament *tournament,
                         Error *error);
void entry_students_close(EntryStudents *students);

/* Once they have changed. A mistake in the options is an error, and one in what is stored, which a
 * changed roster may bring about, a warning. */
bool entry_students_match(EntryStudents *students, Error *error);
/* After each scan of a watched class. It says only what is new. */
void entry_students_update(EntryStudents *students);

/* The roster with its teams, for the caller to free whether it fails or not. */
bool entry_students_read_roster(const EntryStudents *students, Roster *roster, Error *error);

/* Keeps copies of the files in the folder, so that entries which come later are matched too. */
bool entry_students_store(const EntryStudents *students, Error *error);
