/* The engine's side of the protocol in protocol.md. */
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/json_write.h"
#include "base/memory.h"
#include "base/random.h"
#include "os/now.h"
#include "protocol/game_json.h"
#include "rules/options.h"
#include "search/choose.h"
#include "search/commands.h"
#include "search/streams.h"

enum { WARM_UP_MOVES = 3 };

typedef struct {
    const Request *request;
    Options options;
    Nanos time;
    Random random;
    int64_t table_bytes;
    void *solver; /* NULL until needed; it suits `options` and `table_bytes` */
    Text reply;
} Session;

static bool plays_best(const Session *session)
{
    return !session->request->random && session->request->depth == 0;
}

static void drop_solver(Session *session)
{
    if (session->solver)
        session->request->engine->solver->destroy(session->solver);
    session->solver = NULL;
}

static void *get_solver(Session *session)
{
    const ExactSolver *exact = session->request->engine->solver;
    if (!session->solver)
        session->solver = exact->create(&session->options, session->table_bytes);
    return session->solver;
}

static Nanos read_duration(const cJSON *message, const char *key, Nanos otherwise)
{
    const cJSON *value = json_get(message, key);
    if (!cJSON_IsNumber(value) || value->valuedouble < 0)
        return otherwise;
    double duration = value->valuedouble * MILLISECOND;
    return duration < 24 * HOUR ? (Nanos)duration : 24 * HOUR;
}

/* Reads what `start` and `turn` have in common. Whatever is left out stays as it was. */
static bool read_conditions(Session *session, const cJSON *message, Error *error)
{
    const Game *own_game = session->request->engine->game;
    const Game *game = own_game;
    Options options = session->options;
    if (json_get(message, "game") && !game_json_read(message, &game, &options, error))
        return false;
    if (game != own_game)
        return fail_usage(error, "this engine plays %s. For %s, use %s-engine", own_game->name,
                          game->name, game->name);
    if (json_get(message, "options") && !options_equal(&options, &session->options)) {
        drop_solver(session);
        session->options = options;
    }
    session->time = read_duration(message, "time_ms", session->time);
    return true;
}

static void fit_table_to_memory(Session *session, const cJSON *message)
{
    int64_t bytes = session->request->table_bytes;
    int64_t megabytes = 0;
    if (json_as_int(json_get(message, "memory_mb"), 1, INT_MAX, &megabytes)) {
        /* The program and its libraries count towards the limit too. */
        int64_t room = megabytes * MIB / 8 * 7 - 8 * MIB;
        room = room > MIB / 4 ? room : MIB / 4;
        bytes = room < bytes ? room : bytes;
    }
    if (bytes != session->table_bytes)
        drop_solver(session);
    session->table_bytes = bytes;
}

/* What the solver learns about the initial position serves it in every position after. */
static void warm_up(Session *session, const cJSON *message, Nanos received)
{
    const Engine *engine = session->request->engine;
    Nanos allowed = read_duration(message, "startup_ms", 10 * SECOND) / 2;
    if (allowed > WARM_UP_MOVES * session->time)
        allowed = WARM_UP_MOVES * session->time;
    Position start = engine->game->start(&session->options);
    engine->solver->value(get_solver(session), &start, received + thinking_time(allowed));
}

static bool on_start(Session *session, const cJSON *message, Nanos received, Error *error)
{
    if (!read_conditions(session, message, error))
        return false;
    int64_t seed = 0;
    json_as_int(json_get(message, "seed"), INT64_MIN, INT64_MAX, &seed);
    session->random = (Random){(uint64_t)seed};
    fit_table_to_memory(session, message);
    if (plays_best(session))
        warm_up(session, message, received);
    text_add(&session->reply, "{\"ready\":true}\n");
    return send_output(&session->reply, error);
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
    json_int(out, "move", choice->line.moves[0]);
    json_int(out, "score", choice->score);
    json_int(out, "depth", choice->depth);
    json_int(out, "nodes", (int64_t)choice->nodes);
    json_moves(out, "pv", choice->line.moves, choice->line.length);
    if (choice->value.kind != VALUE_UNKNOWN)
        write_comment(out, choice);
}

static void write_move(Session *session, const Line *line, Nanos deadline)
{
    const Request *request = session->request;
    if (request->random) {
        MoveList legal = line->game->legal_moves(&line->position);
        json_int(&session->reply, "move", legal.moves[random_below(&session->random, legal.count)]);
        return;
    }
    Choice choice = plays_best(session)
                        ? choose_best(request->engine, get_solver(session), line, deadline)
                        : choose_by_depth(request->engine, line, request->depth, deadline);
    write_choice(&session->reply, &choice);
}

static bool read_turn(Session *session, const cJSON *message, Line *line, Error *error)
{
    if (!read_conditions(session, message, error))
        return false;
    *line = line_start(session->request->engine->game, &session->options);
    if (!game_json_read_moves(json_get(message, "history"), line, error))
        return fail_within(error, "\"history\"");
    return !line_is_over(line) || fail_usage(error, "the game is already over");
}

static bool on_turn(Session *session, const cJSON *message, Nanos received, Error *error)
{
    Line line;
    if (!read_turn(session, message, &line, error)) {
        fprintf(stderr, "Ignoring a turn: %s.\n", error->message);
        return true;
    }
    int ply = line.length + 1;
    json_get_int(message, "ply", 0, INT_MAX, &ply);
    json_open_object(&session->reply, NULL);
    write_move(session, &line, received + thinking_time(session->time));
    json_int(&session->reply, "ply", ply);
    json_close_object(&session->reply);
    text_add_char(&session->reply, '\n');
    return send_output(&session->reply, error);
}

/* `end` needs no answer, and whatever we do not know is ignored. */
static bool on_line(Session *session, const Text *line, Error *error)
{
    Nanos received = monotonic_now();
    cJSON *message = json_parse(text_string(line), line->length);
    const char *type = json_get_string(message, "type");
    bool ok = true;
    if (string_equal(type, "start"))
        ok = on_start(session, message, received, error);
    else if (string_equal(type, "turn"))
        ok = on_turn(session, message, received, error);
    cJSON_Delete(message);
    return ok;
}

bool speak_protocol(const Request *request, Error *error)
{
    Session session = {
        .request = request,
        .options = request->line.options,
        .time = SECOND,
        .table_bytes = request->table_bytes,
    };
    if (isatty(STDIN_FILENO))
        fprintf(stderr,
                "Waiting for a referee's messages; Ctrl-D quits, and --help tells more.\n"
                "To play against this engine yourself, run: referee play %s\n",
                request->engine->game->name);

    TypedLines input = input_open();
    bool ok = true;
    while (ok && typed_lines_next(&input))
        ok = on_line(&session, &input.line, error);
    drop_solver(&session);
    text_free(&session.reply);
    return input_close(&input, error) && ok;
}
