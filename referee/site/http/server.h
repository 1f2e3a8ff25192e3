/* The site and its routes, served on the tournament's own loop. */
#pragma once

#include <uv.h>

#include "player/program.h"
#include "run/hand_in/hand_in.h"
#include "site/http/address.h"
#include "site/site.h"

typedef struct Server Server;

typedef struct {
    const char *listen;     /* "127.0.0.1:8080" */
    const char *public_url; /* or NULL */
    Privacy privacy;
} ServerOptions;

typedef struct {
    GameId id;
    const char *names[2];
    const History *history;
} LiveGame;

typedef LIST_OF(LiveGame) LiveGames;

/* What the server may ask of the tournament. The answers last until the loop next runs. */
typedef struct {
    const Folder *folder;
    void *owner;
    void (*list_live_games)(void *owner, LiveGames *games);
    /* NULL while the entry is being built. */
    const Program *(*find_program)(void *owner, const char *name);
    /* Tells the instructor what a visitor may not be told. */
    void (*warn)(const Error *failure);
    HandIn *hand_in; /* NULL without --submit. It outlasts server_close */
} ServerSource;

/* Binds the address, so that a mistake in it is found before anything else is done. */
Server *server_open(uv_loop_t *loop, const ServerOptions *options, Error *error);
/* It waits for a rules file, which the server never does afterwards. */
bool server_start(Server *server, const ServerSource *source, Error *error);
const Address *server_address(const Server *server);

/* A game began, so there is something live to show until it is recorded. */
void server_game_began(Server *server);
/* A game was added to the folder. `record` has no newline. */
void server_game_recorded(Server *server, GameId id, const char *record, size_t length);
/* The folder's entries and schedule were made anew. */
void server_entries_changed(Server *server);

/* The loop must run on, to free the server. */
void server_close(Server *server);
