/* Finds the route that a request names, and has it answered. */
#pragma once

#include "site/http/service.h"

/* `summary_members` are as for summary_view_write, and are copied. */
void router_open(Service *service, const char *summary_members);
/* Replies to every exchange that is waiting. */
void router_close(Service *service);

/* `prefix` is that of the public address, or NULL. */
void router_answer(Service *service, const char *prefix, Exchange *exchange, const char *method,
                   const char *path);
