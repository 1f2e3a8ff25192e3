#include "tournament/builtin.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "builder/build_queue.h"
#include "os/files.h"

/* Raise one when that engine would choose another move in any position: stored tournaments then
 * play its games again, and do not mix the results of two different players. */
enum { RANDOM_REVISION = 1, DEPTH_REVISION = 1, BEST_REVISION = 1 };

static const char depth_prefix[] = "depth";

static const char *depth_of(const char *name)
{
    return string_starts_with(name, depth_prefix) ? name + strlen(depth_prefix) : NULL;
}

bool builtin_check(const char *name, Error *error)
{
    const char *digits = depth_of(name);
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
    int kind = string_equal(name, "random") ? 0 : depth_of(name) ? 1 : 2;
    return string_format("@%s-r%d", name, revisions[kind]);
}

bool program_of_builtin(const Settings *settings, const char *builtin, Program *program,
                        Error *error)
{
    *program = (Program){.language = "built-in"};
    if (!builtin_check(builtin, error))
        return false;
    char *path = string_format("%s/%s-engine", programs_directory(), settings->game->name);
    if (access(path, X_OK) != 0) {
        error_set(error, STATUS_HOST, "cannot run %s: %m. Build it with `make`", path);
        free(path);
        return false;
    }
    /* It reads no file, so it runs in a folder that every engine may read anyway. */
    program->directory = string_copy("/usr");
    strings_add(&program->readable, path);
    strings_add_owned(&program->argv, path);
    if (string_equal(builtin, "random"))
        strings_add(&program->argv, "--random");
    if (depth_of(builtin)) {
        strings_add(&program->argv, "--depth");
        strings_add(&program->argv, depth_of(builtin));
    }
    return true;
}
