/* How each course system names what it hands out.
 *
 * A parser gets a path in two pieces: `name` is its first part, at the top of the class, and
 * `below` is the rest, or "". Any bytes will do. When it returns false it has left `parsed` alone.
 */
#pragma once

#include <time.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    char *owner;   /* the same for all of one student's files */
    char *person;  /* as the system spells it; NULL when it does not */
    char *account; /* may be NULL */
    char *file;    /* the path within the submission; NULL for what is no part of the work */
    char *feedback_prefix; /* as an entry's; NULL where the name does not say */
    int64_t attempt;       /* a later upload has a higher one */
    time_t time;
    bool late;
    bool is_receipt;  /* the system's own file, which says who or when */
    bool is_doubtful; /* a name made by hand could look the same */
} NameParts;

bool parse_blackboard(const char *name, const char *below, NameParts *parsed);
bool parse_brightspace(const char *name, const char *below, NameParts *parsed);
bool parse_canvas(const char *name, const char *below, NameParts *parsed);
bool parse_gradescope(const char *name, const char *below, NameParts *parsed);
bool parse_moodle(const char *name, const char *below, NameParts *parsed);
bool parse_sakai(const char *name, const char *below, NameParts *parsed);

/* These add what a receipt says to what its name said. */
void read_blackboard_receipt(const Text *bytes, NameParts *parsed);
void read_sakai_receipt(const Text *bytes, NameParts *parsed);

/* How many digits the text starts with; 0 when they are too many for an id. */
size_t count_id_digits(const char *text);
/* A NameParts' `file`, from what `name` ends in after the system's prefix, and from `below`. */
char *path_in_submission(const char *ending, const char *below);
