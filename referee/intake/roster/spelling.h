/* What names and ids look like, and when two spellings are the same. */
#pragma once

#include "base/index.h"

/* Lower case, with no accents, spaces, punctuation or leading zeros. */
char *name_fold(const char *name);

/* Keys for an Index: 0 for NULL, or if nothing is left to compare. A name is folded. An id only
 * loses its case, or a number its leading zeros, since `a.b` and `ab` are two logins. */
uint64_t name_key(const char *name);
uint64_t id_key(const char *id);
/* "Team 1" is "team-1", but "1.1" is not "11", nor "C++" "C#". */
uint64_t team_key(const char *name);

/* What a look-up gives in place of a place. */
enum { NOBODY = INT32_MAX - 1, SEVERAL = INT32_MAX };

static inline bool is_found(size_t place)
{
    return place < NOBODY;
}

/* A key that is added for two places finds SEVERAL. */
void lookup_add(Index *lookup, uint64_t key, size_t place);
size_t lookup_find(const Index *lookup, uint64_t key);

/* Empty, or only a dash or "n/a". */
bool says_nothing(const char *cell);
bool looks_like_number(const char *text);
bool looks_like_address(const char *text);
/* Such as `late1` or `S001`, but no word that starts with a capital. */
bool looks_like_login(const char *text);
/* Any of those three. */
bool looks_like_id(const char *text);
/* The digits of Moodle's "Participant 12" or "Teilnehmer/in12", or NULL. */
const char *participant_number(const char *text);

/* What comes before an address's `@`. Free it. */
char *mailbox_of(const char *address);
/* Without what spreadsheets and Brightspace put around an id: ="007", '007, #007 and 7.0. */
char *bare_id(const char *cell);
