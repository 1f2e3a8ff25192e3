/* What --submit needs of the other options, and of the host. */
#pragma once

#include "player/guards.h"
#include "run/run_options.h"
#include "store/folder.h"

/* Once the folder's format and settings are known. */
bool hand_in_options_check(const RunOptions *options, const Folder *folder, Error *error);
bool hand_in_check_guards(const Guards *guards, Error *error);
