/* The parts of the assignment that take a look at the machine. */
#pragma once

#include "base/memory.h"

typedef struct {
    Strings languages;    /* whose tools are there: "Python" */
    Strings course_files; /* their paths */
} HostFacts;

/* It blocks, so it is for a worker thread. `course_folder` is the stored copy of --with, or NULL.
 */
HostFacts host_facts_find(const char *course_folder);
void host_facts_free(HostFacts *facts);
