#include "site/http/rules_queue.h"

#include <stdlib.h>

#include "os/host.h"
#include "os/now.h"
#include "rules_process/learn.h"
#include "site/http/queue.h"
#include "site/http/route.h"
#include "site/http/routes/games.h"
#include "site/known_lines.h"

enum {
    MOST_ASKING = 3,
    MOST_WAITING = 200,
    RULES_PERCENT = 6, /* of one core, while games are being played */
    RULES_BURST_SECONDS = 2,
};

typedef struct {
    RulesQueue *rules;
    Learner *learner;
    Exchange *exchange; /* NULL when this place is free */
    Nanos begun;
} Asker;

struct RulesQueue {
    Service *service;
    Queue *queue;
    CpuShare cpu_share;
    Asker askers[MOST_ASKING];
    HeldFacts start; /* which the live boards fall back on */
};

static History start_of(const Service *service)
{
    const Settings *settings = &service->site->folder.tournament.settings;
    return history_start(settings->game, &settings->options);
}

/* What has the "moves". NULL if it cannot be read, which the route finds too, and says. */
static cJSON *read_line_holder(const Service *service, const Exchange *exchange)
{
    if (exchange->route->line == LINE_IN_LOG)
        return games_peek(service, exchange);
    return json_parse(text_string(&exchange->body), exchange->body.length);
}

static void refuse_line(Exchange *exchange, int ply)
{
    if (exchange->route->line == LINE_IN_LOG)
        games_reply_damaged(exchange);
    else
        reply_error(exchange, MHD_HTTP_BAD_REQUEST,
                    "That is not a line of play: ply %d is not a legal move.", ply);
}

static bool answer_if_known(void *owner, Exchange *exchange)
{
    Service *service = ((RulesQueue *)owner)->service;
    cJSON *holder = read_line_holder(service, exchange);
    History line = start_of(service);
    held_facts_release(&exchange->positions);
    LineProgress progress =
        known_lines_follow(&line, json_get(holder, "moves"), &exchange->positions);
    cJSON_Delete(holder);
    if (progress == LINE_KNOWN)
        exchange->route->answer(service, exchange);
    else if (progress == LINE_ILLEGAL)
        refuse_line(exchange, line.length + 1);
    return progress != LINE_UNKNOWN;
}

void reply_rules_failed(Service *service, Exchange *exchange, const Error *failure)
{
    /* A visitor who tries again and again must not fill the terminal. */
    if (!string_equal(service->rules_failure.message, failure->message))
        service->source.warn(failure);
    service->rules_failure = *failure;
    if (failure->status == STATUS_USAGE)
        reply_error(exchange, MHD_HTTP_INTERNAL_SERVER_ERROR,
                    "The game's rules file failed here, which is no fault of yours. Tell whoever "
                    "runs this site: `referee serve` has printed the function and the line.");
    else
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "The server could not run the game's rules just now. Try again in a moment.");
}

static void on_learned(void *owner, const Error *failure)
{
    Asker *asker = owner;
    RulesQueue *rules = asker->rules;
    Error cut_short;
    if (!failure && !answer_if_known(rules, asker->exchange)) {
        wire_fail_garbled(start_of(rules->service).game, &cut_short);
        failure = &cut_short;
    }
    if (failure)
        reply_rules_failed(rules->service, asker->exchange, failure);
    learner_release(asker->learner);
    asker->exchange = NULL;
    queue_finish(rules->queue, monotonic_now() - asker->begun);
}

static void start(void *owner, Exchange *exchange)
{
    RulesQueue *rules = owner;
    Asker *asker = rules->askers;
    while (asker->exchange)
        asker++;
    asker->exchange = exchange;
    asker->begun = monotonic_now();

    cJSON *holder = read_line_holder(rules->service, exchange);
    const cJSON *moves = json_get(holder, "moves");
    History line = start_of(rules->service);
    known_lines_follow(&line, moves, &exchange->positions);
    Text more = {0};
    Query query = known_lines_query(&line, moves, WITH_PICTURES, &more);
    learner_ask(asker->learner, &query);
    text_free(&more);
    cJSON_Delete(holder);
}

RulesQueue *rules_queue_open(Service *service)
{
    History line = start_of(service);
    if (!line.game->source)
        return NULL;
    RulesQueue *rules = allocate(1, sizeof *rules);
    rules->service = service;
    rules->cpu_share = (CpuShare){RULES_PERCENT, .burst = RULES_BURST_SECONDS * SECOND};
    known_lines_follow(&line, NULL, &rules->start);
    for (Asker *asker = rules->askers; asker < rules->askers + MOST_ASKING; asker++)
        *asker =
            (Asker){rules, .learner = learner_open(service->loop, ANY_CORE, on_learned, asker)};
    rules->queue = queue_open(&(QueueRules){
        .service = service,
        .cpu_share = &rules->cpu_share,
        .most_waiting = MOST_WAITING,
        .most_running = MOST_ASKING,
        .refusal = "Too many positions are waiting for the rules. Try again in a moment.",
        .owner = rules,
        .answer_at_once = answer_if_known,
        .start = start,
    });
    return rules;
}

void rules_queue_close(RulesQueue *rules)
{
    if (!rules)
        return;
    queue_close(rules->queue);
    for (Asker *asker = rules->askers; asker < rules->askers + MOST_ASKING; asker++) {
        learner_close(asker->learner);
        if (asker->exchange)
            reply_closing(asker->exchange);
    }
    held_facts_release(&rules->start);
    free(rules);
}

void rules_queue_pass(RulesQueue *rules, Exchange *exchange)
{
    queue_offer(rules->queue, exchange);
}
