#include "player/closed_path.h"

#include <ctype.h>
#include <stdlib.h>

#include "match/diagnosis/denied_path.h"
#include "os/files.h"
#include "warden/system_paths.h"

/* Where it may read, it was denied a write. */
static bool may_read(const Program *program, const char *real)
{
    Strings system = {0};
    system_paths_list(&system);
    bool is_open = paths_find_holder(&system, real) ||
                   (program->directory && path_holds(program->directory, real));
    for (size_t i = 0; i < program->readable.count; i++)
        is_open |= path_holds(program->readable.items[i], real);
    strings_free(&system);
    return is_open;
}

/* Somebody else's home folder could give away whose entry this is. */
static bool is_personal(const char *path)
{
    const char *home = getenv("HOME");
    return strstr(path, "/home/") && !(home && home[0] && path_is_within(path, home));
}

/* Since it exists, its words are this machine's and not the program's. */
static bool may_be_told(const char *path)
{
    enum { LONGEST = 200 };
    for (const char *at = path; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("/._+-@ ", *at))
            return false;
    return strlen(path) <= LONGEST && !strstr(path, "/..") && !is_personal(path);
}

ClosedPath closed_path_find(const Program *program, const char *output)
{
    Strings paths = denied_paths_find(output);
    ClosedPath closed = {0};
    for (size_t i = 0; i < paths.count && !closed.path; i++) {
        char *real = realpath(paths.items[i], NULL);
        /* What is in these is no part of a language, and some of it would be ours. */
        if (real && !path_is_within(real, "/dev") && !path_is_within(real, "/proc") &&
            !may_read(program, real))
            closed = (ClosedPath){string_copy(paths.items[i]), may_be_told(paths.items[i])};
        free(real);
    }
    strings_free(&paths);
    return closed;
}

char *closed_path_advice(const Program *program, const char *output)
{
    ClosedPath closed = closed_path_find(program, output);
    if (!closed.path)
        return NULL;
    Text advice = {0};
    denied_path_advise(&advice, closed.may_be_told ? closed.path : NULL);
    free(closed.path);
    return text_take(&advice);
}
