/* A game with the exact value of each move: solved when someone first looks, and then kept. */
#pragma once

#include "site/http/service.h"

typedef struct Analyses Analyses;

Analyses *analyses_open(Service *service);
void analyses_close(Analyses *analyses);
void analyses_answer(Analyses *analyses, Exchange *exchange);
