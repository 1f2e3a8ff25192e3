#include "submission/reupload.h"

#include <ctype.h>

#include "submission/file_name.h"

/* The length of the stem without one mark at its end. */
static size_t length_without_mark(const char *stem, size_t length)
{
    bool bracketed = length > 0 && stem[length - 1] == ')';
    size_t end = length - bracketed;
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)stem[start - 1]))
        start--;
    if (start == end || end - start > 2 || start < 2 || stem[start - 1] != (bracketed ? '(' : '-'))
        return length;
    return start - 1 - (bracketed && start > 2 && stem[start - 2] == ' ');
}

char *file_name_before_reupload(const char *name)
{
    const char *extension = file_name_extension(name);
    size_t whole = (size_t)(extension - name) - (*extension != '\0');
    size_t length = whole;
    while (length_without_mark(name, length) < length)
        length = length_without_mark(name, length);
    return length < whole ? string_format("%.*s%s", (int)length, name, name + whole) : NULL;
}
