/* Finds the route that a request names, and has it answered. */
#pragma once

#include "site/http/service.h"

void router_open(Service *service);
/* Replies to every exchange that is waiting. */
void router_close(Service *service);

/* `prefix` is that of the public address, or NULL. */
void router_answer(Service *service, const char *prefix, Exchange *exchange, const char *method,
                   const char *path);
