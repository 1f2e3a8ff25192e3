/* An engine's move in a browser game. The browser keeps the game and each move gets a new process,
 * so a person who thinks, or leaves, holds nothing here. */
#pragma once

#include "site/http/service.h"

PlayMove *play_move_open(Service *service);
void play_move_close(PlayMove *play_move);

/* Adds the member "builtins": those that a person may play. It waits for a rules file. */
void play_move_write_builtins(const Settings *settings, Text *out);

/* The request has "moves", and either "builtin" or "entry". */
void play_move_answer(Service *service, Exchange *exchange);
