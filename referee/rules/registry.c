#include <strings.h>

#include "rules/croquet.h"
#include "rules/game.h"
#include "rules/link4.h"

const Game *const all_games[] = {
    &link4_game,
    &croquet_game,
    NULL,
};

const Game *game_find(const char *name, Error *error)
{
    for (const Game *const *game = all_games; *game; game++)
        if (strcasecmp((*game)->name, name) == 0)
            return *game;

    Text names = {0};
    for (const Game *const *game = all_games; *game; game++)
        text_format(&names, "%s%s", names.length ? ", " : "", (*game)->name);
    error_set(error, STATUS_USAGE, "there is no game '%.60s'. Choose one of: %s", name, names.data);
    text_free(&names);
    return NULL;
}
