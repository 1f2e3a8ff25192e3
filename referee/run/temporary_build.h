/* One entry, taken in and built in a temporary folder, for `check` and `play`. */
#pragma once

#include "match/settings.h"
#include "os/event_loop.h"
#include "player/program.h"
#include "tournament/entry.h"

typedef struct {
    char *store;
    Entry entry;
    Strings notes;   /* on what was left out of it */
    Program program; /* may be broken */
} TemporaryBuild;

/* Runs the loop until the entry is built, or a signal interrupts that.
 * Call temporary_build_close whether it fails or not. */
bool temporary_build_open(TemporaryBuild *build, EventLoop *loop, const Settings *settings,
                          const CourseOptions *course, const char *argument, Error *error);
void temporary_build_close(TemporaryBuild *build);
