/* A game with the exact value of each move: solved when someone first looks, and then kept. */
#pragma once

#include "site/http/service.h"

Analyses *analyses_open(Service *service);
void analyses_close(Analyses *analyses);
void analyses_answer(Service *service, Exchange *exchange);
