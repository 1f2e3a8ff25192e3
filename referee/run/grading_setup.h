/* What `grade` adds to setting a folder up: the exam, and the gradebook's column. */
#pragma once

#include "run/entry_changes.h"
#include "store/folder.h"

/* Grades and tournaments do not share a folder. A new one becomes what the command is for. */
bool grading_check_folder(const RunOptions *options, Folder *folder, Error *error);
/* Someone must be there to grade. */
bool grading_check_entries(const Entries *entries, Error *error);
/* Once the entries and the openings are known. It draws what the exam lacks, and waits. */
bool grading_prepare(const EntryChanges *changes, Error *error);
