/* Tells a stack overflow from any other segmentation fault, by tracing the program. That would slow
 * every pause, so it is for a second run of one that has crashed. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Follows all its threads and children from now on. Where tracing is forbidden, nothing happens. */
void stack_watch_begin(pid_t program);
/* Lets a thread go on, which waiting has shown to be stopped for us. True if its stack ran out. */
bool stack_watch_resume(pid_t thread);
