/* What --format and --stages may change, and what a drawn format does not go with. */
#pragma once

#include "run/run_options.h"
#include "store/folder.h"

/* Before the options have changed anything else. */
bool format_options_apply(const RunOptions *options, Folder *folder, Error *error);
/* Once the entries are known. */
bool format_options_check_entries(const Tournament *tournament, Error *error);
