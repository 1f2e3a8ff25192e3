/* What every student gets: the assignment, and the files to start from. */
#pragma once

#include "site/http/service.h"

Handout *handout_open(Service *service);
/* The loop must run on, to free it. */
void handout_close(Handout *handout);

/* GET /me/assignment */
void handout_answer(Service *service, Exchange *exchange);
/* GET /me/starters/KIND */
void handout_answer_starter(Service *service, Exchange *exchange);
