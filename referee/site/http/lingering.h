/* Connections that were refused before their body had come. libmicrohttpd closes such a socket at
 * once, the next bytes then draw a reset, and a client that is still sending never reads the reply.
 * So we keep the socket open, and discard what comes until the client has done. */
#pragma once

#include "site/http/deadlines.h"

typedef struct {
    int epoll;           /* readable when lingering_run has work */
    Deadlines deadlines; /* one for each socket; lingering_run is due with the first */
    size_t count, most;
} Lingering;

/* False, with errno set, on failure. Call lingering_close whether it fails or not. */
bool lingering_open(Lingering *lingering, size_t most);
void lingering_close(Lingering *lingering);

/* Keeps a copy of the socket, if need be in place of the one that has been slowest. */
void lingering_add(Lingering *lingering, int socket);
void lingering_run(Lingering *lingering);
