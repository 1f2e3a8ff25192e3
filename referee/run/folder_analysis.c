#include "run/folder_analysis.h"

#include "os/event_loop.h"
#include "os/host.h"
#include "run/solver_client.h"

/* Twice what a table grows to, in an engine that cannot share one. */
#define MEMORY_FOR_AN_ENGINE (512 * MIB)

typedef struct {
    const AnalysisRequest *request;
    Error *error;
    bool is_done, has_failed;
} SolverWait;

/* A rules file has no solver, so more time would prove only a ply or two more. */
Nanos analysis_preset_budget(const Game *game)
{
    return game->source ? 10 * SECOND : MINUTE;
}

static int count_engines(size_t games)
{
    uint64_t count = (uint64_t)(host_usable_memory() / MEMORY_FOR_AN_ENGINE);
    uint64_t cores = (uint64_t)host_usable_cores();
    count = count < cores ? count : cores;
    count = count < games ? count : games;
    return count > 0 ? (int)count : 1;
}

static void on_progress(void *context, SolveCounts counts)
{
    const AnalysisRequest *request = ((SolverWait *)context)->request;
    if (request->progress)
        request->progress(request->context, counts);
}

static void on_done(void *context, const Error *failure)
{
    SolverWait *wait = context;
    wait->is_done = true;
    wait->has_failed = failure != NULL;
    if (failure)
        *wait->error = *failure;
}

static bool solve_on(uv_loop_t *loop, GameSource games, const AnalysisRequest *request,
                     SolutionsFile *store, Error *error)
{
    SolverWait wait = {request, error, false, false};
    SolverJob job = {
        .goal = {games, request->only_deciding, request->budget},
        .store = store,
        .engines = count_engines(games.count),
        .progress = on_progress,
        .done = on_done,
        .context = &wait,
    };
    for (SolverClient *client = solver_client_start(loop, &job); !wait.is_done;) {
        if (event_loop_signal())
            solver_client_stop(client);
        uv_run(loop, UV_RUN_ONCE);
    }
    if (event_loop_signal())
        error_set(error, STATUS_INTERRUPTED, "interrupted");
    return !wait.has_failed && !event_loop_signal();
}

static bool solve_on_own_loop(GameSource games, const AnalysisRequest *request,
                              SolutionsFile *store, Error *error)
{
    uv_loop_t loop;
    int status = uv_loop_init(&loop);
    if (status < 0)
        return fail_host(error, "cannot analyze: %s. Raise `ulimit -n`", uv_strerror(status));
    bool is_done = solve_on(&loop, games, request, store, error);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return is_done;
}

bool folder_solve(const Folder *folder, GameSource games, const AnalysisRequest *request,
                  Solutions *solutions, Error *error)
{
    SolutionsFile store = solutions_file_open(folder->path);
    bool is_done = request->loop ? solve_on(request->loop, games, request, &store, error)
                                 : solve_on_own_loop(games, request, &store, error);
    if (store.has_failed && request->notifier)
        request->notifier->warn(
            "%s. The games will be solved again next time, unless you make it writable",
            store.failure.message);
    *solutions = store.solutions;
    store.solutions = (Solutions){0};
    solutions_file_close(&store);
    return is_done;
}

bool folder_analyse(const Folder *folder, const GameToSolve *games, Analysis *analyses,
                    size_t count, const AnalysisRequest *request, Error *error)
{
    Solutions solutions;
    bool is_done = folder_solve(folder, game_source_of(games, count), request, &solutions, error);
    for (size_t i = 0; i < count; i++)
        analyses[i] = analysis_make(&games[i].history, &solutions);
    solutions_free(&solutions);
    return is_done;
}
