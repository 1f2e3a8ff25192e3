#include "site/http/routes/play_move.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "builder/builtin_program.h"
#include "os/now.h"
#include "player/player.h"
#include "player/warden_client.h"
#include "site/http/queue.h"
#include "site/http/routes/position.h"
#include "site/records.h"

enum { MOST_THINKING = 4, MOST_WAITING = 32, BUILTIN_MOVE_MS = 500 };

static const char *const builtins[] = {"random", "depth1", "depth2", "depth4",
                                       "depth6", "depth8", "best"};

typedef struct {
    PlayMove *play_move;
    Exchange *exchange; /* NULL when this place is free */
    History history;
    Settings settings;
    Program program;
    Player *player;
    Nanos begun;
} Turn;

struct PlayMove {
    Service *service;
    Queue *queue;
    Turn turns[MOST_THINKING];
};

static bool is_offered(const char *builtin)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (string_equal(builtins[i], builtin))
            return true;
    return false;
}

/* NULL for a name that no entry has, and for an entry that is being built. */
static const Program *find_program(const Service *service, const char *public_name)
{
    const char *name = site_real_name(service->site, public_name);
    return name ? service->source.find_program(service->source.owner, name) : NULL;
}

static bool refuse(void *owner, Exchange *exchange)
{
    const Service *service = ((PlayMove *)owner)->service;
    History history;
    cJSON *request = position_read(service, exchange, &history);
    if (!request)
        return true;
    const char *entry = json_get_string(request, "entry");
    if (history_is_over(&history))
        reply_error(exchange, MHD_HTTP_BAD_REQUEST, "That game is over.");
    else if (entry ? !site_real_name(service->site, entry)
                   : !is_offered(json_get_string(request, "builtin")))
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "There is no such opponent.");
    else if (entry && !find_program(service, entry))
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "That entry is still being built, or its page says what it waits for. Try "
                    "again later.");
    cJSON_Delete(request);
    return exchange->status != 0;
}

static void clear_turn(Turn *turn)
{
    if (turn->player)
        player_close(turn->player);
    program_free(&turn->program);
    *turn = (Turn){0};
}

static void finish_turn(Turn *turn)
{
    Queue *queue = turn->play_move->queue;
    Nanos cost = monotonic_now() - turn->begun;
    clear_turn(turn);
    queue_finish(queue, cost);
}

static void write_move(const Site *site, const Answer *answer, Text *out)
{
    json_move(out, "move", answer->move);
    cJSON *note = answer->note ? json_parse(answer->note, strlen(answer->note)) : NULL;
    note_make_public(site, note);
    json_tree(out, "note", note);
    cJSON_Delete(note);
}

static void write_fault(const Site *site, const Fault *fault, Text *out)
{
    json_open_object(out, "fault");
    json_string(out, "detail", fault->detail);
    if (site_shows_evidence(site))
        json_string(out, "evidence", fault->evidence);
    json_close_object(out);
}

static void reply_trouble(Exchange *exchange)
{
    reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                "The server could not run that engine just now. Try again in a moment.");
}

static void on_answer(void *owner, const Answer *answer)
{
    Turn *turn = owner;
    if (answer->kind == ANSWER_READY) {
        player_ask(turn->player, &turn->history);
        return;
    }
    if (answer->kind == ANSWER_MOVE || answer->kind == ANSWER_FAULT) {
        const Site *site = turn->play_move->service->site;
        Text json = {0};
        json_open_object(&json, NULL);
        if (answer->kind == ANSWER_MOVE)
            write_move(site, answer, &json);
        else
            write_fault(site, answer->fault, &json);
        json_close_object(&json);
        reply_json(turn->exchange, &json);
    } else {
        reply_trouble(turn->exchange);
    }
    finish_turn(turn);
}

/* An entry plays under the tournament's limits. Ours are as strong whatever those are. */
static bool choose_program(Turn *turn, const cJSON *request)
{
    const Service *service = turn->play_move->service;
    const Settings *tournament = &service->site->folder.tournament.settings;
    const char *entry = json_get_string(request, "entry");
    turn->settings = entry ? *tournament : settings_preset(tournament->game);
    turn->settings.reuse = false;
    if (entry) {
        turn->program = program_copy(find_program(service, entry));
        return true;
    }
    turn->settings.options = tournament->options;
    turn->settings.sandbox = tournament->sandbox;
    turn->settings.time = BUILTIN_MOVE_MS * MILLISECOND;
    turn->settings.margin = SECOND;
    Error ignored;
    return builtin_program(&turn->settings, json_get_string(request, "builtin"), &turn->program,
                           &ignored);
}

static void start(void *owner, Exchange *exchange)
{
    PlayMove *play_move = owner;
    Turn *turn = play_move->turns;
    while (turn->exchange)
        turn++;
    *turn = (Turn){play_move, exchange, .begun = monotonic_now()};
    cJSON *request = position_read(play_move->service, exchange, &turn->history);
    bool is_chosen = choose_program(turn, request);
    cJSON_Delete(request);
    if (!is_chosen) {
        reply_trouble(exchange);
        finish_turn(turn);
        return;
    }
    int seat = history_to_move(&turn->history);
    turn->player =
        player_open(play_move->service->loop, &turn->settings, ANY_CORE, on_answer, turn);
    player_start(turn->player, &turn->program, seat, (int32_t)(turn->begun & INT32_MAX));
}

void play_move_write_builtins(const Settings *settings, Text *out)
{
    (void)settings;
    json_open_array(out, "builtins");
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        json_string(out, NULL, builtins[i]);
    json_close_array(out);
}

PlayMove *play_move_open(Service *service)
{
    PlayMove *play_move = allocate(1, sizeof *play_move);
    play_move->service = service;
    play_move->queue = queue_open(&(QueueRules){
        .service = service,
        .cpu_share = &service->engine_time,
        .most_waiting = MOST_WAITING,
        .most_running = MOST_THINKING,
        .refusal = "Too many people are playing just now. Try again in a moment.",
        .owner = play_move,
        .answer_at_once = refuse,
        .start = start,
    });
    return play_move;
}

void play_move_close(PlayMove *play_move)
{
    queue_close(play_move->queue);
    for (Turn *turn = play_move->turns; turn < play_move->turns + MOST_THINKING; turn++) {
        if (turn->exchange) {
            reply_closing(turn->exchange);
            clear_turn(turn);
        }
    }
    free(play_move);
}

void play_move_answer(Service *service, Exchange *exchange)
{
    queue_offer(service->play_move->queue, exchange);
}
