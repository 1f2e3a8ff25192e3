/* An engine's move in a browser game. The browser keeps the game and each move gets a new process,
 * so a person who thinks, or leaves, holds nothing here. */
#pragma once

#include "site/http/service.h"

PlayMove *play_move_open(Service *service);
void play_move_close(PlayMove *play_move);

/* Those that are not hopeless for the game. It waits for a rules file. */
Strings play_move_builtins(const Settings *settings);

/* The request has "moves", and either "builtin" or "entry". */
void play_move_answer(Service *service, Exchange *exchange);
