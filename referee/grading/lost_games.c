#include "grading/lost_games.h"

#include <stdlib.h>

#include "store/stored_game.h"

typedef struct {
    const Folder *folder;
    const PlayedGames *games;
} LostGames;

PlayedGames lost_games_list(const Grades *grades)
{
    PlayedGames lost = {0};
    size_t *next = allocate(grades->rows.count + 1, sizeof *next);
    for (size_t before = SIZE_MAX; before != lost.count;) {
        before = lost.count;
        for (size_t i = 0; i < grades->rows.count; i++) {
            const Grade *grade = &grades->rows.items[i];
            while (next[i] < grade->games.count &&
                   !is_lost_by_rules(grade, grade->games.items[next[i]]))
                next[i]++;
            if (next[i] < grade->games.count && grade->unplayed == 0)
                LIST_ADD(&lost, grade->games.items[next[i]++]);
        }
    }
    free(next);
    return lost;
}

static bool read_game(const void *owner, size_t index, GameToSolve *game)
{
    const LostGames *lost = owner;
    ReplayedGame replay;
    Error later; /* writing the feedback meets it again */
    bool is_read =
        stored_game_play(lost->folder, lost->games->items[index].result, &replay, &later);
    if (is_read)
        *game = (GameToSolve){replay.history, replay.opening, replay.winner};
    replayed_game_free(&replay);
    return is_read;
}

bool lost_games_solve(const Folder *folder, const PlayedGames *games,
                      const AnalysisRequest *request, Solutions *solutions, Error *error)
{
    LostGames lost = {folder, games};
    return folder_solve(folder, (GameSource){games->count, read_game, &lost}, request, solutions,
                        error);
}
