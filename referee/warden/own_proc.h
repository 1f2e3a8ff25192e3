/* Lets each process of a program read its own folder in /proc. Landlock's rules are fixed before
 * the program starts, so they can name only the first process's. */
#pragma once

#include "warden/caller.h"

/* Answers a call that opens a file for reading. Any other path is left to Landlock. */
int own_proc_open(const Caller *caller, uint64_t path_address, int flags);
