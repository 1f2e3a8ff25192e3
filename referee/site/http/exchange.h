/* One request and its reply. The reply may come at once, or after the request has waited. */
#pragma once

#include <microhttpd.h>

#include "base/text.h"
#include "base/units.h"
#include "rules_file/answers.h"

typedef struct Route Route;

typedef struct {
    void (*on_resumed)(void *owner);
    void *owner;
    struct MHD_Connection *connection;
    Nanos arrived;
    const Route *route;
    char *rest;          /* of the path, after the route's own part */
    int variant;         /* from the route's row */
    HeldFacts positions; /* what a rules file has said of the request's line of play */
    Text upload;
    size_t upload_size; /* as sent, which may be more than was kept */

    bool is_waiting;
    unsigned status;
    struct MHD_Response *response; /* until libmicrohttpd takes it */
} Exchange;

/* JSON that many replies can share. */
typedef struct {
    int holders;
    size_t length;
    char data[];
} Body;

/* Takes the text over. The caller holds the body. */
Body *body_make(Text *text);
void body_release(Body *body);

/* NULL when the request has none. */
const char *exchange_header(const Exchange *exchange, const char *name);
const char *exchange_argument(const Exchange *exchange, const char *name);

/* Sets the connection aside, unless it is already. The exchange lasts at least until it is resumed,
 * as a reply does. */
void exchange_wait(Exchange *exchange);
void exchange_resume(Exchange *exchange);
/* libmicrohttpd does not watch a connection that waits, so we have to look. */
bool exchange_is_abandoned(const Exchange *exchange);

/* Takes the response over. More headers may be added to it until the loop next runs. */
void reply_with(Exchange *exchange, unsigned status, const char *type,
                struct MHD_Response *response);
void reply_body(Exchange *exchange, Body *body);
/* Takes the text over. */
void reply_json(Exchange *exchange, Text *json);
/* The message is public: no path and no real name belongs in it. */
void reply_error(Exchange *exchange, unsigned status, const char *format, ...) PRINTF_LIKE(3);
void reply_closing(Exchange *exchange);
void reply_abandoned(Exchange *exchange);
