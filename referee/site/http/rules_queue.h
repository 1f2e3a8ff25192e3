/* A request with a line of play waits here until a rules file has said all that its route needs.
 * So no route holds up the loop by calling the Game's functions for the positions on that line. */
#pragma once

#include "site/http/service.h"

/* NULL for a game in C. The start must be known. */
RulesQueue *rules_queue_open(Service *service);
void rules_queue_close(RulesQueue *rules);

/* Has the exchange's route answer, now or later. */
void rules_queue_pass(RulesQueue *rules, Exchange *exchange);

/* The failure may quote the file, so only the instructor is told of it. */
void reply_rules_failed(Service *service, Exchange *exchange, const Error *failure);
