/* The engine's side of the protocol in protocol.md. */
#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

#include "base/json_write.h"
#include "base/memory.h"
#include "base/random.h"
#include "os/now.h"
#include "protocol/game_json.h"
#include "rules/options.h"
#include "search/budget.h"
#include "search/choose.h"
#include "search/commands.h"
#include "search/streams.h"

enum { WARM_UP_MOVES = 3, NO_BANK = -1 };

typedef struct {
    const Request *request;
    Options options;
    Nanos time;
    Nanos bank, increment;
    Random random;
    int64_t table_bytes;
    void *solver; /* NULL until needed; it suits `options` and `table_bytes` */
    Text reply;
} Conversation;

static bool plays_best(const Conversation *conversation)
{
    return !conversation->request->random && conversation->request->depth == 0;
}

static void drop_solver(Conversation *conversation)
{
    if (conversation->solver)
        conversation->request->engine->solver->destroy(conversation->solver);
    conversation->solver = NULL;
}

static void *get_solver(Conversation *conversation)
{
    const ExactSolver *exact = conversation->request->engine->solver;
    if (exact && !conversation->solver)
        conversation->solver = exact->create(&conversation->options, conversation->table_bytes);
    return conversation->solver;
}

static Nanos read_duration(const cJSON *message, const char *key, Nanos otherwise)
{
    const cJSON *value = json_get(message, key);
    if (!cJSON_IsNumber(value) || value->valuedouble < 0)
        return otherwise;
    double duration = value->valuedouble * MILLISECOND;
    return duration < 24 * HOUR ? (Nanos)duration : 24 * HOUR;
}

/* Reads what `start` and `turn` have in common. Whatever is left out stays as it was, but for the
 * bank. */
static bool read_conditions(Conversation *conversation, const cJSON *message, Error *error)
{
    const Game *game = conversation->request->engine->game;
    const char *name = json_get_string(message, "game");
    const Game *other = name ? compiled_game_find(name) : NULL;
    if (other && strcasecmp(name, game->name) != 0)
        return fail_usage(error, "this engine plays %s. For %s, use %s-engine", game->name,
                          other->name, other->name);
    Options options = conversation->options;
    if (json_get(message, "game") && !game_json_read(message, game, &options, error))
        return false;
    if (json_get(message, "options") && !options_equal(&options, &conversation->options)) {
        drop_solver(conversation);
        conversation->options = options;
    }
    conversation->time = read_duration(message, "time_ms", conversation->time);
    conversation->bank = read_duration(message, "bank_ms", NO_BANK);
    return true;
}

/* `most` is lowered to this move's share of the bank, if there is one. */
static Nanos within_budget(const Conversation *conversation, const History *history, Nanos most)
{
    const Engine *engine = conversation->request->engine;
    if (conversation->bank == NO_BANK)
        return most;
    Nanos share = budget_for_move(engine, history, plays_best(conversation) && engine->solver,
                                  conversation->bank, conversation->increment);
    return share < most ? share : most;
}

static void fit_table_to_memory(Conversation *conversation, const cJSON *message)
{
    int64_t bytes = conversation->request->table_bytes;
    int64_t megabytes = 0;
    if (json_as_int(json_get(message, "memory_mb"), 1, INT_MAX, &megabytes)) {
        /* The program and its libraries count towards the limit too. */
        int64_t room = megabytes * MIB / 8 * 7 - 8 * MIB;
        room = room > MIB / 4 ? room : MIB / 4;
        bytes = room < bytes ? room : bytes;
    }
    if (bytes != conversation->table_bytes)
        drop_solver(conversation);
    conversation->table_bytes = bytes;
}

/* What the solver learns about the initial position serves it in every position after. */
static void warm_up(Conversation *conversation, const cJSON *message, Nanos received)
{
    const Engine *engine = conversation->request->engine;
    Nanos allowed = read_duration(message, "startup_ms", 10 * SECOND) / 2;
    History start = history_start(engine->game, &conversation->options);
    Nanos for_moves = WARM_UP_MOVES * within_budget(conversation, &start, conversation->time);
    if (allowed > for_moves)
        allowed = for_moves;
    engine->solver->value(get_solver(conversation), &start, received + thinking_time(allowed));
}

