/* The rules, for a browser that knows none. It sends {"moves":[...]} from the initial position. */
#pragma once

#include "site/http/service.h"

/* Returns the request's JSON, or replies with the error and returns NULL. */
cJSON *position_read(const Service *service, Exchange *exchange, History *history);

/* Replies with a Position, as web/live/choosers.js declares it. */
void position_answer(Service *service, Exchange *exchange);
