#include <strings.h>

#include "rules/croquet.h"
#include "rules/game.h"
#include "rules/link4.h"

const Game *const compiled_games[] = {
    &link4_game,
    &croquet_game,
    NULL,
};

const Game *compiled_game_find(const char *name)
{
    const Game *const *game = compiled_games;
    while (*game && strcasecmp((*game)->name, name) != 0)
        game++;
    return *game;
}

const Game *game_find(const char *name, Error *error)
{
    const Game *game = compiled_game_find(name);
    if (!game)
        error_set(error, STATUS_USAGE, "there is no game '%.60s'. Choose one of: link4, croquet",
                  name);
    return game;
}
