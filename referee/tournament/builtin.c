#include "tournament/builtin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/units.h"
#include "rules/history.h"

/* Raise one when that engine would choose another move in any position: stored tournaments then
 * play its games again, and do not mix the results of two different players. */
enum { RANDOM_REVISION = 1, DEPTH_REVISION = 1, BEST_REVISION = 1 };

enum { SAMPLE_GAMES = 4, MOST_NODES_FOR_A_MOVE = 1000 * 1000, DEPTH_THAT_ALWAYS_FITS = 2 };

static const char depth_prefix[] = "depth";

const char *builtin_depth(const char *name)
{
    return string_starts_with(name, depth_prefix) ? name + strlen(depth_prefix) : NULL;
}

bool builtin_check(const char *name, Error *error)
{
    const char *digits = builtin_depth(name);
    int64_t depth = 0;
    if (string_equal(name, "random") || string_equal(name, "best") ||
        (digits && digits[0] != '0' && digits[strspn(digits, "0123456789")] == '\0' &&
         parse_integer(digits, 1, MAX_PLIES, &depth, error)))
        return true;
    return fail_usage(error,
                      "there is no built-in engine @%s. Use @random, @best, or @depth1 to @depth%d",
                      name, MAX_PLIES);
}

/* Plays a random game, and returns the greatest depth that fits at each of its moves. A tree has
 * about as many lines as the product of the choices along one of them, and alpha-beta with no good
 * order of moves visits that number to the power 3/4. */
static int deepest_in_game(const Settings *settings, uint64_t seed)
{
    Random random = {scramble(seed)};
    History history = history_start(settings->game, &settings->options);
    double logarithms[MAX_PLIES];
    double sum = 0; /* from `first` on */
    int first = 0;
    int deepest = MAX_PLIES;
    MoveList legal;
    for (history_legal(&history, &legal); legal.count > 0; history_legal(&history, &legal)) {
        sum += logarithms[history.length] = 0.75 * log(legal.count);
        while (sum > log(MOST_NODES_FOR_A_MOVE)) {
            deepest = MIN(deepest, history.length - first);
            sum -= logarithms[first++];
        }
        history_play(&history, legal.moves[random_below(&random, legal.count)]);
    }
    return deepest;
}

bool builtin_check_depth(const Settings *settings, const char *name, Error *error)
{
    long depth = builtin_depth(name) ? strtol(builtin_depth(name), NULL, 10) : 0;
    if (depth <= DEPTH_THAT_ALWAYS_FITS || !settings->game->source)
        return true;
    int deepest = MAX_PLIES;
    for (uint64_t seed = 0; seed < SAMPLE_GAMES; seed++) {
        int in_game = deepest_in_game(settings, seed);
        deepest = MIN(deepest, in_game);
    }
    return game_check(settings->game, error) &&
           (depth <= deepest ||
            fail_usage(error,
                       "@%s is hopeless for %s: it always finishes its depth, and one move could "
                       "take over a million positions. Use @depth%d at most, or @best, which stops "
                       "for the clock",
                       name, settings->game->name, deepest));
}

char *builtin_fingerprint(const char *name)
{
    static const int revisions[] = {RANDOM_REVISION, DEPTH_REVISION, BEST_REVISION};
    int kind = string_equal(name, "random") ? 0 : builtin_depth(name) ? 1 : 2;
    return string_format("@%s-r%d", name, revisions[kind]);
}
