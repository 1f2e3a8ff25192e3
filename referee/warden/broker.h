/* Judges the system calls that the filter cannot: those whose target is a path or a process. */
#pragma once

#include "warden/job.h"

/* Answers one call that is waiting on the filter's `questions` descriptor. */
void broker_answer(int questions, Job *job);
