/* The programs that go with a game: our engine for it, and the Python that runs a rules file. */
#pragma once

#include "player/program.h"
#include "rules/game.h"

/* The first call of either blocks, to find Python. The errors are the host's. Free `program` even
 * after one. */
bool rules_server_program(const Game *game, Program *program, Error *error);
/* Our engine for any game, with no arguments yet. One that only picks from `legal` needs no rules.
 */
bool engine_program(const Game *game, bool needs_rules, Program *program, Error *error);
/* Sets the error from what our engine wrote as it gave up on a rules file. False if it did not. */
bool engine_read_failure(const Game *game, const char *output, Error *error);
/* Our search meets positions that the game does not, so the fault of a program that `runs_rules` is
 * the file's, and nobody's win. It fails for such a fault. `output` is what the program wrote. */
bool engine_check_fault(const Game *game, const Program *program, const Fault *fault,
                        const char *output, Error *error);
