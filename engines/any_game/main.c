/* Our engine for any rules file: the same minimax, with the file's own evaluate and order of moves.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "any_game/python.h"
#include "any_game/random_player.h"
#include "rules_file/answers.h"
#include "search/engine.h"

enum { LARGEST_PLAIN_GUESS = 10000, POINTS_A_FOLD = 50 };

/* A guess must stay below the score of any win, so huge ones are squeezed, and keep their order. */
static Score evaluate(const History *history)
{
    double guess = answers_get(history, WANT_SCORE)->score;
    double folds = log(fmin(fabs(guess), 1e300) / LARGEST_PLAIN_GUESS);
    return folds <= 0 ? guess : copysign(LARGEST_PLAIN_GUESS + POINTS_A_FOLD * folds, guess);
}

static void ordered_moves(const History *history, MoveList *ordered)
{
    history_legal(history, ordered);
}

static int fail(const char *command, const Error *error)
{
    fprintf(stderr, "%s: %s\n", command, error->message);
    return (int)error->status;
}

int main(int argc, char **argv)
{
    static char command[128];
    snprintf(command, sizeof command, RULES_ENGINE_COMMAND, getenv(RULES_NAME_VARIABLE) ?: "GAME");
    argv[0] = command;
    Error error;
    if (argc == 2 && string_equal(argv[1], FROM_LEGAL_OPTION))
        return play_from_legal(&error) ? STATUS_DONE : fail(command, &error);
    const Engine engine = {
        .game = python_open_game(&error),
        .command = command,
        .examples = "  referee engine othello explain d3 c5 --depth 2\n"
                    "  echo | referee engine kalah solve --all --set pits=3 --set seeds=2\n"
                    "  referee engine isolation.py perft 4",
        .evaluate = evaluate,
        .ordered_moves = ordered_moves,
        .is_slow = true,
    };
    return engine.game ? engine_main(&engine, argc, argv) : fail(command, &error);
}
