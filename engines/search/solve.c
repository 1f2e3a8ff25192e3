/* `solve`: one line of exact values for each line of play on stdin. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/now.h"
#include "search/commands.h"
#include "search/exact.h"
#include "search/streams.h"

/* A line that begins "?100ms " asks for a move beside the value, and has its own time. */
static bool read_time(const char **line, Nanos *time, Error *error)
{
    if (**line != '?')
        return true;
    size_t length = strcspn(*line, " ");
    char *word = string_copy_part(*line + 1, length - 1);
    bool is_time = parse_duration(word, time, error) &&
                   (*time > 0 || fail_usage(error, "give a time above zero, such as ?2s"));
    free(word);
    *line += length;
    return is_time;
}

static bool read_position(const TextLines *input, History *history, Nanos *own_time, Error *error)
{
    if (input->too_long)
        return fail_usage(error, "the line is too long to be a line of play");
    const char *line = text_string(&input->line);
    if (!read_time(&line, own_time, error) || !history_parse(history, line, error))
        return false;
    int outcome = history_outcome(history);
    if (outcome == OUTCOME_DRAW)
        return fail_usage(error, "the game is over: it is a draw");
    if (outcome != OUTCOME_OPEN)
        return fail_usage(error, "the game is over: player %d has won", outcome);
    return true;
}

static void write_values(const Request *request, void *solver, const History *history, Text *out)
{
    const Engine *engine = request->engine;
    Nanos deadline = request->time ? monotonic_now() + request->time : NO_DEADLINE;
    if (!request->all) {
        text_add(out, value_label(exact_value(engine, solver, history, deadline)).text);
        return;
    }
    MoveList legal;
    history_legal(history, &legal);
    Value values[MAX_MOVES];
    exact_move_values(engine, solver, history, &legal, deadline, values);
    for (int i = 0; i < legal.count; i++)
        text_format(out, "%s%s:%s", i ? " " : "", move_label(legal.moves[i]).text,
                    value_label(values[i]).text);
}

static void write_proof(const Engine *engine, void *solver, const History *history, Nanos time,
                        Text *out)
{
    Proof proof = exact_proof(engine, solver, history, monotonic_now() + time);
    text_add(out, value_label(proof.value).text);
    if (proof.move == NOT_A_MOVE)
        return;
    text_format(out, " %s", move_label(proof.move).text);
    if (proof.value.kind == VALUE_UNKNOWN)
        text_format(out, " %d", proof.safe_plies);
}

bool run_solve(const Request *request, Error *error)
{
    if (isatty(STDIN_FILENO))
        fprintf(stderr, "Type a line of play%s, or just Enter for the start. Ctrl-D quits.\n",
                request->history.game->has_digit_moves ? ", such as 31" : "");
    const ExactSolver *exact = request->engine->solver;
    void *solver = exact ? exact->create(&request->history.options, request->table_bytes) : NULL;
    TextLines input = input_open();
    Text answer = {0};
    int64_t refused = 0;
    bool ok = true;
    while (ok && text_lines_next(&input)) {
        History history = request->history;
        Nanos own_time = 0;
        if (!read_position(&input, &history, &own_time, error)) {
            text_format(&answer, "error: %s", error->message);
            refused++;
        } else if (own_time) {
            write_proof(request->engine, solver, &history, own_time, &answer);
        } else {
            write_values(request, solver, &history, &answer);
        }
        text_add_char(&answer, '\n');
        ok = game_check(history.game, error) && send_output(&answer, error);
    }
    text_free(&answer);
    if (exact)
        exact->destroy(solver);
    if (!input_close(&input, error) || !ok)
        return false;
    if (refused > 0)
        error_set(error, STATUS_NO, "%lld line%s had no value: see each \"error:\" in the output",
                  (long long)refused, plural(refused));
    return refused == 0;
}
