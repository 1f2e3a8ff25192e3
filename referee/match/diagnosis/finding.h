/* A diagnosis in the making, and the places where we look for one. */
#pragma once

#include "match/diagnosis/diagnosis.h"
#include "match/diagnosis/phrasebook.h"

typedef struct {
    const Symptoms *symptoms;
    const Phrasebook *phrases;
    MoveList legal; /* empty before the game */
    Reason reason;
    const char *cause;
    Text detail; /* starts with what happened; the cause and the fix follow */
} Finding;

/* Names the cause, and adds sentences to the detail. True, for `return conclude(...)`. */
bool conclude(Finding *finding, const char *cause, const char *format, ...) PRINTF_LIKE(3);

/* Whether any legal move is a name such as "d3", and so needs quotes. */
bool wants_named_move(const Finding *finding);
/* The code that sends the reply that we were waiting for. */
const char *how_to_reply(const Finding *finding);

/* Each list of signs ends with NULL. */
#define SIGNS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* Whether its last report of an error has any of them. */
bool stderr_shows(const Symptoms *symptoms, const char *const *signs);

/* Each of these is false, and adds nothing, when it finds no sign that it knows. */
bool explain_misprint(Finding *finding, const char *output);
bool explain_stderr(Finding *finding);
bool explain_error_kind(Finding *finding);
bool explain_exhaustion(Finding *finding);
bool explain_held_reply(Finding *finding);
bool explain_missing_field(Finding *finding, const char *field);
/* `has_misread`: it died of reading something other than what it expected. */
bool explain_prompt(Finding *finding, bool has_misread);

/* Whether it was the bank that it ran out of. The next two are only for that case. */
bool has_emptied_bank(const Symptoms *symptoms);
void state_empty_bank(Finding *finding);
/* False unless its earlier moves are to blame. */
bool explain_spent_bank(Finding *finding);
/* A clause, with no full stop. */
const char *how_to_budget(const Settings *settings);

/* Each is one call of `conclude`. */
bool conclude_reads_to_end(Finding *finding);
bool conclude_prompt(Finding *finding);

/* These always conclude. */
void explain_silence(Finding *finding);
void explain_crash(Finding *finding);
void explain_illegal_move(Finding *finding);

/* Whether a line of the text is a well-formed reply of the kind that we were waiting for. */
bool holds_reply(const Finding *finding, const char *text);

/* What the engine wrote, within about 2 KB. */
char *gather_evidence(const Symptoms *symptoms);
