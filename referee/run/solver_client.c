#include "run/solver_client.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/now.h"
#include "run/solver_engine.h"

enum { TICK_MS = 200, LONGEST_TURN = 5 * MILLISECOND };

typedef struct {
    SolverClient *client;
    SolverEngine *engine; /* NULL until its first question */
    bool is_busy;
} Worker;

struct SolverClient {
    SolverJob job;
    SolveOrder *order;
    Worker *workers;
    int table;
    uv_timer_t tick, deadline;
    uv_idle_t next_turn;
    int open_handles;
    bool is_finished, has_failed;
    Error failure;
};

static void tell_progress(const SolverClient *client)
{
    if (client->job.progress)
        client->job.progress(client->job.context, solve_order_counts(client->order));
}

static void on_closed(uv_handle_t *handle)
{
    SolverClient *client = handle->data;
    if (--client->open_handles > 0)
        return;
    tell_progress(client);
    client->job.done(client->job.context, client->has_failed ? &client->failure : NULL);
    solve_order_free(client->order);
    if (client->table >= 0)
        close(client->table);
    free(client->workers);
    free(client);
}

void solver_client_stop(SolverClient *client)
{
    if (client->is_finished)
        return;
    client->is_finished = true;
    solutions_file_save(client->job.store);
    for (int i = 0; i < client->job.engines; i++)
        if (client->workers[i].engine)
            solver_engine_close(client->workers[i].engine);
    client->open_handles = 3;
    uv_close((uv_handle_t *)&client->tick, on_closed);
    uv_close((uv_handle_t *)&client->deadline, on_closed);
    uv_close((uv_handle_t *)&client->next_turn, on_closed);
}

static void on_failed(void *owner, const Error *failure)
{
    SolverClient *client = ((Worker *)owner)->client;
    client->failure = *failure;
    error_prefix(&client->failure, "cannot analyze");
    client->has_failed = true;
    solver_client_stop(client);
}

static void give_out_work(uv_idle_t *next_turn);

static void on_answered(void *owner, PositionKey key, const Solution *solution)
{
    Worker *worker = owner;
    worker->is_busy = false;
    solutions_file_add(worker->client->job.store, key, solution);
    uv_idle_start(&worker->client->next_turn, give_out_work);
}

static void ask(Worker *worker, const SolverQuestion *question)
{
    static const SolverEvents events = {on_answered, on_failed};
    Error error;
    if (!worker->engine)
        worker->engine = solver_engine_start(worker->client->tick.loop, question->history,
                                             worker->client->table, &events, worker, &error);
    worker->is_busy = true;
    if (worker->engine)
        solver_engine_ask(worker->engine, question);
    else
        on_failed(worker, &error);
}

/* Takes one step for each free engine. False when none of them got any further. */
static bool step_each(SolverClient *client)
{
    bool has_moved = false;
    for (int i = 0; i < client->job.engines && !client->is_finished; i++) {
        if (client->workers[i].is_busy)
            continue;
        SolverQuestion question;
        SolveStep step = solve_order_step(client->order, i, &question);
        has_moved |= step == SOLVE_GO_ON;
        if (step == SOLVE_ASK)
            ask(&client->workers[i], &question);
        else if (step == SOLVE_FINISHED)
            solver_client_stop(client);
    }
    return has_moved;
}

/* A long row of games that need no question must not hold up the loop. */
static void give_out_work(uv_idle_t *next_turn)
{
    for (Nanos until = monotonic_now() + LONGEST_TURN; step_each(next_turn->data);)
        if (monotonic_now() >= until)
            return;
    uv_idle_stop(next_turn);
}

static void on_tick(uv_timer_t *timer)
{
    SolverClient *client = timer->data;
    solutions_file_save(client->job.store);
    tell_progress(client);
}

static void on_deadline(uv_timer_t *timer)
{
    solver_client_stop(timer->data);
}

SolverClient *solver_client_start(uv_loop_t *loop, const SolverJob *job)
{
    solutions_file_read(job->store);
    SolverClient *client = allocate(1, sizeof *client);
    client->job = *job;
    client->order = solve_order_make(&job->goal, &job->store->solutions, job->engines);
    client->workers = allocate((size_t)job->engines, sizeof *client->workers);
    for (int i = 0; i < job->engines; i++)
        client->workers[i].client = client;
    client->table = job->engines > 1 ? solver_table_open() : -1;
    uv_timer_init(loop, &client->tick);
    uv_timer_init(loop, &client->deadline);
    uv_idle_init(loop, &client->next_turn);
    client->tick.data = client->deadline.data = client->next_turn.data = client;
    uv_update_time(loop);
    uv_timer_start(&client->tick, on_tick, TICK_MS, TICK_MS);
    uv_timer_start(&client->deadline, on_deadline, (uint64_t)(job->goal.budget / MILLISECOND), 0);
    uv_idle_start(&client->next_turn, give_out_work);
    return client;
}
