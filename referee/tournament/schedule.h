/* Every game of a tournament that is known so far; and after them, for grades, each position of
 * the exam for each entry. */
#pragma once

#include "tournament/ledger.h"
#include "tournament/stages.h"

/* A round robin is in an order that keeps the standings balanced at any point. Drawn stages are in
 * the order of their pairs, each with its games together. The ledger tells which ties need more. */
Schedule schedule_make(const Tournament *tournament, const Stages *stages, const Ledger *ledger);
void schedule_free(Schedule *schedule);

/* How many will have been drawn in the end; 0 for a format that draws none. */
int schedule_stage_count(const Tournament *tournament, const Stages *stages);
/* Of the stages that are yet to be drawn. */
size_t schedule_games_to_come(const Tournament *tournament, const Stages *stages);
/* With those, and without the exam. */
size_t schedule_game_count(const Tournament *tournament, const Stages *stages,
                           const Schedule *schedule);
