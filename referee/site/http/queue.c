#include "site/http/queue.h"

#include <stdlib.h>
#include <string.h>

#include "os/event_loop.h"
#include "os/now.h"

/* The tournament may go idle during a rest, which ends it. */
enum { LONGEST_NAP_MS = 500 };

struct Queue {
    QueueRules rules;
    LIST_OF(Exchange *) waiting;
    size_t running;
    uv_timer_t timer;
};

static void advance(Queue *queue);

static void on_rested(uv_timer_t *timer)
{
    advance(timer->data);
}

static bool may_start(Queue *queue)
{
    if (!service_is_playing(queue->rules.service))
        return queue->running < queue->rules.most_running;
    if (queue->running > 0)
        return false;
    Nanos rest = cpu_share_wait(queue->rules.cpu_share, monotonic_now());
    uint64_t rest_ms = (uint64_t)(rest / MILLISECOND);
    if (rest_ms > 0)
        uv_timer_start(&queue->timer, on_rested,
                       rest_ms < LONGEST_NAP_MS ? rest_ms : LONGEST_NAP_MS, 0);
    return rest_ms == 0;
}

static void advance(Queue *queue)
{
    while (queue->waiting.count > 0 && may_start(queue)) {
        Exchange **items = queue->waiting.items;
        Exchange *exchange = items[0];
        memmove(items, items + 1, --queue->waiting.count * sizeof(Exchange *));
        if (!queue->rules.answer_at_once(queue->rules.owner, exchange)) {
            queue->running++;
            queue->rules.start(queue->rules.owner, exchange);
        }
    }
}

/* Lets go of those whose clients have left, and those that a finished job has answered too. */
static void sweep(Queue *queue)
{
    size_t kept = 0;
    for (size_t i = 0; i < queue->waiting.count; i++) {
        Exchange *exchange = queue->waiting.items[i];
        if (queue->rules.answer_at_once(queue->rules.owner, exchange))
            continue;
        if (exchange_is_abandoned(exchange))
            reply_abandoned(exchange);
        else
            queue->waiting.items[kept++] = exchange;
    }
    queue->waiting.count = kept;
}

Queue *queue_open(const QueueRules *rules)
{
    Queue *queue = allocate(1, sizeof *queue);
    queue->rules = *rules;
    uv_timer_init(rules->service->loop, &queue->timer);
    queue->timer.data = queue;
    return queue;
}

void queue_close(Queue *queue)
{
    for (size_t i = 0; i < queue->waiting.count; i++)
        reply_closing(queue->waiting.items[i]);
    free(queue->waiting.items);
    close_and_free(&queue->timer);
}

void queue_offer(Queue *queue, Exchange *exchange)
{
    if (queue->rules.answer_at_once(queue->rules.owner, exchange))
        return;
    if (queue->waiting.count >= queue->rules.most_waiting) {
        reply_error(exchange, MHD_HTTP_TOO_MANY_REQUESTS, "%s", queue->rules.refusal);
        return;
    }
    exchange_wait(exchange);
    LIST_ADD(&queue->waiting, exchange);
    advance(queue);
}

void queue_finish(Queue *queue, Nanos cost)
{
    queue->running--;
    if (service_is_playing(queue->rules.service))
        cpu_share_spend(queue->rules.cpu_share, cost, monotonic_now());
    sweep(queue);
    advance(queue);
}
