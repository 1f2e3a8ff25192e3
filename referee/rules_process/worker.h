/* One Python process that runs a rules file, confined, and answers one question at a time. It
 * starts at the first question, and again after a failure. */
#pragma once

#include <uv.h>

#include "rules/game.h"

typedef struct RulesWorker RulesWorker;

/* With a reply as in wire.h, which lasts until the next question; or NULL, and why. Never called
 * from within a worker_ function, or after worker_close. It may call any of them. */
typedef void (*ReplyHandler)(void *owner, char *reply, const Error *failure);

/* `core` is as in Launch. */
RulesWorker *worker_open(uv_loop_t *loop, int core, ReplyHandler on_reply, void *owner);
/* At any time. The loop must run on, to free the worker. */
void worker_close(RulesWorker *worker);
/* Always about the same game. */
void worker_ask(RulesWorker *worker, const Game *game, const Text *question);
