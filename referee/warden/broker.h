/* Judges the system calls that the filter cannot: those whose target is a path, an address or a
 * process. */
#pragma once

#include "warden/caller.h"

/* Once, before the first answer. */
void broker_prepare(int questions);
/* Takes one call that is waiting on the filter's `questions` descriptor. False when it has gone. */
bool broker_take(int questions, Caller *caller);
/* The program can hold this up. */
void broker_answer(const Caller *caller, Job *job);
