/* One entry's way from its stored files to a program, apart from running the commands. These
 * functions block, and touch nothing but the build and its folder. */
#pragma once

#include "builder/invocation.h"
#include "match/process_exit.h"
#include "submission/bundle.h"

typedef enum {
    BUILD_NEW,
    BUILD_HAS_COMMAND, /* run `program`, fill in `outcome`, and advance again */
    BUILD_DONE,        /* `program` is the entry's, and may be broken */
    BUILD_HOST_FAILED,
} BuildState;

typedef struct {
    ProcessExit process_exit;
    bool timed_out;
    Text output; /* its start */
} StepOutcome;

/* Start with all zeros but the first three. */
typedef struct {
    const BuildContext *context;
    const Entry *entry;
    Nanos time_limit;

    BuildState state;
    Program program;
    StepOutcome outcome;
    Error error;

    char *work;
    Recipe recipe;
    const char *made_from; /* the language of its sources, once make has run */
    char *first_error;     /* set while the main source is tried alone */
    int retries;
} Build;

void build_advance(Build *build);
void build_free(Build *build);
