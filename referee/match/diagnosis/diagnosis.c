#include "match/diagnosis/diagnosis.h"

#include <assert.h>

#include "match/diagnosis/finding.h"

Fault diagnose(const Symptoms *symptoms)
{
    Finding finding = {.symptoms = symptoms, .phrases = phrasebook_for(symptoms->language)};
    if (symptoms->history)
        history_legal(symptoms->history, &finding.legal);
    if (symptoms->failure == FAILURE_ILLEGAL_MOVE && symptoms->history)
        explain_illegal_move(&finding);
    else if (symptoms->failure == FAILURE_NO_ANSWER)
        explain_silence(&finding);
    else
        explain_crash(&finding);
    assert(finding.cause && finding.detail.length > 0);
    return (Fault){
        .reason = symptoms->history ? finding.reason : REASON_NO_START,
        .cause = finding.cause,
        .detail = text_take(&finding.detail),
        .evidence = gather_evidence(symptoms),
        .ply = symptoms->history ? symptoms->history->length + 1 : 0,
        .timing = symptoms->timing,
    };
}
