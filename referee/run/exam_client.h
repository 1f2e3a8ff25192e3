/* Has our engine program draw the exam's positions from the secret seed. */
#pragma once

#include "base/notifier.h"
#include "match/settings.h"
#include "tournament/exam.h"

/* Adds up to `count` questions for each of the levels, in their order, and waits until that is
 * done. A level gets fewer if the game has too few such positions. The questions of one level
 * depend only on the game, its options and the seed, and a longer list starts with the shorter. */
bool exam_client_draw(const Settings *settings, const int *levels, size_t level_count, int count,
                      const Notifier *notifier, Questions *questions, Error *error);
