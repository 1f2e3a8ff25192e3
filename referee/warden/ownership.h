/* With no Landlock a program cannot write root's files, so while it runs it owns those it needs. */
#pragma once

#include "warden/job.h"

/* Its pipes, its scratch folder, and a build's own folder. False, with errno set. */
bool ownership_give(uid_t user, const Job *job, const int stdio[3]);
/* Of a build's folder, once its processes are gone. untrusted_tree_reclaim does the rest. */
void ownership_take_back(uid_t user, const Job *job);
