/* What the instructor should know, before play, of how entries and students fit together. */
#pragma once

#include "run/entry_changes.h"

void roster_report_add(const EntryChanges *changes, Text *out);
