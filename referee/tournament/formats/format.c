#include "tournament/formats/format.h"

#include <strings.h>

const Format *const formats[] = {&round_robin_format, &against_format, &swiss_format,
                                 &knockout_format, NULL};

const Format *format_of_kind(const char *kind)
{
    const Format *const *format = formats;
    while (*format && !string_equal((*format)->kind, kind))
        format++;
    return *format;
}

const Format *format_parse(const char *text, Error *error)
{
    for (const Format *const *format = formats; *format; format++)
        if (*format != &against_format &&
            (strcasecmp((*format)->name, text) == 0 || strcasecmp((*format)->kind, text) == 0))
            return *format;
    error_set(error, STATUS_USAGE,
              "there is no format '%.60s'. Give round-robin, swiss or knockout", text);
    return NULL;
}
