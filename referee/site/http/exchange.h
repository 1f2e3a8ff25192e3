/* One request and its reply. The reply may come at once, or after the request has waited. */
#pragma once

#include <microhttpd.h>

#include "base/text.h"
#include "base/units.h"
#include "rules_file/answers.h"
#include "uploads/receiver.h"

typedef struct Route Route;

/* libmicrohttpd's name for it depends on the release. */
enum { HTTP_TOO_LARGE = 413 };

typedef struct {
    void (*on_resumed)(void *owner);
    void *owner;
    struct MHD_Connection *connection;
    Nanos arrived;
    const Route *route;
    char *rest;          /* of the path, after the route's own part */
    int variant;         /* from the route's row */
    HeldFacts positions; /* what a rules file has said of the request's line of play */
    Text body;           /* a small one */
    Upload *upload;      /* takes a large one instead, until its receipt */
    bool is_private;     /* so that no cache keeps the reply */
    size_t link;         /* on a student's route: their place among the links */

    bool is_waiting;
    unsigned status;
    struct MHD_Response *response; /* until libmicrohttpd takes it */
    const char *error_json;        /* the body of that response, if it is an error */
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
/* As the headers state it; -1 for a body that comes in chunks. */
int64_t exchange_body_size(const Exchange *exchange);
/* Leaves `count` alone if the argument is absent. False after replying to a bad one. */
bool exchange_read_count(Exchange *exchange, const char *name, int64_t *count);
int exchange_socket(const Exchange *exchange);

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
void reply_json_as(Exchange *exchange, unsigned status, Text *json);
/* As a file for a browser to save. */
void reply_attachment(Exchange *exchange, const char *file_name, struct MHD_Response *response);
/* The message is public: no path and no real name belongs in it. */
void reply_error(Exchange *exchange, unsigned status, const char *format, ...) PRINTF_LIKE(3);
/* After an error that says to try again: in place of the usual wait. */
void reply_retry_after(Exchange *exchange, int seconds);
void reply_closing(Exchange *exchange);
void reply_abandoned(Exchange *exchange);
