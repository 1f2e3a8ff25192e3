#include <stdarg.h>
#include <stdio.h>

#include "match/diagnosis/finding.h"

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

Fault diagnose(const Symptoms *symptoms)
{
    Finding finding = {.symptoms = symptoms, .phrases = phrasebook_for(symptoms->language)};
    if (symptoms->failure == FAILURE_ILLEGAL_MOVE && symptoms->history)
        explain_illegal_move(&finding);
    else if (symptoms->failure == FAILURE_NO_ANSWER)
        explain_silence(&finding);
    else
        explain_crash(&finding);
    return (Fault){
        .reason = symptoms->history ? finding.reason : REASON_NO_START,
        .cause = finding.cause,
        .detail = text_take(&finding.detail),
        .evidence = gather_evidence(symptoms),
        .ply = symptoms->history ? symptoms->history->length + 1 : 0,
        .timing = symptoms->timing,
    };
}
