/* Runs a program that had a segmentation fault once more, to see whether its stack overflows. */
#pragma once

#include "base/text.h"
#include "player/warden_client.h"

typedef struct Rerun Rerun;

/* Called once, and never from within a rerun_ function. It may close the rerun. */
typedef void (*RerunHandler)(void *owner, bool has_overflowed);

/* `input` is all that it gets to read, so the launch needs no `stdio`. NULL if it cannot start. */
Rerun *rerun_open(uv_loop_t *loop, Launch launch, const Text *input, Nanos patience,
                  RerunHandler on_done, void *owner);
/* At any time. NULL is fine. */
void rerun_close(Rerun *rerun);
