/* What an engine's user could do with a path, where there is no Landlock. Only root may ask. */
#pragma once

#include "base/text.h"

/* Whether they could read a file, or list or enter a folder. When that cannot be told, they could.
 */
bool other_users_may_look(const char *path);
/* Whether they can enter all folders on the way, and then do `what`: R_OK, X_OK or both. When that
 * cannot be told, they can. */
bool other_users_may(const char *path, int what);

/* The same, but with the reason and the `chmod` in `error`. `role` is "the results folder", and
 * `instead` another way out: "Name another with --out". */
bool other_users_check(const char *path, int what, const char *role, const char *instead,
                       Error *error);
