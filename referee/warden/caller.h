/* The thread whose system call is waiting for the warden's answer. */
#pragma once

#include <linux/seccomp.h>

#include "warden/job.h"

/* An answer is an errno, 0 for a call that we have made on the program's behalf, or one of these.
 */
enum { GO_AHEAD = -1, ALREADY_ANSWERED = -2 };

typedef struct {
    int questions;
    uint64_t question;
    pid_t thread;
    int call;
    __u64 arguments[6];
} Caller;

/* A file as a system call names it. With no `path`, `base` is the file itself. */
typedef struct {
    int base;
    const char *path;
    bool follows_link;
} Target;

/* As pread does. It may stop short where the caller's memory ends. */
ssize_t caller_read(const Caller *caller, uint64_t address, void *bytes, size_t length);
/* The path at `address`, after that of the folder `base` if it is relative. NULL if it cannot be
 * read, or is longer than any that the warden serves. */
char *caller_read_short_path(const Caller *caller, int base, uint64_t address);
/* An O_PATH descriptor, or -1 with errno set. We then check and use the one file that we hold open,
 * so that the program cannot swap it between. */
int caller_open_if_writable(const Caller *caller, const Job *job, Target target);

/* Its descriptor `number` becomes a copy of ours. Of `flags`, O_CLOEXEC counts. False, with errno
 * set. */
bool caller_replace_descriptor(const Caller *caller, int number, int descriptor, int flags);
/* Its call returns a copy of our descriptor. Returns an answer. */
int caller_return_descriptor(const Caller *caller, int descriptor, int flags);
void caller_answer(const Caller *caller, int answer);
