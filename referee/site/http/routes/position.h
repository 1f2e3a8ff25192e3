/* The rules, for a browser that knows none. It sends {"moves":[...]} from the initial position. */
#pragma once

#include "site/http/service.h"

/* Returns the request's JSON, or replies with the error and returns NULL. */
cJSON *position_read(const Service *service, Exchange *exchange, History *history);

/* Replies with the states, the winner, the legal moves, and why each other move is not. */
void position_answer(Service *service, Exchange *exchange);
