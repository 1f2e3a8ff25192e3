#include <strings.h>

#include "base/memory.h"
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

static LIST_OF(const Game *) known;

const Game *const *known_games(void)
{
    return known.items ? known.items : compiled_games;
}

void known_games_add(const Game *game)
{
    for (size_t i = 0; known.count == i && i < COUNT_OF(compiled_games); i++)
        LIST_ADD(&known, compiled_games[i]);
    known.items[known.count - 1] = game;
    LIST_ADD(&known, NULL);
}
