/* One sorted list of files laid over another. */
#pragma once

#include "submission/bundle.h"

/* Takes over each of `more` whose path is free, and frees the rest. The list stays sorted. */
void files_add_where_free(Files *files, Files *more);

/* Takes the course's files over. They win over the student's, and go where the student's project
 * starts, whatever folders it was handed in with. `course_paths` gets their paths there. */
void files_lay_over(Files *own, Files *course, Strings *course_paths);
