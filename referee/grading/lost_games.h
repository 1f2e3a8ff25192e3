/* The games that entries lost by the rules, whose deciding moves their feedback names. */
#pragma once

#include "grading/grades.h"
#include "run/folder_analysis.h"

static inline bool is_lost_by_rules(const Grade *grade, PlayedGame game)
{
    return game.result->reason == REASON_RULES &&
           game.result->winner == other_player(pairing_seat(game.pairing, grade->place));
}

/* Each entry's first, then each one's second, and so on: a short time is shared fairly. Free
 * `items`. */
PlayedGames lost_games_list(const Grades *grades);
/* It waits. Call solutions_free whether it fails or not. */
bool lost_games_solve(const Folder *folder, const PlayedGames *games,
                      const AnalysisRequest *request, Solutions *solutions, Error *error);
