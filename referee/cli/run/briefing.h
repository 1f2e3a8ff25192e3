/* What the instructor reads before play: the entries, the roster's gaps, and the work ahead. */
#pragma once

#include "run/built_entries.h"
#include "run/setup.h"

/* To stdout in a dry run, where it is the result, and otherwise to stderr. */
void briefing_print(const Setup *setup, const BuiltEntries *built_entries);
/* Of the stage that has just been drawn. */
void briefing_print_stage(const Folder *folder);
