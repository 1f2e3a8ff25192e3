/* Finds the route that a request names, and has it answered. */
#pragma once

#include "site/http/routes/analyses.h"
#include "site/http/routes/live.h"
#include "site/http/routes/play_move.h"
#include "site/http/routes/tables.h"

typedef struct {
    Service *service;
    const char *prefix; /* of the public address, or NULL */
    Tables *tables;
    Analyses *analyses;
    PlayMove *play_move;
    Live *live;
} Router;

Router router_open(Service *service, const char *prefix);
/* Replies to every exchange that is waiting. */
void router_close(Router *router);
void router_answer(Router *router, Exchange *exchange, const char *method, const char *path);
