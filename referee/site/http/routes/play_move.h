/* An engine's move in a browser game. The browser keeps the game and each move gets a new process,
 * so a person who thinks, or leaves, holds nothing here. */
#pragma once

#include "site/http/service.h"

typedef struct Sparring Sparring;

Sparring *sparring_open(Service *service);
void sparring_close(Sparring *sparring);

/* The request has "moves", and either "builtin" or "entry". */
void sparring_answer(Sparring *sparring, Exchange *exchange);
