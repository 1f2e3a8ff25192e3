/* Lets each process of a program read what /proc tells of that process. The same folder also tells
 * of the machine, such as its mounts and everyone's connections, so no rule opens it as a whole. */
#pragma once

#include "base/memory.h"
#include "warden/caller.h"

/* A descriptor for reading `path`, which is absolute. -1 if it is not the caller's to be served. */
int own_proc_open(const Caller *caller, const Job *job, const char *path, int flags);

typedef LIST_OF(int) HeldFiles;

/* Where no call can be put to the warden, Landlock's rules name those files. They are fixed before
 * the program starts, so they serve only its first process, which calls this before exec. */
bool own_proc_grant(int ruleset, int version);
/* Keeps the files open, or the kernel could forget them, and their rules with them. */
void own_proc_hold(pid_t process, HeldFiles *held);
void own_proc_release(HeldFiles *held);
