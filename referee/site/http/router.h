/* Finds the route that a request names, and has it answered. */
#pragma once

#include "site/http/service.h"

/* `summary_members` are as for summary_view_write, and are copied. */
void router_open(Service *service, const char *summary_members);
/* Replies to every exchange that is waiting. */
void router_close(Service *service);

/* Finds the route by the headers alone, and replies if the request may go no further. `prefix` is
 * that of the public address, or NULL. */
void router_screen(Service *service, const char *prefix, Exchange *exchange, const char *method,
                   const char *path);
/* The rest of an exchange's life, as in ListenerEvents. */
void router_take_body(Service *service, Exchange *exchange, const char *bytes, size_t length);
void router_answer(Service *service, Exchange *exchange);
void router_forget(Service *service, Exchange *exchange);
