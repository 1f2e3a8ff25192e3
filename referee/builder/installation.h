/* What an engine or a build must read, to use a tool that is installed outside the system's
 * folders. That is never a folder that holds a user's own files. */
#pragma once

#include "base/memory.h"

/* Without its slash. */
char *folder_above(const char *path);

/* For an interpreter or a compiler that we know, and so whose prefix is an installation. */
void installation_add_prefix(Strings *readable, const char *prefix);
/* `real` is its path without links. */
void installation_add_known(Strings *readable, const char *real);
/* For any other program. Its prefix may be a course's own folder, so only the usual parts of an
 * installation are added. */
void installation_add_unknown(Strings *readable, const char *real);
