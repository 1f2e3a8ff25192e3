#include "site/http/routes/play_move.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "builder/builtin_program.h"
#include "builder/game_programs.h"
#include "os/event_loop.h"
#include "os/now.h"
#include "player/player.h"
#include "player/warden_client.h"
#include "site/http/queue.h"
#include "site/http/routes/position.h"
#include "site/http/rules_queue.h"
#include "site/records.h"
#include "tournament/builtin.h"

enum { MOST_THINKING = 4, MOST_WAITING = 32, BUILTIN_MOVE_MS = 500, WATCH_MS = 1000 };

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
    uv_timer_t watch; /* runs while our engine searches by a rules file */
};

Strings play_move_builtins(const Settings *settings)
{
    Strings offered = {0};
    Error ignored;
    bool is_too_deep = false;
    for (const char *const *name = builtins; name < builtins + COUNT_OF(builtins); name++) {
        is_too_deep = is_too_deep || !builtin_check_depth(settings, *name, &ignored);
        if (!is_too_deep || !builtin_depth(*name))
            strings_add(&offered, *name);
    }
    return offered;
}

static bool is_builtin(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (string_equal(builtins[i], name))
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
    const char *builtin = json_get_string(request, "builtin");
    if (history_is_over(&history))
        reply_error(exchange, MHD_HTTP_BAD_REQUEST, "That game is over.");
    else if (entry ? !site_real_name(service->site, entry) : !is_builtin(builtin))
        reply_error(exchange, MHD_HTTP_NOT_FOUND, "There is no such opponent.");
    else if (!entry && !strings_contain(&service->builtins, builtin))
        reply_error(exchange, MHD_HTTP_BAD_REQUEST,
                    "@%s is hopeless for this game: one move could take minutes. Choose a lower "
                    "depth, or @best.",
                    builtin);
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

/* Our search meets positions that the game does not. Its fault is the file's, and no win. */
static void reply_search_failed(Turn *turn, const Fault *fault)
{
    Error failure;
    if (!engine_read_failure(turn->history.game, text_string(player_log(turn->player)), &failure))
        error_set(&failure, STATUS_HOST, "our engine could not search by the rules: %s",
                  fault->detail);
    reply_rules_failed(turn->play_move->service, turn->exchange, &failure);
}

static void on_answer(void *owner, const Answer *answer)
{
    Turn *turn = owner;
    if (answer->kind == ANSWER_READY) {
        player_ask(turn->player, &turn->history);
        return;
    }
    if (answer->kind == ANSWER_FAULT && turn->program.runs_rules) {
        reply_search_failed(turn, answer->fault);
    } else if (answer->kind == ANSWER_MOVE || answer->kind == ANSWER_FAULT) {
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

/* That search has no clock, so it must not go on for a person who has left. */
static void on_watch(uv_timer_t *timer)
{
    PlayMove *play_move = timer->data;
    for (Turn *turn = play_move->turns; turn < play_move->turns + MOST_THINKING; turn++) {
        if (!turn->program.runs_rules)
            continue;
        uv_timer_start(timer, on_watch, WATCH_MS, 0);
        if (exchange_is_abandoned(turn->exchange)) {
            reply_abandoned(turn->exchange);
            finish_turn(turn);
        }
    }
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
    if (turn->program.runs_rules && !uv_is_active((uv_handle_t *)&play_move->watch))
        uv_timer_start(&play_move->watch, on_watch, WATCH_MS, 0);
    int seat = history_to_move(&turn->history);
    turn->player =
        player_open(play_move->service->loop, &turn->settings, ANY_CORE, on_answer, turn);
    player_expect_lone_move(turn->player, true);
    player_start(turn->player, &turn->program, seat, (int32_t)(turn->begun & INT32_MAX));
}

PlayMove *play_move_open(Service *service)
{
    PlayMove *play_move = allocate(1, sizeof *play_move);
    play_move->service = service;
    uv_timer_init(service->loop, &play_move->watch);
    play_move->watch.data = play_move;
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
    close_and_free(&play_move->watch);
}

void play_move_answer(Service *service, Exchange *exchange)
{
    queue_offer(service->play_move->queue, exchange);
}
