/* Which of the kernel's mechanisms a warden confines with. The referee tries them, and then tells
 * every warden the same. */
#pragma once

#include <stdbool.h>

#include "match/process_exit.h"

typedef enum {
    NO_MECHANISM,
    USES_LANDLOCK,
    USES_FILTER,
    USES_QUESTIONS, /* the filter puts single calls to the warden */
    USES_OWN_USER,
    MECHANISM_COUNT,
} Mechanism;

typedef struct {
    int level[MECHANISM_COUNT]; /* 0 for off, else 1, or Landlock's version */
} Mechanisms;

/* The steps of a launch that fail when the kernel rejects a mechanism. */
#define STEP_OF_LANDLOCK "confining files with Landlock"
#define STEP_OF_FILTER "installing the system-call filter"
#define STEP_OF_OWN_USER "giving up root's powers"

/* All that the kernel says it has. */
Mechanisms mechanisms_claimed(void);
/* The one that a launch failed on. NO_MECHANISM for any other failure, such as a shortage. */
Mechanism mechanisms_find_rejected(const Mechanisms *mechanisms, const ProcessExit *failure);
void mechanisms_step_down(Mechanisms *mechanisms, Mechanism which);

/* With no Landlock, all that keeps a program from a file is that it is another user. */
static inline bool mechanisms_rely_on_modes(const Mechanisms *mechanisms)
{
    return !mechanisms->level[USES_LANDLOCK] && mechanisms->level[USES_OWN_USER];
}

/* Whether Landlock's rules alone say what is read, because no opening can be put to the warden. */
static inline bool mechanisms_rely_on_rules(const Mechanisms *mechanisms)
{
    return mechanisms->level[USES_LANDLOCK] && !mechanisms->level[USES_QUESTIONS];
}

static inline bool mechanisms_can_confine(const Mechanisms *mechanisms)
{
    return mechanisms->level[USES_LANDLOCK] || mechanisms->level[USES_OWN_USER];
}
