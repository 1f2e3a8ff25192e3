#include "run/doctor/host_report.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static char *as_sentence(const char *message)
{
    char *sentence = string_format("%s%s", message, string_ends_with(message, ".") ? "" : ".");
    sentence[0] = (char)toupper((unsigned char)sentence[0]);
    return sentence;
}

/* Languages are tried side by side, and end in any order. */
static bool comes_before(const HostRow *row, const HostRow *other)
{
    if (row->topic != other->topic)
        return row->topic < other->topic;
    return row->topic == TOPIC_LANGUAGES && strcmp(row->name, other->name) < 0;
}

void host_report_add(HostReport *report, Topic topic, const char *name, Health health,
                     const char *advice, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *detail = string_format_list(format, arguments);
    va_end(arguments);
    HostRow row = {topic, name, health, detail, advice ? as_sentence(advice) : NULL};
    LIST_ADD(&report->rows, row);
    HostRow *place = &report->rows.items[report->rows.count - 1];
    for (; place > report->rows.items && comes_before(&row, place - 1); place--)
        *place = place[-1];
    *place = row;
}

bool host_report_can_run(const HostReport *report)
{
    for (size_t i = 0; i < report->rows.count; i++)
        if (report->rows.items[i].health == HEALTH_FAILED)
            return false;
    return true;
}

void host_report_free(HostReport *report)
{
    for (size_t i = 0; i < report->rows.count; i++) {
        free(report->rows.items[i].detail);
        free(report->rows.items[i].advice);
    }
    free(report->rows.items);
    *report = (HostReport){0};
}
