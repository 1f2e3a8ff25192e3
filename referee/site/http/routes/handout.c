#include "site/http/routes/handout.h"

#include <stdlib.h>

#include "site/http/queue.h"
#include "site/private/assignment.h"
#include "tournament/folder_paths.h"

enum { MOST_WAITING = 1000 };

/* The first request has a worker look at the host, and the others wait for that. */
struct Handout {
    Service *service;
    Queue *queue; /* NULL once closed */
    bool has_facts;

    uv_work_t work;
    Exchange *exchange; /* that the worker is answering, or NULL */
    char *course_folder;
    HostFacts facts;
};

static bool answer_at_once(void *owner, Exchange *exchange)
{
    const Handout *handout = owner;
    if (!handout->has_facts)
        return false;
    PrivateView view = service_private_view(handout->service, exchange);
    Text json = {0};
    assignment_write(&view, &handout->facts, &json);
    reply_json(exchange, &json);
    return true;
}

static void handout_free(Handout *handout)
{
    host_facts_free(&handout->facts);
    free(handout->course_folder);
    free(handout);
}

static void find_facts(uv_work_t *work)
{
    Handout *handout = work->data;
    handout->facts = host_facts_find(handout->course_folder);
}

static void on_found(uv_work_t *work, int status)
{
    (void)status;
    Handout *handout = work->data;
    if (!handout->queue) {
        handout_free(handout);
        return;
    }
    handout->has_facts = true;
    answer_at_once(handout, handout->exchange);
    handout->exchange = NULL;
    queue_finish(handout->queue, 0);
}

static void start(void *owner, Exchange *exchange)
{
    Handout *handout = owner;
    const Folder *folder = handout->service->source.folder;
    if (folder->tournament.course_files)
        handout->course_folder = stored_copy_path(folder->path, folder->tournament.course_files);
    handout->exchange = exchange;
    uv_queue_work(handout->service->loop, &handout->work, find_facts, on_found);
}

Handout *handout_open(Service *service)
{
    static CpuShare uncounted = {.percent = 100}; /* the one job is not worth rationing */
    Handout *handout = allocate(1, sizeof *handout);
    handout->service = service;
    handout->work.data = handout;
    handout->queue = queue_open(&(QueueRules){
        .service = service,
        .cpu_share = &uncounted,
        .most_waiting = MOST_WAITING,
        .most_running = 1,
        .refusal = "The server is busy. Try again in a moment.",
        .owner = handout,
        .answer_at_once = answer_at_once,
        .start = start,
    });
    return handout;
}

void handout_close(Handout *handout)
{
    queue_close(handout->queue);
    handout->queue = NULL;
    if (handout->exchange)
        reply_closing(handout->exchange);
    else
        handout_free(handout);
}

void handout_answer(Service *service, Exchange *exchange)
{
    queue_offer(service->handout->queue, exchange);
}

void handout_answer_starter(Service *service, Exchange *exchange)
{
    const StarterKind *kind = starter_kind_find(exchange->rest);
    const Game *game = service->source.folder->tournament.settings.game;
    char *text = kind ? assignment_starter(game, kind) : NULL;
    if (text)
        reply_attachment(
            exchange, kind->file_name,
            MHD_create_response_from_buffer_with_free_callback(strlen(text), text, free));
    else
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "There is no starter of that kind.");
}