static bool on_start(Conversation *conversation, const cJSON *message, Nanos received, Error *error)
{
    if (!read_conditions(conversation, message, error))
        return false;
    conversation->increment = read_duration(message, "increment_ms", 0);
    int64_t seed = 0;
    json_as_int(json_get(message, "seed"), INT64_MIN, INT64_MAX, &seed);
    conversation->random = (Random){(uint64_t)seed};
    fit_table_to_memory(conversation, message);
    if (plays_best(conversation) && conversation->request->engine->solver)
        warm_up(conversation, message, received);
    text_add(&conversation->reply, "{\"ready\":true}\n");
    return send_output(&conversation->reply, error);
}

static void write_comment(Text *out, const Choice *choice)
{
    int plies = choice->value.plies;
    const char *unit = plies == 1 ? "ply" : "plies";
    char comment[64] = "draws with best play";
    if (choice->value.kind == VALUE_WIN)
        snprintf(comment, sizeof comment, "wins in %d %s%s", plies, unit,
                 choice->exact ? "" : " or fewer");
    if (choice->value.kind == VALUE_LOSS)
        snprintf(comment, sizeof comment, "loses in %d %s%s against best play", plies, unit,
                 choice->exact ? "" : " or more");
    json_string(out, "comment", comment);
}

static void write_choice(Text *out, const Choice *choice)
{
    json_move(out, "move", choice->line.moves[0]);
    json_number(out, "score", choice->score);
    json_int(out, "depth", choice->depth);
    json_int(out, "nodes", (int64_t)choice->nodes);
    json_moves(out, "pv", choice->line.moves, choice->line.length);
    if (choice->value.kind != VALUE_UNKNOWN)
        write_comment(out, choice);
}

static void write_move(Conversation *conversation, const History *history, Nanos deadline)
{
    const Request *request = conversation->request;
    if (request->random) {
        MoveList legal;
        history_legal(history, &legal);
        json_move(&conversation->reply, "move",
                  legal.moves[random_below(&conversation->random, legal.count)]);
        return;
    }
    Choice choice = plays_best(conversation)
                        ? choose_best(request->engine, get_solver(conversation), history, deadline)
                        : choose_by_depth(request->engine, history, request->depth, deadline);
    write_choice(&conversation->reply, &choice);
}

static bool read_turn(Conversation *conversation, const cJSON *message, History *history,
                      Error *error)
{
    if (!read_conditions(conversation, message, error))
        return false;
    *history = history_start(conversation->request->engine->game, &conversation->options);
    if (!game_json_read_moves(json_get(message, "history"), history, error))
        return fail_within(error, "\"history\"");
    return !history_is_over(history) || fail_usage(error, "the game is already over");
}

static bool on_turn(Conversation *conversation, const cJSON *message, Nanos received, Error *error)
{
    History history;
    if (!read_turn(conversation, message, &history, error)) {
        fprintf(stderr, "Ignoring a turn: %s.\n", error->message);
        return true;
    }
    int ply = history.length + 1;
    json_get_int(message, "ply", 0, INT_MAX, &ply);
    json_open_object(&conversation->reply, NULL);
    Nanos time = within_budget(conversation, &history, thinking_time(conversation->time));
    write_move(conversation, &history, received + time);
    json_int(&conversation->reply, "ply", ply);
    json_close_object(&conversation->reply);
    text_add_char(&conversation->reply, '\n');
    return game_check(history.game, error) && send_output(&conversation->reply, error);
}

/* `end` needs no answer, and whatever we do not know is ignored. */
static bool on_line(Conversation *conversation, const Text *line, Error *error)
{
    Nanos received = monotonic_now();
    cJSON *message = json_parse(text_string(line), line->length);
    const char *type = json_get_string(message, "type");
    bool ok = true;
    if (string_equal(type, "start"))
        ok = on_start(conversation, message, received, error);
    else if (string_equal(type, "turn"))
        ok = on_turn(conversation, message, received, error);
    cJSON_Delete(message);
    return ok;
}

bool speak_protocol(const Request *request, Error *error)
{
    Conversation conversation = {
        .request = request,
        .options = request->history.options,
        .time = SECOND,
        .table_bytes = request->table_bytes,
    };
    if (isatty(STDIN_FILENO))
        fprintf(stderr,
                "Waiting for a referee's messages; Ctrl-D quits, and --help tells more.\n"
                "To play against this engine yourself, run: referee play %s\n",
                request->engine->game->name);

    TextLines input = input_open();
    bool ok = true;
    while (ok && text_lines_next(&input))
        ok = on_line(&conversation, &input.line, error);
    drop_solver(&conversation);
    text_free(&conversation.reply);
    return input_close(&input, error) && ok;
}
