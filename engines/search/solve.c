/* `solve`: one line of exact values for each line of play on stdin. */
#include <stdio.h>
#include <unistd.h>

#include "os/now.h"
#include "search/commands.h"
#include "search/exact.h"
#include "search/streams.h"

static bool read_position(const TextLines *input, History *history, Error *error)
{
    if (input->too_long)
        return fail_usage(error, "the line is too long to be a line of play");
    if (!history_parse(history, text_string(&input->line), error))
        return false;
    int outcome = history->game->outcome(&history->position);
    if (outcome == OUTCOME_DRAW)
        return fail_usage(error, "the game is over: it is a draw");
    if (outcome != OUTCOME_OPEN)
        return fail_usage(error, "the game is over: player %d has won", outcome);
    return true;
}

static void write_values(const Request *request, void *solver, const Position *position, Text *out)
{
    const Engine *engine = request->engine;
    Nanos deadline = request->time ? monotonic_now() + request->time : NO_DEADLINE;
    if (!request->all) {
        text_add(out, value_label(engine->solver->value(solver, position, deadline)).text);
        return;
    }
    MoveList legal = engine->game->legal_moves(position);
    Value values[MAX_MOVES];
    exact_move_values(engine, solver, position, &legal, deadline, values);
    for (int i = 0; i < legal.count; i++)
        text_format(out, "%s%d:%s", i ? " " : "", legal.moves[i], value_label(values[i]).text);
}

bool run_solve(const Request *request, Error *error)
{
    if (isatty(STDIN_FILENO))
        fputs("Type a line of play, such as 31, or just Enter for the start. Ctrl-D quits.\n",
              stderr);
    const ExactSolver *exact = request->engine->solver;
    void *solver = exact->create(&request->history.options, request->table_bytes);
    TextLines input = input_open();
    Text answer = {0};
    int64_t refused = 0;
    bool ok = true;
    while (ok && text_lines_next(&input)) {
        History history = request->history;
        if (read_position(&input, &history, error)) {
            write_values(request, solver, &history.position, &answer);
        } else {
            text_format(&answer, "error: %s", error->message);
            refused++;
        }
        text_add_char(&answer, '\n');
        ok = send_output(&answer, error);
    }
    text_free(&answer);
    exact->destroy(solver);
    if (!input_close(&input, error) || !ok)
        return false;
    if (refused > 0)
        error_set(error, STATUS_NO, "%lld line%s had no value: see each \"error:\" in the output",
                  (long long)refused, plural(refused));
    return refused == 0;
}
