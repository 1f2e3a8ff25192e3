/* What every student on the roster is told of the tournament. Its seed is no part of that. */
#pragma once

#include "site/private/host_facts.h"
#include "site/private/private_view.h"
#include "submission/starters.h"

/* Whether the students' part of a rules file works by itself. It blocks. */
bool assignment_check_starters(const Game *game, Error *error);
/* For the caller to free. NULL for a kind that students do not get. */
char *assignment_starter(const Game *game, const StarterKind *kind);

void assignment_write(const PrivateView *view, const HostFacts *facts, Text *out);
