#include "site/http/play/browser_games.h"

#include <stdlib.h>
#include <sys/param.h>

#include "os/host.h"

enum {
    MOST_GAMES = 1000,
    MOST_WAITING = 100,
    MOST_THINKING = 4,
    MOST_ENGINES = 64,
    CONNECTIONS_PER_ENGINE = 16, /* so a low limit on open files leaves the tournament enough */
    MEMORY_PERCENT = 25,
};

/* Long enough for a reload, after which the page asks again. */
#define LONGEST_UNHEARD (5 * SECOND)
/* A pause takes a moment to hold. Beyond that, the engine has woken itself. */
#define MOST_IDLE_CPU (100 * MILLISECOND)

void browser_games_open(BrowserGames *games, Service *service, void (*on_worked)(void *owner),
                        void *owner)
{
    size_t affordable = service->connection_limit / CONNECTIONS_PER_ENGINE;
    *games = (BrowserGames){
        .slots = {service, &service->engine_time, MOST_THINKING, 0},
        .most_engines = MAX(MIN(affordable, MOST_ENGINES), MOST_THINKING),
        .most_memory = host_usable_memory() / 100 * MEMORY_PERCENT,
        .on_worked = on_worked,
        .owner = owner,
    };
}

void browser_games_close(BrowserGames *games)
{
    for (size_t i = 0; i < games->all.count; i++)
        browser_game_close(games->all.items[i]);
    free(games->all.items);
}

static void on_worked(void *owner, Nanos cost)
{
    BrowserGames *games = owner;
    job_slots_release(&games->slots, cost);
    games->on_worked(games->owner);
}

static void forget_one(BrowserGames *games)
{
    BrowserGame **items = games->all.items;
    size_t oldest = SIZE_MAX;
    for (size_t i = 0; i < games->all.count; i++)
        if (!items[i]->player && !browser_game_is_pending(items[i]) &&
            (oldest == SIZE_MAX || items[i]->heard_at < items[oldest]->heard_at))
            oldest = i;
    static_assert(MOST_GAMES > MOST_WAITING + MOST_ENGINES, "some game can be forgotten");
    assert(oldest != SIZE_MAX);
    browser_game_close(items[oldest]);
    items[oldest] = items[--games->all.count];
}

BrowserGame *browser_games_add(BrowserGames *games, Program *program, const Settings *settings)
{
    if (games->all.count == MOST_GAMES)
        forget_one(games);
    BrowserGameOwner owner = {games->slots.service->loop, on_worked, games};
    BrowserGame *game = browser_game_open(owner, program, settings);
    if (game)
        LIST_ADD(&games->all, game);
    return game;
}

BrowserGame *browser_games_find(const BrowserGames *games, const char *handle)
{
    for (size_t i = 0; i < games->all.count; i++)
        if (string_equal(games->all.items[i]->handle, handle))
            return games->all.items[i];
    return NULL;
}

static size_t count_waiting(const BrowserGames *games, Nanos asked_by)
{
    size_t count = 0;
    for (size_t i = 0; i < games->all.count; i++) {
        const BrowserGame *game = games->all.items[i];
        count += game->progress == MOVE_WAITING && game->asked_at <= asked_by;
    }
    return count;
}

bool browser_games_queue_is_full(const BrowserGames *games)
{
    return count_waiting(games, INT64_MAX) >= MOST_WAITING;
}

size_t browser_games_place(const BrowserGames *games, const BrowserGame *game)
{
    return count_waiting(games, game->asked_at);
}

static BrowserGame *first_waiting(const BrowserGames *games)
{
    BrowserGame *first = NULL;
    for (size_t i = 0; i < games->all.count; i++) {
        BrowserGame *game = games->all.items[i];
        if (game->progress == MOVE_WAITING && (!first || game->asked_at < first->asked_at))
            first = game;
    }
    return first;
}

/* Ends idle engines until the rest, and `newcomers` more, are within the limits. A visitor who
 * waits in the queue was heard from lately, so that engine is among the last to go. */
static void make_room(BrowserGames *games, size_t newcomers)
{
    for (;;) {
        size_t engines = newcomers;
        int64_t memory = 0;
        BrowserGame *idlest = NULL;
        for (size_t i = 0; i < games->all.count; i++) {
            BrowserGame *game = games->all.items[i];
            engines += game->player != NULL;
            memory += game->memory;
            if (game->player && !browser_game_is_working(game) &&
                (!idlest || game->heard_at < idlest->heard_at))
                idlest = game;
        }
        bool fits =
            engines <= games->most_engines && (memory <= games->most_memory || engines == 1);
        if (fits || !idlest)
            return;
        browser_game_stop(idlest, STOP_NO_ROOM);
    }
}

void browser_games_advance(BrowserGames *games)
{
    for (BrowserGame *next; (next = first_waiting(games)) && job_slots_have_room(&games->slots);) {
        if (!next->player)
            make_room(games, 1);
        games->slots.running++;
        browser_game_work(next);
    }
}

static void review_idle_engine(BrowserGames *games, BrowserGame *game, Nanos now)
{
    Nanos cpu = browser_game_idle_cpu(game);
    if (cpu > MOST_IDLE_CPU) {
        job_slots_charge(&games->slots, cpu);
        browser_game_stop(game, STOP_RAN_OFF_TURN);
    } else if (now - game->heard_at > IDLE_MINUTES * MINUTE) {
        browser_game_stop(game, STOP_IDLE);
    }
}

bool browser_games_review(BrowserGames *games, Nanos now)
{
    bool is_any_left = false;
    for (size_t i = 0; i < games->all.count; i++) {
        BrowserGame *game = games->all.items[i];
        if (browser_game_is_pending(game) && now - game->heard_at > LONGEST_UNHEARD)
            browser_game_cancel(game, STOP_VISITOR_LEFT);
        if (game->player && !browser_game_is_working(game))
            review_idle_engine(games, game, now);
        is_any_left = is_any_left || game->player || browser_game_is_pending(game);
    }
    make_room(games, 0);
    return is_any_left;
}
