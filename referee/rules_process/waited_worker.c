#include "rules_process/waited_worker.h"

#include <stdlib.h>

#include "base/memory.h"
#include "os/event_loop.h"
#include "os/host.h"
#include "rules_process/worker.h"

struct WaitedWorker {
    EventLoop loop;
    RulesWorker *worker;
    bool is_answered;
    char *reply;
    Error *error;
};

static void on_reply(void *owner, char *reply, const Error *failure)
{
    WaitedWorker *waited = owner;
    waited->is_answered = true;
    waited->reply = reply;
    if (failure)
        *waited->error = *failure;
}

WaitedWorker *waited_worker_open(Error *error)
{
    WaitedWorker *waited = allocate(1, sizeof *waited);
    if (!event_loop_open(&waited->loop, error)) {
        free(waited);
        return NULL;
    }
    waited->worker = worker_open(&waited->loop.uv, ANY_CORE, on_reply, waited);
    return waited;
}

void waited_worker_close(WaitedWorker *waited)
{
    worker_close(waited->worker);
    event_loop_close(&waited->loop);
    free(waited);
}

char *waited_worker_ask(void *context, const Game *game, const Text *question, Error *error)
{
    WaitedWorker *waited = context;
    waited->is_answered = false;
    waited->error = error;
    uv_update_time(&waited->loop.uv);
    worker_ask(waited->worker, game, question);
    while (!waited->is_answered)
        uv_run(&waited->loop.uv, UV_RUN_ONCE);
    return waited->reply;
}
