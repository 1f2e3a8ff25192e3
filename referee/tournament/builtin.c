#include "tournament/builtin.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/units.h"
#include "rules/game.h"

/* Raise one when that engine would choose another move in any position: stored tournaments then
 * play its games again, and do not mix the results of two different players. */
enum { RANDOM_REVISION = 1, DEPTH_REVISION = 1, BEST_REVISION = 1 };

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

char *builtin_fingerprint(const char *name)
{
    static const int revisions[] = {RANDOM_REVISION, DEPTH_REVISION, BEST_REVISION};
    int kind = string_equal(name, "random") ? 0 : builtin_depth(name) ? 1 : 2;
    return string_format("@%s-r%d", name, revisions[kind]);
}
