/* What the parts of the server share. */
#pragma once

#include "site/http/cpu_share.h"
#include "site/http/exchange.h"
#include "site/http/server.h"
#include "site/private/private_view.h"
#include "site/site.h"

typedef struct Tables Tables;
typedef struct Analyses Analyses;
typedef struct Play Play;
typedef struct Live Live;
typedef struct RulesQueue RulesQueue;
typedef struct Arrivals Arrivals;
typedef struct Handout Handout;

typedef struct {
    uv_loop_t *loop;
    ServerSource source;
    Site *site;           /* replaced when the entries change: hold it to keep it */
    CpuShare engine_time; /* for browser games and analysis together */
    LiveGames live_games;
    size_t connection_limit;
    size_t largest_small_body; /* in bytes */
    Strings builtins;          /* that a person may play */
    Error rules_failure;       /* the last that the instructor was told of */

    /* What routes keep between requests. */
    Tables *tables;
    Analyses *analyses;
    Play *play;
    Live *live;
    RulesQueue *rules_queue; /* NULL for a game in C */
    Arrivals *arrivals;      /* these two are NULL without --submit */
    Handout *handout;
} Service;

/* The list lasts until the loop next runs. */
static inline const LiveGames *service_live_games(Service *service)
{
    service->live_games.count = 0;
    service->source.list_live_games(service->source.owner, &service->live_games);
    return &service->live_games;
}

/* For a request on a student's route. It lasts until the loop next runs. */
static inline PrivateView service_private_view(const Service *service, const Exchange *exchange)
{
    return private_view_make(service->source.hand_in, exchange->link, service->source.folder,
                             service->site);
}

static inline bool service_is_playing(Service *service)
{
    return service_live_games(service)->count > 0;
}
