/* Which settings the options may change, given those that a folder has stored. */
#pragma once

#include "run/earlier_tournament.h"

/* Sets the settings, the number of rounds and the shard. An option that would make it another
 * tournament is bad usage. */
bool stored_settings_apply(const RunOptions *options, const EarlierTournament *earlier,
                           Folder *folder, Error *error);

/* Refuses what the sandbox cannot keep safe, and warns of guards that this machine lacks. */
bool stored_settings_check_sandbox(const RunOptions *options, Folder *folder, Error *error);
