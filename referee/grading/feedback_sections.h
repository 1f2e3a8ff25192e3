/* The longer sections of an entry's page. Each adds nothing where it has nothing to say. */
#pragma once

#include "analysis/replayed_game.h"
#include "grading/feedback.h"

bool feedback_add_exam(const Feedback *feedback, Page *page, Error *error);
bool feedback_add_lost_games(const Feedback *feedback, Page *page, Error *error);

/* A fold with the messages that put a program into that position. */
void feedback_add_messages(const Feedback *feedback, const History *position,
                           const ReplayedGame *replay, Page *page);
/* "4 3 5", from that ply on, counted from 0. Free it. */
char *moves_from(const History *history, int first);
