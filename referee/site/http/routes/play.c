#include "site/http/routes/play.h"

#include <stdlib.h>

#include "base/json_write.h"
#include "os/event_loop.h"
#include "site/http/play/move_reply.h"
#include "site/http/play/opponents.h"
#include "site/http/routes/position.h"

enum { TICK_MS = 250 };

#define LONGEST_HOLD SECOND

/* A request for a move that is pending. A game has at most one. */
typedef struct {
    Exchange *exchange;
    BrowserGame *game;
} HeldRequest;

struct Play {
    BrowserGames games;
    LIST_OF(HeldRequest) held;
    uv_timer_t timer; /* runs while there is any engine or move */
    Nanos reviewed_at;
};

static void release(Play *play, size_t place)
{
    play->held.items[place] = play->held.items[--play->held.count];
}

static void answer_held(Play *play, Nanos now)
{
    for (size_t i = play->held.count; i-- > 0;) {
        HeldRequest held = play->held.items[i];
        if (exchange_is_abandoned(held.exchange)) {
            reply_abandoned(held.exchange);
            /* An engine that has begun gets a while longer, since this may be a reload. */
            if (held.game->progress == MOVE_WAITING)
                browser_game_cancel(held.game, STOP_NONE);
            release(play, i);
            continue;
        }
        held.game->heard_at = now;
        if (!browser_game_is_pending(held.game) || now - held.exchange->arrived >= LONGEST_HOLD) {
            move_reply(&play->games, held.game, held.exchange);
            release(play, i);
        }
    }
}

static void on_tick(uv_timer_t *timer)
{
    Play *play = timer->data;
    Nanos now = monotonic_now();
    answer_held(play, now);
    /* The end of each move brings a tick forward, and a review looks into every engine. */
    if (now - play->reviewed_at >= TICK_MS * MILLISECOND / 2) {
        play->reviewed_at = now;
        if (!browser_games_review(&play->games, now))
            uv_timer_stop(timer);
    }
    browser_games_advance(&play->games);
}

static void tick_soon(void *owner)
{
    uv_timer_start(&((Play *)owner)->timer, on_tick, 1, TICK_MS);
}

Play *play_open(Service *service)
{
    Play *play = allocate(1, sizeof *play);
    browser_games_open(&play->games, service, tick_soon, play);
    uv_timer_init(service->loop, &play->timer);
    play->timer.data = play;
    return play;
}

void play_close(Play *play)
{
    for (size_t i = 0; i < play->held.count; i++)
        reply_closing(play->held.items[i].exchange);
    free(play->held.items);
    browser_games_close(&play->games);
    close_and_free(&play->timer);
}

static void reply_with_member(Exchange *exchange, const char *key, const char *value)
{
    Text json = {0};
    json_open_object(&json, NULL);
    json_string(&json, key, value);
    json_close_object(&json);
    reply_json(exchange, &json);
}

void play_answer_start(Service *service, Exchange *exchange)
{
    cJSON *request = json_parse(text_string(&exchange->body), exchange->body.length);
    Program program;
    Settings settings;
    bool is_chosen = opponents_choose(service, exchange, request, &program, &settings);
    cJSON_Delete(request);
    if (!is_chosen)
        return;
    const BrowserGame *game = browser_games_add(&service->play->games, &program, &settings);
    if (game)
        reply_with_member(exchange, "handle", game->handle);
    else
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "The server could not begin a game just now. Try again in a moment.");
}

/* Finds the request's game, answers the request that this one follows, and frees `request`. */
static BrowserGame *take_game(Play *play, cJSON *request)
{
    BrowserGame *game = browser_games_find(&play->games, json_get_string(request, "handle"));
    cJSON_Delete(request);
    if (game)
        game->heard_at = monotonic_now();
    for (size_t i = play->held.count; i-- > 0;) {
        if (play->held.items[i].game != game)
            continue;
        /* No error, since an undo can get here before the news that its page has hung up. */
        reply_with_member(play->held.items[i].exchange, "progress", "replaced");
        release(play, i);
    }
    return game;
}

static void ask_anew(Play *play, BrowserGame *game, const History *line, Exchange *exchange)
{
    if (game->progress != MOVE_WAITING && browser_games_queue_is_full(&play->games)) {
        reply_error(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
                    "Too many people are playing just now. Try again in a moment.");
        return;
    }
    browser_game_ask(game, line, &exchange->positions);
    answer_held(play, monotonic_now()); /* so that no move starts for a visitor who has left */
    browser_games_advance(&play->games);
    tick_soon(play);
    move_reply(&play->games, game, exchange);
}

void play_answer_move(Service *service, Exchange *exchange)
{
    Play *play = service->play;
    History line;
    cJSON *request = position_read(service, exchange, &line);
    if (!request)
        return;
    BrowserGame *game = take_game(play, request);
    if (!game) {
        reply_with_member(exchange, "progress", "forgotten");
    } else if (history_is_over(&line) || (game->seat && game->seat != history_to_move(&line))) {
        reply_error(exchange, MHD_HTTP_BAD_REQUEST,
                    "The engine has no move to make there. Start a new game.");
    } else if (!browser_game_was_asked(game, &line)) {
        ask_anew(play, game, &line, exchange);
    } else if (browser_game_is_pending(game)) {
        exchange_wait(exchange);
        LIST_ADD(&play->held, (HeldRequest){exchange, game});
    } else {
        move_reply(&play->games, game, exchange);
    }
}

void play_answer_stop(Service *service, Exchange *exchange)
{
    BrowserGame *game =
        take_game(service->play, json_parse(text_string(&exchange->body), exchange->body.length));
    if (game) {
        browser_game_stop(game, STOP_UNDO);
        browser_game_cancel(game, STOP_UNDO);
    }
    reply_with_member(exchange, "progress", "stopped");
}
