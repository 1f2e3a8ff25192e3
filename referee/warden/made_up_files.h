/* Files that ordinary programs read, and whose real contents tell of the machine and its people. A
 * confined program gets versions that tell only of itself. */
#pragma once

#include "warden/job.h"

/* A descriptor for reading the one that stands for `path`. -1 if there is none. */
int made_up_file_open(const Job *job, const char *path);
