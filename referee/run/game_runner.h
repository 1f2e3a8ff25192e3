/* Plays one game at a time on one core: carries out what the Match asks, with two Players. */
#pragma once

#include "player/player.h"
#include "run/built_entries.h"

typedef struct Table Table;

enum { KEPT_ENGINES = 8 }; /* at one table, under --reuse */

typedef struct {
    GameId id;
    int attempt;
    Contender *contenders[2];
    GameIdentity identity; /* its strings must last until the game ends */
} Assignment;

/* `trouble` is NULL unless we or the host spoiled the game. May start the table's next game. */
typedef void (*TableHandler)(void *owner, Table *table, const char *trouble);

Table *table_open(uv_loop_t *loop, const Settings *settings, int core, TableHandler on_done,
                  void *owner);
void table_close(Table *table);

void table_play(Table *table, const Assignment *assignment, const Line *opening);
/* Ends the game with no result, and no call of the handler. */
void table_abandon(Table *table);
bool table_is_busy(const Table *table);

/* Of the game that is on, or has just ended. */
const Assignment *table_assignment(const Table *table);
const Match *table_match(const Table *table);
/* After a game that was not spoiled. */
const Text *table_log(Table *table, int seat);
