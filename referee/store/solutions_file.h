/* The solutions that a tournament's folder keeps, so that no position is solved twice.
 *
 * Any number of processes may read the file and add to it, with no lock. Each line stands alone,
 * and a line that is lost or damaged only costs the time to solve its position again. */
#pragma once

#include <sys/types.h>

#include "analysis/solutions.h"
#include "base/line_splitter.h"

typedef struct {
    Solutions solutions;
    char *path;
    ino_t inode; /* of the file that `lines` has come from */
    LineSplitter lines;
    Text unsaved;
    bool has_failed; /* to save something, for this reason: */
    Error failure;
} SolutionsFile;

/* Reads nothing yet. */
SolutionsFile solutions_file_open(const char *folder);
void solutions_file_close(SolutionsFile *file);

/* Takes in the lines that are new since the last time. A file that cannot be read has none. */
void solutions_file_read(SolutionsFile *file);
/* It is among the `solutions` at once, and in the file after the next save. */
void solutions_file_add(SolutionsFile *file, PositionKey key, const Solution *solution);
void solutions_file_save(SolutionsFile *file);
