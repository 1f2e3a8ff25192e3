/* One competitor. Every string is owned, valid UTF-8, and NULL where unknown. */
#pragma once

#include "base/json_read.h"
#include "base/memory.h"
#include "tournament/student.h"

enum { MAX_ENTRIES = 1000, MAX_NAME_BYTES = 100 };

#define MATCH_GIVEN "given"
#define MATCH_GUESSED "guessed"
#define WAITS_FOR_A_FIX "a fix"

typedef enum { ENTRY_FILES, ENTRY_BUILTIN, ENTRY_COMMAND } EntryKind;

/* Each member but the last has a row in entry.c. */
typedef struct {
    char *name; /* the permanent key: one line, with nothing in it that steers a terminal */
    EntryKind kind;
    char *fingerprint;
    char *own_fingerprint; /* of the submission alone, when the course's files lie over it */
    char *source;          /* the path it was read from, the built-in ("depth4"), or the command */
    char *directory;       /* where a command runs */
    char *refusal;         /* why its files were not taken in; it then has none */

    char *taken_from; /* the tournament folder that --from took it out of */
    bool from_class;
    bool late;
    char *submitted;     /* when, in UTC, as "2026-02-23T14:03:11Z" */
    char *course_system; /* whose download it came in, such as "moodle" */
    Students submitters; /* who handed it in, as that download says */
    char *user_id;       /* all that release 1.0 kept of those two */
    /* What a path must start with, for that system to give a file back to the submitters. */
    char *feedback_prefix;

    /* Worked out afresh on every run. */
    Students members;
    char *match;        /* what ties them to it: "id", "name", MATCH_GIVEN or MATCH_GUESSED */
    char *display_name; /* of all members; with none, the download's */
    char *student_id;   /* of all members */

    bool is_opponent; /* named by --against, or by the rubric */
    char *in_rubric;  /* how the rubric names it */
    char *language;   /* as last built */
    char *program;    /* the file that runs, as last built */
    char *problem;    /* why it cannot play, as last built; its status is then `broken` */
    char *evidence;   /* of that, where it leaves the entry out and so no game has it */
    char *waits_for;  /* the tool that the host lacks to build it, or WAITS_FOR_A_FIX; public */

    char *unknown_members; /* JSON from a later release, written back unchanged */
} Entry;

/* Kept in the order of their names. */
typedef LIST_OF(Entry) Entries;

/* What names its stored copy. */
static inline const char *entry_own_fingerprint(const Entry *entry)
{
    return entry->own_fingerprint ? entry->own_fingerprint : entry->fingerprint;
}

/* Why it cannot play, or NULL. */
static inline const char *entry_problem(const Entry *entry)
{
    return entry->refusal ?: entry->problem;
}

static inline bool entry_is_broken(const Entry *entry)
{
    return entry_problem(entry) != NULL;
}

static inline bool entry_is_guessed(const Entry *entry)
{
    return string_equal(entry->match, MATCH_GUESSED);
}

/* Takes them over, and sets `display_name` and `student_id` to theirs. */
void entry_set_members(Entry *entry, Students members);

Entry entry_copy(const Entry *entry);
void entry_free(Entry *entry);

/* For an entry that takes the place of a stored one of its name: keeps what still holds. */
void entry_inherit(Entry *entry, const Entry *stored);

/* As in tournament.json. Reading empties the object; call entry_free whether it fails or not. */
void entry_write(const Entry *entry, Text *out);
bool entry_read(cJSON *object, Entry *entry, Error *error);

bool entry_name_check(const char *name, Error *error);

Entry *entries_find(const Entries *entries, const char *name);
/* The opponent that a rubric names so. */
Entry *entries_find_in_rubric(const Entries *entries, const char *written);
/* Takes the entry over, in place of any of the same name. */
void entries_put(Entries *entries, Entry entry);
bool entries_remove(Entries *entries, const char *name);
void entries_free(Entries *entries);
