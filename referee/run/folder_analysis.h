/* Solves games of a tournament on all cores, and waits. What the folder has kept is not solved
 * again, and what is found is kept there. analysis/lesson.h puts the result into words. */
#pragma once

#include <uv.h>

#include "analysis/solve_order.h"
#include "store/folder.h"

typedef struct {
    Nanos budget; /* for all the games; deciding moves come first. Running out is no failure */
    bool only_deciding; /* solve each game only as far back as analysis_lesson needs */

    /* All the rest may be NULL. */
    uv_loop_t *loop; /* to run while we wait, for a progress bar. It must run on afterwards */
    void (*progress)(void *context, SolveCounts counts); /* a few times a second, and at the end */
    void *context;
    const Notifier *notifier; /* is told if the folder cannot keep what was found */
} AnalysisRequest;

/* The time for a class, unless the user names one. */
Nanos analysis_preset_budget(const Game *game);

/* Makes an analysis for each game, even when it fails: free them. A signal that event_loop.h has
 * caught stops it, with STATUS_INTERRUPTED. */
bool folder_analyse(const Folder *folder, const GameToSolve *games, Analysis *analyses,
                    size_t count, const AnalysisRequest *request, Error *error);

/* The same for more games than memory would hold: pass the solutions to analysis_make, and free
 * them.
 */
bool folder_solve(const Folder *folder, GameSource games, const AnalysisRequest *request,
                  Solutions *solutions, Error *error);
