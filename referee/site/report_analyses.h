/* Solves a report's games, the leaders' first. */
#pragma once

#include "run/folder_analysis.h"
#include "site/views.h"

/* How many of the games have a move to solve. */
size_t report_analyses_count(const Snapshot *snapshot);

/* After a failure, `solutions` has what was found before it. */
bool report_analyses_run(const Folder *folder, const Snapshot *snapshot,
                         const AnalysisRequest *request, Solutions *solutions, Error *error);
