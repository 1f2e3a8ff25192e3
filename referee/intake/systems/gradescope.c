/* submission_<id>/. Who and when are in a file beside those, which submitters.c reads. */
#include <stdlib.h>

#include "intake/systems/parsers.h"

bool parse_gradescope(const char *name, const char *below, NameParts *parsed)
{
    static const char mark[] = "submission_";
    if (!string_starts_with(name, mark))
        return false;
    const char *id = name + strlen(mark);
    if (count_id_digits(id) == 0 || id[count_id_digits(id)] != '\0')
        return false;
    parsed->owner = string_copy(name);
    parsed->attempt = strtoll(id, NULL, 10);
    parsed->file = path_in_submission("", below);
    return true;
}
