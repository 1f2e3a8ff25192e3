/* A row of the table in router.c. */
#pragma once

#include "site/http/service.h"

typedef enum { GET, POST } Method;

/* Where a request has a line of play, whose positions its answer needs. */
typedef enum { NO_LINE, LINE_IN_BODY, LINE_IN_LOG } LinePlace;

struct Route {
    Method method;
    const char *path; /* one that ends with a slash is followed by a game's id */
    void (*answer)(Service *service, Exchange *exchange);
    int variant;
    LinePlace line;
};
