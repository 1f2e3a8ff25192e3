/* One entry's way from its stored files to a program, apart from running anything. Its candidates
 * are built and started in turn, until one answers. These functions block, and touch nothing but
 * the build and its folder. */
#pragma once

#include "builder/choice.h"
#include "builder/step_outcome.h"
#include "builder/work_folder.h"
#include "player/doubt.h"

typedef enum {
    BUILD_NEW,
    BUILD_CHOOSING,      /* only within build_advance */
    BUILD_HAS_COMMAND,   /* run `program`, fill in `outcome`, and advance again */
    BUILD_HAS_TRIAL,     /* start `program`, put any fault in `trial`, and advance again */
    BUILD_NEEDS_SAMPLES, /* advance again once the samples of `languages` have passed */
    BUILD_NEEDS_QUIET,   /* the host may have spoiled it: advance again when no other runs */
    BUILD_DONE,          /* `program` is the entry's, and may be broken */
    BUILD_HOST_FAILED,
} BuildState;

/* Start with all zeros after the first six. */
typedef struct {
    const BuildContext *context;
    const Entry *entry;
    Nanos time_limit;
    int at_once;            /* how many builds may run side by side */
    const Language *sample; /* for a sample's entry. Any fault of a sample is the host's failure */
    bool is_fresh;          /* it is not from the cache; set it to pass the cache over */

    BuildState state;
    Program program;
    StepOutcome outcome;
    Fault trial;
    Doubt doubt; /* about the last failure */
    Tries tries;
    bool is_trial_brief;   /* it fails as soon as it waits for more input */
    LanguageSet languages; /* that its program, or a candidate's failure, rests on */
    Error error;

    WorkFolder work;
    Candidates candidates;
    Candidate *in_hand;
    Recipe recipe;     /* of the one in hand */
    Strings links;     /* to its neighbours */
    char *first_error; /* set while its main source is tried alone */
    Recipe project;    /* whose own build has run */
    ToolSet tools_tried;
    Error lacking_tool;
    bool is_chosen, is_kept, is_finished;
    bool may_yet_build; /* a failure was perhaps the host's, so it is not kept */
    bool has_failed_alone;
} Build;

void build_advance(Build *build);
void build_free(Build *build);
