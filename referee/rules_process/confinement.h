/* A rules file may be a stranger's, so it runs confined, whatever a tournament's settings say. */
#pragma once

#include "player/warden_client.h"
#include "rules/game.h"

#define TRUST_VARIABLE "REFEREE_TRUST_RULES"

/* From now on, any rules file may run unconfined where the machine cannot confine it. */
void rules_trust_all(void);

/* Fails if this machine cannot confine the file, unless it is ours or is trusted. The first call
 * blocks, to try the sandbox. */
bool rules_may_run(const char *name, bool is_ours, Error *error);

/* For a program that runs a game's rules, with the one descriptor as all its streams. */
Launch rules_launch(const Game *game, const Program *program, int descriptor, int core);

/* Of such a program that ended too soon: what the file did, as in "used more than 1G of memory". It
 * is NULL, and the error is set, if the host is to blame. */
const char *rules_ending(const Game *game, const ProcessExit *process_exit, Error *error);
/* Sets the error in either case. */
bool rules_fail_stopped(const Game *game, const ProcessExit *process_exit, Error *error);
