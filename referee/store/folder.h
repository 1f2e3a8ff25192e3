/* A tournament folder: tournament.json and games.jsonl, read into memory. */
#pragma once

#include "base/notifier.h"
#include "store/log_file.h"
#include "tournament/schedule.h"

typedef enum {
    FOLDER_READ,
    FOLDER_WRITE,  /* as its only writer */
    FOLDER_CREATE, /* the same, but it need not exist: `is_new` then tells */
} FolderMode;

typedef struct {
    char *path;
    bool is_new;
    Tournament tournament;
    Stages stages; /* as of the last folder_reschedule */
    Schedule schedule;
    Ledger ledger;
    Strings damage; /* a message for each of the first damaged lines */
    size_t damaged_lines;
    bool had_torn_line; /* which we, as the writer, have removed */

    bool is_writer;
    int log;
    int64_t log_length;
    bool is_torn; /* a failed write could not be taken back, so nothing may follow it */
} Folder;

/* Call folder_close whether it fails or not. */
bool folder_open(Folder *folder, const char *path, FolderMode mode, Error *error);
/* The same, with a warning that names each damaged line. */
bool folder_open_and_warn(Folder *folder, const char *path, FolderMode mode,
                          const Notifier *notifier, Error *error);
void folder_close(Folder *folder);

/* Fails if we are its writer, and someone else has moved or replaced the folder or its log. Then
 * nothing more can be stored. */
bool folder_check_in_place(const Folder *folder, Error *error);

/* After a change to `tournament` or to its stages: makes `schedule` anew, stores it, or does both.
 */
void folder_reschedule(Folder *folder);
bool folder_store(const Folder *folder, Error *error);
bool folder_save(Folder *folder, Error *error);

/* Replaces a file in it, in one step. */
bool folder_write_file(const Folder *folder, const char *name, const Text *bytes, Error *error);

/* Appends one line, newline included, to the log and the ledger; or does neither. */
bool folder_append(Folder *folder, const char *line, size_t length, Error *error);
/* Waits until the log is on the disk. */
bool folder_sync(const Folder *folder, Error *error);

/* Adds a result's line, without its newline. */
bool folder_read_record(const Folder *folder, const Result *result, Text *out, Error *error);

/* Finds the one game, counting or not, whose id starts with `prefix`. */
const Result *folder_find_game(const Folder *folder, const char *prefix, Error *error);
