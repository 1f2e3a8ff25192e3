#include "match/diagnosis/finding.h"

#include <stdarg.h>
#include <stdio.h>

bool conclude(Finding *finding, const char *cause, const char *format, ...)
{
    char sentences[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentences, sizeof sentences, format, arguments);
    va_end(arguments);
    finding->cause = cause;
    text_format(&finding->detail, " %s", sentences);
    return true;
}

const char *how_to_reply(const Finding *finding)
{
    return finding->symptoms->history ? finding->phrases->send_move : finding->phrases->send_ready;
}
