/* Whether this machine can give programs what they are allowed, and what to do if it cannot. */
#pragma once

#include "base/memory.h"
#include "base/units.h"

/* Address space beyond the memory allowance. Java, Node, Go and SBCL reserve far more than they
 * use. */
#define RUNTIME_RESERVES (16 * GIB)

typedef enum {
    RESOURCE_DISK,
    RESOURCE_TASKS, /* processes and threads */
    RESOURCE_MEMORY,
    RESOURCE_ADDRESS_SPACE,
    RESOURCE_OPEN_FILES,
    RESOURCE_STACK,
    RESOURCE_CPU_TIME, /* over a process's life */
    RESOURCE_CORE,     /* the percentage of one that is free */
    RESOURCE_COUNT,
} Resource;

/* As in "out of disk space". */
const char *resource_name(Resource resource);

typedef struct {
    int64_t amounts[RESOURCE_COUNT]; /* 0 for what is not asked for */
    const char *folder;              /* a build's own, or NULL */
    int core;                        /* or ANY_CORE */
} Demand;

/* All that the two engines of a game, or one build, may take. `memory` is the setting. */
Demand demand_of_game(int64_t memory, int core);
Demand demand_of_build(int64_t memory, const char *folder);

/* Whether limits and free space could be too low for that many at once. It only reads figures, so
 * it is quick, and may well say yes of a host that has enough. */
bool shortage_is_possible(const Demand *demand, int at_once);
/* The same, and `lack` names the limit. */
bool shortage_is_in_figures(const Demand *demand, int at_once, Error *lack);
/* Takes the demand for a moment, so call it when nothing else of ours runs. `lack` names the limit
 * that is too low, and how to raise it. */
bool shortage_is_found(const Demand *demand, Error *lack);
/* Adds such a sentence for each resource that a game would be short of. */
void shortages_list(int64_t memory, Strings *lacks);
