/* What a student may know of their own entry. */
#pragma once

#include "site/http/service.h"

/* GET /api/me */
void me_answer(Service *service, Exchange *exchange);
/* GET /me/games */
void me_answer_games(Service *service, Exchange *exchange);
/* GET /me/games/ID */
void me_answer_game(Service *service, Exchange *exchange);
