/* The matches that the instructor gives, each as "ENTRY=STUDENT". STUDENT is a typed list or a
 * team's name, and empty for nobody. */
#pragma once

#include "intake/roster/typed_list.h"

/* The ENTRY. Free it. */
char *given_match_entry(const char *match);

/* Adds the places of its students. */
bool given_match_find(const Roster *roster, const char *match, Places *places, Error *error);

/* Puts them last among the stored ones, in place of any for the same entries. */
bool given_matches_store(Strings *stored, const Words *given, Error *error);

/* Fails unless each has students on the roster, and none that another has. */
bool given_matches_check(const Roster *roster, const Words *given, Error *error);
