/* With no Landlock a program has no power over root's files, so it is lent those that it writes. */
#pragma once

#include "warden/job.h"

/* Its pipes, its scratch folder, and a build's own folder. False, with errno set. */
bool loan_begin(uid_t user, const Job *job, const int stdio[3]);
/* Takes a build's folder back, once its processes are gone. untrusted_tree_reclaim does the rest.
 */
void loan_end(uid_t user, const Job *job);
