/* A worker on a loop of its own, for those who wait for the reply. */
#pragma once

#include "rules/game.h"

typedef struct WaitedWorker WaitedWorker;

WaitedWorker *waited_worker_open(Error *error);
void waited_worker_close(WaitedWorker *waited);
/* An AskRules, whose context is a WaitedWorker. */
char *waited_worker_ask(void *context, const Game *game, const Text *question, Error *error);
