/* Requests that wait their turn for work off the loop, which starts as job_slots.h allows. */
#pragma once

#include "site/http/service.h"

typedef struct Queue Queue;

typedef struct {
    Service *service;
    CpuShare *cpu_share;
    size_t most_waiting;
    size_t most_running; /* while no game is being played */
    const char *refusal; /* for a request that finds the queue full, or waits too long */

    void *owner;
    /* Replies, and returns true, if that takes no work. It is asked just before `start`, too. */
    bool (*answer_at_once)(void *owner, Exchange *exchange);
    /* Begins a job, which later replies and calls queue_finish. */
    void (*start)(void *owner, Exchange *exchange);
} QueueRules;

Queue *queue_open(const QueueRules *rules);
/* Turns away all that have not started. The loop must run on, to free the queue. */
void queue_close(Queue *queue);

void queue_offer(Queue *queue, Exchange *exchange);
void queue_finish(Queue *queue, Nanos cost);
