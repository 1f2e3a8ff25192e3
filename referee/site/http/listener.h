/* libmicrohttpd on our loop: connections, their limits, and the share of the loop that they get. */
#pragma once

#include <uv.h>

#include "site/http/exchange.h"

typedef struct Listener Listener;

typedef struct {
    void *owner;
    /* Sees the headers before any body is read, and replies if it refuses the request. */
    void (*screen)(void *owner, Exchange *exchange, const char *method, const char *path);
    /* Takes a part of the body. To refuse the rest it replies with an error, now or after a wait.
     */
    void (*take_body)(void *owner, Exchange *exchange, const char *bytes, size_t length);
    /* Replies to a whole request, or has the exchange wait. */
    void (*answer)(void *owner, Exchange *exchange);
    /* The exchange is about to be freed, whether it was answered or not. */
    void (*forget)(void *owner, Exchange *exchange);
    /* While it is, the listener keeps to its share of a core. */
    bool (*is_playing)(void *owner);
} ListenerEvents;

/* Takes the socket over, unless it fails. */
Listener *listener_open(uv_loop_t *loop, int socket, const ListenerEvents *events, Error *error);
/* No exchange may still be waiting. The loop must run on, to free the listener. */
void listener_close(Listener *listener);

size_t listener_connection_limit(const Listener *listener);
