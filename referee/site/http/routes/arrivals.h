/* Uploads on their way from a request to the receiver, and their receipts on the way back. */
#pragma once

#include "site/http/service.h"

Arrivals *arrivals_open(void);
/* Turns away every upload that has no receipt yet. */
void arrivals_close(Arrivals *arrivals);

/* At the headers, and for each part of the body. Either may refuse the upload. */
void arrivals_begin(Service *service, Exchange *exchange);
void arrivals_add(Service *service, Exchange *exchange, const char *bytes, size_t length);
/* For an exchange that ends while it has an upload. */
void arrivals_abandon(Arrivals *arrivals, Exchange *exchange);

/* POST /api/me/versions */
void arrivals_answer_upload(Service *service, Exchange *exchange);
/* POST /me/again/N */
void arrivals_answer_again(Service *service, Exchange *exchange);
