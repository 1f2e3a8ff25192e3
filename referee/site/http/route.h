/* A row of the table in router.c. */
#pragma once

#include "site/http/service.h"

typedef enum { GET, POST } Method;

/* A student's route needs the token of their link. */
typedef enum { PUBLIC, STUDENT } Access;

/* A small body is kept in memory, and has room for the game's longest line of play. An upload goes
 * to the disk as it comes, up to MAX_UPLOAD_BYTES. */
typedef enum { SMALL, UPLOAD } BodyLimit;

/* Where a request has a line of play, whose positions its answer needs. */
typedef enum { NO_LINE, LINE_IN_BODY, LINE_IN_LOG } LinePlace;

struct Route {
    Method method;
    const char *path; /* one that ends with a slash is followed by an id or a name */
    Access access;
    BodyLimit body;
    void (*answer)(Service *service, Exchange *exchange);
    int variant;
    LinePlace line;
};
