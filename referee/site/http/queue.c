#include "site/http/queue.h"

#include <stdlib.h>
#include <string.h>

#include "os/event_loop.h"
#include "site/http/job_slots.h"

enum { TICK_MS = 100 };

/* A proxy usually gives up after a minute, and the job has yet to run. */
#define LONGEST_WAIT (20 * SECOND)

struct Queue {
    QueueRules rules;
    JobSlots slots;
    LIST_OF(Exchange *) waiting;
    uv_timer_t timer; /* runs while any wait */
};

static Exchange *take_first(Queue *queue)
{
    Exchange **items = queue->waiting.items;
    Exchange *first = items[0];
    memmove(items, items + 1, --queue->waiting.count * sizeof(Exchange *));
    return first;
}

static void advance(Queue *queue)
{
    while (queue->waiting.count > 0 && job_slots_have_room(&queue->slots)) {
        Exchange *exchange = take_first(queue);
        if (!queue->rules.answer_at_once(queue->rules.owner, exchange)) {
            queue->slots.running++;
            queue->rules.start(queue->rules.owner, exchange);
        }
    }
}

static void on_tick(uv_timer_t *timer)
{
    Queue *queue = timer->data;
    Nanos too_early = monotonic_now() - LONGEST_WAIT;
    while (queue->waiting.count > 0 && queue->waiting.items[0]->arrived < too_early)
        reply_error(take_first(queue), MHD_HTTP_SERVICE_UNAVAILABLE, "%s", queue->rules.refusal);
    advance(queue);
    if (queue->waiting.count == 0)
        uv_timer_stop(timer);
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
    queue->slots = (JobSlots){rules->service, rules->cpu_share, rules->most_running, 0};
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
    if (!uv_is_active((uv_handle_t *)&queue->timer))
        uv_timer_start(&queue->timer, on_tick, TICK_MS, TICK_MS);
    advance(queue);
}

void queue_finish(Queue *queue, Nanos cost)
{
    job_slots_release(&queue->slots, cost);
    sweep(queue);
    advance(queue);
}
