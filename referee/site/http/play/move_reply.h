/* Tells a visitor how far their engine's move has come. */
#pragma once

#include "site/http/play/browser_games.h"

/* Replies with a MoveProgress, as web/live/remote_engine.js declares it, or with an error. After an
 * error the same move can be asked for again. */
void move_reply(const BrowserGames *games, BrowserGame *game, Exchange *exchange);
