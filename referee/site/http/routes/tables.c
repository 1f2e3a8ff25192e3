#include "site/http/routes/tables.h"

#include <stdlib.h>

#include "os/now.h"
#include "site/http/queue.h"
#include "site/views.h"
#include "tournament/standings_export.h"

enum {
    MOST_WAITING = 1000,
    WORKER_PERCENT = 6,
    /* During play, a costly snapshot serves for this many times as long as it took to make. */
    CACHE_LIFE_FACTOR = 30,
};

/* The tables of one moment. While the worker has it, the loop reads only its finished bodies. */
typedef struct {
    Site *site;
    PlayedGames games;
    Nanos begun;
    Snapshot snapshot; /* made by the first job */
    Body **bodies;     /* by kind, and then by entry */
} Edition;

struct Tables {
    Service *service;
    Queue *queue; /* NULL once closed */
    CpuShare cpu_share;
    char *summary_members;
    Edition edition;
    Nanos cache_life;

    uv_work_t work;
    Exchange *exchange; /* that the worker is answering, or NULL */
    size_t slot;
    Text json;
    Nanos snapshot_cost, cost;
};

static void edition_free(Edition *edition)
{
    if (!edition->site)
        return;
    for (size_t i = 0; i < TABLE_ENTRY + site_entries(edition->site)->count; i++)
        body_release(edition->bodies[i]);
    free(edition->bodies);
    snapshot_free(&edition->snapshot);
    site_release(edition->site);
    *edition = (Edition){0};
}

/* Half of the burst is left for the site's own pages. */
static bool has_time_to_spare(const Tables *tables)
{
    CpuShare half = tables->cpu_share;
    half.burst /= 2;
    return cpu_share_wait(&half, monotonic_now()) == 0;
}

static bool is_fresh_enough(Tables *tables, const Exchange *exchange)
{
    const Edition *edition = &tables->edition;
    if (edition->site != tables->service->site)
        return false;
    if (edition->games.count == site_games(edition->site).count ||
        edition->begun >= exchange->arrived)
        return true;
    Nanos age = exchange->arrived - edition->begun;
    bool can_lag = exchange->variant != TABLE_STANDINGS; /* a live page asks again by itself */
    if (!can_lag && has_time_to_spare(tables))
        return false;
    return (age < tables->cache_life || (can_lag && age < SECOND)) &&
           service_is_playing(tables->service);
}

static bool find_slot(const Site *site, const Exchange *exchange, size_t *slot)
{
    const char *name = exchange_argument(exchange, "name");
    size_t place = 0;
    if (exchange->variant == TABLE_ENTRY && !(name && site_find_entry(site, name, &place)))
        return false;
    *slot = (size_t)exchange->variant + place;
    return true;
}

static bool answer_at_once(void *owner, Exchange *exchange)
{
    Tables *tables = owner;
    size_t slot = 0;
    if (!find_slot(tables->service->site, exchange, &slot))
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "There is no entry of that name.");
    else if (is_fresh_enough(tables, exchange) && tables->edition.bodies[slot])
        reply_body(exchange, tables->edition.bodies[slot]);
    else
        return false;
    return true;
}

static void compute(uv_work_t *work)
{
    Tables *tables = work->data;
    Edition *edition = &tables->edition;
    Nanos before = thread_time();
    if (!edition->snapshot.site) {
        edition->snapshot = snapshot_make(edition->site, edition->games);
        tables->snapshot_cost = thread_time() - before;
    }
    if (tables->slot == TABLE_STANDINGS)
        standings_write_json(&edition->snapshot.standings, false, &tables->json);
    else if (tables->slot == TABLE_SUMMARY)
        summary_view_write(&edition->snapshot, tables->summary_members, &tables->json);
    else if (tables->slot == TABLE_CROSSTABLE)
        crosstable_view_write(&edition->snapshot, &tables->json);
    else if (tables->slot == TABLE_STAGES)
        stages_view_write(&edition->snapshot, &tables->json);
    else
        entry_view_write(&edition->snapshot, tables->slot - TABLE_ENTRY, &tables->json);
    tables->cost = thread_time() - before;
}

static void tables_free(Tables *tables)
{
    edition_free(&tables->edition);
    text_free(&tables->json);
    free(tables->summary_members);
    free(tables);
}

static void on_computed(uv_work_t *work, int status)
{
    (void)status;
    Tables *tables = work->data;
    if (!tables->queue) {
        tables_free(tables);
        return;
    }
    bool is_costly = tables->snapshot_cost > MILLISECOND;
    tables->cache_life = is_costly ? tables->snapshot_cost * CACHE_LIFE_FACTOR : 0;
    tables->edition.bodies[tables->slot] = body_make(&tables->json);
    reply_body(tables->exchange, tables->edition.bodies[tables->slot]);
    tables->exchange = NULL;
    queue_finish(tables->queue, tables->cost);
}

static void start(void *owner, Exchange *exchange)
{
    Tables *tables = owner;
    Site *site = tables->service->site;
    if (!is_fresh_enough(tables, exchange)) {
        edition_free(&tables->edition);
        tables->edition = (Edition){
            .site = site_hold(site),
            .games = site_games(site),
            .begun = monotonic_now(),
            .bodies = allocate(TABLE_ENTRY + site_entries(site)->count, sizeof(Body *)),
        };
    }
    find_slot(site, exchange, &tables->slot);
    tables->exchange = exchange;
    uv_queue_work(tables->service->loop, &tables->work, compute, on_computed);
}

Tables *tables_open(Service *service, const char *summary_members)
{
    Tables *tables = allocate(1, sizeof *tables);
    tables->service = service;
    tables->cpu_share = (CpuShare){WORKER_PERCENT, .burst = SECOND};
    tables->summary_members = string_copy(summary_members);
    tables->work.data = tables;
    tables->queue = queue_open(&(QueueRules){
        .service = service,
        .cpu_share = &tables->cpu_share,
        .most_waiting = MOST_WAITING,
        .most_running = 1,
        .refusal = "The server is busy. Try again in a moment.",
        .owner = tables,
        .answer_at_once = answer_at_once,
        .start = start,
    });
    return tables;
}

void tables_close(Tables *tables)
{
    queue_close(tables->queue);
    tables->queue = NULL;
    if (tables->exchange)
        reply_closing(tables->exchange);
    else
        tables_free(tables);
}

void tables_answer(Service *service, Exchange *exchange)
{
    queue_offer(service->tables->queue, exchange);
}
