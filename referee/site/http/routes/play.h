/* A visitor's game against an engine. No request waits for long: the page asks for a move again and
 * again, and is told each time how far it has come. */
#pragma once

#include "site/http/service.h"

Play *play_open(Service *service);
void play_close(Play *play);

/* The request has either "builtin" or "entry". The reply has the game's "handle". */
void play_answer_start(Service *service, Exchange *exchange);
/* The request has "handle" and "moves". For a handle that is unknown, the reply's "progress" is
 * "forgotten". It is "replaced" if another request for the game comes meanwhile. */
void play_answer_move(Service *service, Exchange *exchange);
/* Ends the process of the request's "handle", and any move. The game may still go on. */
void play_answer_stop(Service *service, Exchange *exchange);
