/* The copy of a submission that a tournament's folder keeps. */
#pragma once

#include "submission/bundle.h"

/* Reads it back, and checks it against its fingerprint. */
bool stored_copy_load(const char *store, const char *fingerprint, Files *files, Error *error);

/* Lets a temporary store read, through links, the copies that a tournament's folder has and it
 * lacks. */
void stored_copies_borrow(const char *store, const char *folder);
