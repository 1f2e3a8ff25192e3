/* Adds to the schedule of a Swiss or a knockout what its results now call for. */
#pragma once

#include "store/folder.h"

typedef enum {
    NEXT_IS_NOTHING,
    NEXT_ARE_FURTHER_GAMES, /* of ties that are level */
    NEXT_IS_A_STAGE,        /* which is now in the log */
    NEXT_LACKS_FIELD,       /* the error says what stage 1 waits for */
    NEXT_HAS_FAILED,
} NextGames;

/* Call it when no game is on, and no entry is being built. */
NextGames next_stage_schedule(Folder *folder, Error *error);
