/* Asks a rules file about a line of play while the loop goes on. After that the Game's functions
 * answer at once for those positions. Each learner has a process of its own, so that one slow call
 * holds up nobody else. */
#pragma once

#include <uv.h>

#include "rules_file/wire.h"

typedef struct Learner Learner;

/* `failure` is NULL if all went well. Never called from within a learner_ function, or after
 * learner_close. It may call any of them. */
typedef void (*LearnHandler)(void *owner, const Error *failure);

/* Only for a game that has a `source`. `core` is as in Launch. No process starts yet. */
Learner *learner_open(uv_loop_t *loop, int core, LearnHandler on_learned, void *owner);
/* At any time. The loop must run on, to free the learner. */
void learner_close(Learner *learner);

/* One at a time. The query is copied. Its `more` need not be legal, or even be moves: learning
 * stops at the first word that is not. Options that the file refuses are a failure. */
void learner_ask(Learner *learner, const Query *query);
/* In its place: asks which rule forbids a move, which must be a move's word. It never fails. */
void learner_explain(Learner *learner, const History *line, const char *move);
const char *learner_explanation(const Learner *learner);
/* Whether the position that the line leads to needs no asking. It then counts as learned. */
bool learner_knows(Learner *learner, const History *line, unsigned wants);
/* What was learned stays known until this. */
void learner_release(Learner *learner);
