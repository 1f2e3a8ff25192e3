/* All the visitors' games: whose move is next, and which engines are kept between moves. */
#pragma once

#include "site/http/job_slots.h"
#include "site/http/play/browser_game.h"

enum { IDLE_MINUTES = 10 };

/* It must not move once it is open. */
typedef struct {
    JobSlots slots;
    LIST_OF(BrowserGame *) all;
    size_t most_engines;
    int64_t most_memory; /* for those engines together */
    void (*on_worked)(void *owner);
    void *owner;
} BrowserGames;

/* `on_worked` is called when a game's work is over, even from within a browser_game function. It
 * should see that browser_games_advance is called soon, and do no more. */
void browser_games_open(BrowserGames *games, Service *service, void (*on_worked)(void *owner),
                        void *owner);
void browser_games_close(BrowserGames *games);

/* As browser_game_open. It may forget the game that has been left alone for longest, but never one
 * with a move pending. */
BrowserGame *browser_games_add(BrowserGames *games, Program *program, const Settings *settings);
/* NULL for a handle that we never gave, or have forgotten. */
BrowserGame *browser_games_find(const BrowserGames *games, const char *handle);

bool browser_games_queue_is_full(const BrowserGames *games);
/* In the queue, from 1. */
size_t browser_games_place(const BrowserGames *games, const BrowserGame *game);

/* Starts the moves whose turn has come. */
void browser_games_advance(BrowserGames *games);
/* Cancels the moves that nobody waits for, and ends the engines that may not be kept. Call it
 * several times a second, until it returns false: no engine and no move is then left. */
bool browser_games_review(BrowserGames *games, Nanos now);
