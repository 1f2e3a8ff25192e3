/* Students as an instructor types them: by id, login, address or name, with any usual separator. */
#pragma once

#include "intake/roster/roster.h"

typedef LIST_OF(size_t) Places;

/* Adds their places in the roster. The error quotes the part that fits nobody, or several. */
bool typed_list_find(const Roster *roster, const char *list, Places *places, Error *error);

/* Adds each item, for when there is no roster to tell where a name ends. */
void typed_list_split(const char *list, Strings *items);

/* What to type for just this student; NULL if nothing tells them from another. */
const char *typed_id_of(const Roster *roster, size_t place);
