#include "intake/systems/parsers.h"

#include "os/files.h"
#include "submission/file_name.h"

enum { MAX_ID_DIGITS = 18 };

size_t count_id_digits(const char *text)
{
    size_t count = strspn(text, "0123456789");
    return count <= MAX_ID_DIGITS ? count : 0;
}

char *path_in_submission(const char *ending, const char *below)
{
    if (!*ending && *below)
        return string_copy(below);
    const char *top = !*ending || word_is_among(ending, ". ..") ? "file" : ending;
    return *below ? path_join(top, below) : string_copy(top);
}
