/* One student, as a row of a roster or of a teams file describes them. */
#pragma once

#include "intake/roster/headings.h"
#include "tournament/student.h"

typedef struct {
    Student student; /* with no name, an id stands in for it, and is also the `account` */
    Strings ids[ID_KINDS];
    LIST_OF(size_t) rows; /* the `number` of each of the roster's rows that lists them */
    size_t team;          /* a place in the roster's teams, or NOBODY */
    bool is_unlisted;     /* only a download knows of them */
} Person;

/* `id_column` gives the student id. The display name is NULL if the row says nothing. */
Person person_read(const Strings *cells, const Header *header, Column id_column);
/* From one name, login, address or number. */
Person person_called(const char *text);
void person_free(Person *person);

bool person_has_name(const Person *person);
/* A name_key for each way to write the name, since systems differ on which part is first. */
typedef LIST_OF(uint64_t) NameKeys;
NameKeys person_name_keys(const Person *person);
bool person_is_named(const Person *person, const char *name);
/* As after a change of surname. The name may be NULL. */
bool person_shares_a_word(const Person *person, const char *name);
