#include "site/http/routes/analyses.h"

#include <stdlib.h>

#include "os/now.h"
#include "run/solver_client.h"
#include "site/http/queue.h"
#include "site/http/routes/games.h"
#include "site/http/rules_queue.h"
#include "site/records.h"

enum { KEPT_GAMES = 500, MOST_WAITING = 32, BUDGET_SECONDS = 5 };

typedef struct {
    GameId id;
    int attempt;
    Body *body;
    bool was_hurried; /* it shared the cores with play, and some moves were left unsolved */
} Solved;

struct Analyses {
    Service *service;
    Queue *queue; /* NULL once closed */
    Solved solved[KEPT_GAMES];
    size_t oldest;
    SolutionsFile store;

    SolverClient *client; /* NULL between jobs */
    Exchange *exchange;
    ReplayedGame replay;
    GameToSolve game;
    Nanos begun;
};

static bool answer_at_once(void *owner, Exchange *exchange)
{
    Analyses *analyses = owner;
    const Result *result = games_find(analyses->service, exchange);
    if (!result)
        return true;
    bool is_playing = service_is_playing(analyses->service);
    for (const Solved *game = analyses->solved; game < analyses->solved + KEPT_GAMES; game++) {
        if (game->id == result->id && game->attempt == result->attempt &&
            (is_playing || !game->was_hurried)) {
            reply_body(exchange, game->body);
            return true;
        }
    }
    return false;
}

static void keep_and_reply(Analyses *analyses)
{
    Text json = {0};
    Analysis analysis = analysis_make(&analyses->game.history, &analyses->store.solutions);
    game_view_write(&analyses->replay, &analysis, WITH_PICTURES, &json);
    Solved *place = &analyses->solved[analyses->oldest];
    analyses->oldest = (analyses->oldest + 1) % KEPT_GAMES;
    body_release(place->body);
    *place =
        (Solved){analyses->replay.id, analyses->replay.attempt, body_make(&json),
                 analysis_unknown_count(&analysis) > 0 && service_is_playing(analyses->service)};
    analysis_free(&analysis);
    reply_body(analyses->exchange, place->body);
}

static void on_done(void *context, const Error *failure)
{
    Analyses *analyses = context;
    if (analyses->queue && failure && failure->status == STATUS_USAGE)
        reply_rules_failed(analyses->service, analyses->exchange, failure);
    else if (analyses->queue && failure)
        reply_error(analyses->exchange, MHD_HTTP_INTERNAL_SERVER_ERROR,
                    "The solver failed. `referee replay --analyze` says why.");
    else if (analyses->queue)
        keep_and_reply(analyses);
    analyses->client = NULL;
    replayed_game_free(&analyses->replay);
    if (analyses->queue)
        queue_finish(analyses->queue, monotonic_now() - analyses->begun);
    else
        free(analyses);
}

static void start(void *owner, Exchange *exchange)
{
    Analyses *analyses = owner;
    if (!games_read(analyses->service, exchange, &analyses->replay)) {
        queue_finish(analyses->queue, 0);
        return;
    }
    analyses->exchange = exchange;
    analyses->begun = monotonic_now();
    analyses->game = replayed_game_to_solve(&analyses->replay);
    SolverJob job = {
        .goal = {.games = game_source_of(&analyses->game, 1), .budget = BUDGET_SECONDS * SECOND},
        .store = &analyses->store,
        .engines = 1,
        .done = on_done,
        .context = analyses,
    };
    analyses->client = solver_client_start(analyses->service->loop, &job);
}

Analyses *analyses_open(Service *service)
{
    Analyses *analyses = allocate(1, sizeof *analyses);
    analyses->service = service;
    analyses->store = solutions_file_open(service->source.folder->path);
    solutions_file_read(&analyses->store); /* now, so that a long one holds up no game */
    analyses->queue = queue_open(&(QueueRules){
        .service = service,
        .cpu_share = &service->engine_time,
        .most_waiting = MOST_WAITING,
        .most_running = 1,
        .refusal = "Too many games are waiting for the solver. Try again in a minute.",
        .owner = analyses,
        .answer_at_once = answer_at_once,
        .start = start,
    });
    return analyses;
}

void analyses_close(Analyses *analyses)
{
    queue_close(analyses->queue);
    analyses->queue = NULL;
    for (size_t i = 0; i < KEPT_GAMES; i++)
        body_release(analyses->solved[i].body);
    if (analyses->client) {
        reply_closing(analyses->exchange);
        solver_client_stop(analyses->client);
    }
    solutions_file_close(&analyses->store);
    if (!analyses->client)
        free(analyses);
}

void analyses_answer(Service *service, Exchange *exchange)
{
    queue_offer(service->analyses->queue, exchange);
}
