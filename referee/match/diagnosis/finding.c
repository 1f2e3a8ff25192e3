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

bool wants_named_move(const Finding *finding)
{
    for (int i = 0; i < finding->legal.count; i++)
        if (!move_is_number(finding->legal.moves[i]))
            return true;
    return false;
}

const char *how_to_reply(const Finding *finding)
{
    const Phrasebook *phrases = finding->phrases;
    if (!finding->symptoms->history)
        return phrases->send_ready;
    return phrases->send_named_move && wants_named_move(finding) ? phrases->send_named_move
                                                                 : phrases->send_move;
}
