/* The students of a class and their teams, and the ways to find them. Each look-up gives a place,
 * NOBODY or SEVERAL, and takes NULL. */
#pragma once

#include "intake/roster/person.h"
#include "intake/roster/spelling.h"
#include "tournament/entry.h"

typedef struct {
    char *name;             /* NULL if it has none */
    bool hands_in_together; /* so that one member's entry is everyone's */
} Team;

/* All zeros is an empty one. */
typedef struct {
    LIST_OF(Person) people;
    LIST_OF(Team) teams;
    bool is_whole_class; /* and not just those in a teams file */
    Index by_id[ID_KINDS], by_any_id, by_mailbox, by_folded_id, by_name, by_id_and_name;
    Index by_student;
    Index teams_by_name, teams_by_folded_name;
} Roster;

/* The entries help to tell what a column is. Call roster_free whether it fails or not. */
bool roster_read(const Sheet *sheet, const Entries *entries, Roster *roster, Error *error);
void roster_free(Roster *roster);

/* Takes the person over. One who is listed again, as for a second section, keeps their place. */
size_t roster_add(Roster *roster, Person person);
/* Finds the team of that name, or makes it. NULL always makes one. */
size_t roster_add_team(Roster *roster, const char *name);

/* The person that an entry's member, or a missing student, is a copy of. */
size_t roster_find_student(const Roster *roster, const Student *student);
size_t roster_find_id(const Roster *roster, IdKind kind, const char *id);
size_t roster_find_any_id(const Roster *roster, const char *id);
/* By what comes before the `@` of an address. */
size_t roster_find_mailbox(const Roster *roster, const char *mailbox);
/* By an id or a mailbox that may have lost or changed its punctuation. */
size_t roster_find_folded_id(const Roster *roster, const char *id);
size_t roster_find_name(const Roster *roster, const char *name);
size_t roster_find_team(const Roster *roster, const char *name);
