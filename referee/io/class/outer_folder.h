/* Where the submissions start in a class's listing. */
#pragma once

#include "io/class/bundle.h"

/* The path of the needless outer folders: "" or "hw3/". In an archive one is expected; on the disk
 * a lone folder is more likely the first student's. */
char *find_outer_folder(const Files *listing, bool is_archive);

/* "hw3/" when that is all there is at the top, or NULL. With some sources beneath it read,
 * find_outer_folder can tell several students' programs from one student's modules. */
char *find_lone_folder(const Files *listing);

/* Whether a name at the top of a class is no submission: a report, or a download under way. */
bool is_passed_over(const char *name, bool is_folder);
