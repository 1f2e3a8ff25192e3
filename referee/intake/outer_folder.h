/* Where the submissions start in a class's listing. */
#pragma once

#include "submission/bundle.h"

/* The path of the needless outer folders: "" or "hw3/". In an archive one is expected; on the disk
 * a lone folder is more likely the first student's. */
char *find_outer_folder(const Files *listing, bool is_archive);

/* Beneath a lone folder, find_outer_folder tells several students' programs from one student's
 * modules by the sources that have been read. `room` starts at MAX_SAMPLED_BYTES. */
#define MAX_SAMPLED_BYTES (2 * MIB)
bool is_worth_sampling(const File *file, int64_t *room);
bool has_lone_folder(const Files *listing);

/* Whether a name at the top of a class is no submission: a report, or a download under way. A
 * folder, or a name that a course system gave, `may_be_work` whatever it ends in. */
bool is_skipped_name(const char *name, bool may_be_work);
