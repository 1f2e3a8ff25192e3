/* The settings that languages cannot start without, and so get even when somebody has edited them.
 * `root` is put before every path: "" for this machine. */
#pragma once

#include "base/memory.h"

/* Adds the files and folders in which they are kept, with no links. */
void language_settings_list_places(const char *root, Strings *places);
/* Adds what is open of those: nothing that is locked, nor what was added to a package's folder. */
void language_settings_list(const char *root, Strings *paths);
