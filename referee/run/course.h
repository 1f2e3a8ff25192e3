/* What a course supplies to every submission: its own files, and paths to read. */
#pragma once

#include "run/entry_changes.h"

/* Adds the real paths of what --allow-read names. */
bool course_add_readable(const CourseOptions *options, Strings *readable, Error *error);

/* Stores what --with names. When that has changed, every submission is a new version. */
bool course_update_files(const EntryChanges *changes, const char *store, Error *error);
