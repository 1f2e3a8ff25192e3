/* The two streams of server-sent events: the public one, with each new record, and the site's own
 * pulse, with the boards now in play. Both are sent in batches. */
#pragma once

#include "site/http/service.h"

Live *live_open(Service *service);
/* Ends the streams. The loop must run on, to free it. */
void live_close(Live *live);

void live_answer_events(Service *service, Exchange *exchange);
void live_answer_pulse(Service *service, Exchange *exchange);

void live_add_record(Live *live, const char *record, size_t length);
/* Something that the pulse shows has changed. */
void live_notice(Live *live);
