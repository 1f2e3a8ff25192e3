#include "match/diagnosis/denied_path.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { MOST_PATHS = 32 };

static bool tells_of_denial(const char *line)
{
    static const char *const signs[] = {"permission denied", "EACCES", "AccessDenied", "is denied"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcasestr(line, signs[i]))
            return true;
    return false;
}

static void add_path(Strings *paths, const char *start, size_t length)
{
    while (length > 0 && strchr(" .", start[length - 1]))
        length--;
    char *path = string_copy_part(start, length);
    if (length > 1 && paths->count < MOST_PATHS && !strings_contain(paths, path))
        strings_add(paths, path);
    free(path);
}

/* A space may be part of a path, or end it. */
static void add_paths_in(Strings *paths, const char *line)
{
    for (size_t i = strlen(line); i-- > 0;) {
        if (line[i] == '/' && (i == 0 || strchr(" \t'\"`(=[", line[i - 1]))) {
            add_path(paths, line + i, strcspn(line + i, "'\"`:()[],;"));
            add_path(paths, line + i, strcspn(line + i, "'\"`:()[],; "));
        }
    }
}

Strings denied_paths_find(const char *output)
{
    char *copy = string_copy(output);
    Words lines = {0};
    char *rest = NULL;
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        LIST_ADD(&lines, line);
    Strings paths = {0};
    /* Racket and SBCL give the path on the line before. */
    for (size_t i = lines.count; i-- > 0;)
        if (tells_of_denial(lines.items[i]))
            add_paths_in(&paths, lines.items[i > 0 && !strchr(lines.items[i], '/') ? i - 1 : i]);
    free(lines.items);
    free(copy);
    return paths;
}

/* The error is the same for reading and for writing, so we cannot tell which it tried. */
char *denied_path_advice(const char *path)
{
    const char *quote = path && strchr(path, ' ') ? "'" : "";
    return string_format(
        "The sandbox denied it %s. If that is a file of yours, hand it in and open it by a "
        "relative path, or, to write it, put it in $TMPDIR. If it is part of an installed language "
        "or library, this is not your mistake: the instructor can open it with --allow-read %s%s%s",
        path ? path : "a path, which its error message names", quote, path ? path : "PATH", quote);
}
