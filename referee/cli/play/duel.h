/* One game between the person and an engine. */
#pragma once

#include "match/settings.h"
#include "os/event_loop.h"

/* A game that is quit, or that the engine forfeits, is no failure. */
bool duel_play(EventLoop *loop, const Settings *settings, const CourseOptions *course,
               const char *entry, int person_seat, Error *error);
