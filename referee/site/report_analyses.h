/* Analyses as many of a tournament's games as a time budget allows, the leaders' games first. */
#pragma once

#include "analysis/analysis.h"
#include "site/views.h"

/* All zeros is an empty one. */
typedef struct {
    LIST_OF(Analysis) analyses;
    Index by_id;
    size_t games;  /* that have a move to analyse */
    size_t solved; /* in full */
} ReportAnalyses;

/* After a failure, it has what was found before it. */
bool report_analyses_run(ReportAnalyses *report, const Snapshot *snapshot, Nanos budget,
                         Error *error);
/* NULL for a game that was not reached. */
const Analysis *report_analyses_find(const ReportAnalyses *report, GameId id);
void report_analyses_free(ReportAnalyses *report);
