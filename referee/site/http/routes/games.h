/* The routes that read games from the log. */
#pragma once

#include "analysis/replayed_game.h"
#include "site/http/service.h"

void games_answer_list(Service *service, Exchange *exchange);
/* The exchange's variant is one of these. */
enum { GAME_RECORD, GAME_VIEW };
void games_answer_replay(Service *service, Exchange *exchange);

/* These two reply with the error when they fail. The rest of the path is an id, or its start. */
const Result *games_find(Service *service, Exchange *exchange);
/* Call replayed_game_free only if it succeeds. */
bool games_read(Service *service, Exchange *exchange, ReplayedGame *replay);

/* That game's record as the log has it, with all that is private; or NULL. It does not reply. */
cJSON *games_peek(const Service *service, const Exchange *exchange);
void games_reply_damaged(Exchange *exchange);
