/* The seccomp filter: which system calls a confined program may make. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

typedef struct {
    bool is_on;
    bool can_ask; /* whether a call can be put to the warden, to be judged there */
    bool files_are_guarded_by_modes; /* the program is another user, and has no powers */
    bool truncation_is_guarded;      /* by Landlock, or by modes */
    bool signals_are_guarded;        /* by Landlock, or by a user id of the program's own */
    /* The filter is already on while a child is being set up. A call that only the setting up may
     * make passes this secret as its sixth argument; exec leaves no trace of it. */
    uint64_t key;
} FilterOptions;

/* False, with errno set. */
bool syscall_filter_compile(FilterOptions options, Text *steps);
/* Filters the calling thread and all that it starts. `questions` becomes the descriptor on which
 * calls are put to the warden, or -1 if they cannot be. False, with errno set. */
bool syscall_filter_install(const Text *steps, bool can_ask, int *questions);
