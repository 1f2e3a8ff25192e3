/* Which candidate to try next, and which is the program once the trying is over. */
#pragma once

#include "match/fault.h"
#include "submission/classified_file.h"

typedef enum {
    CANDIDATE_UNTRIED,
    CANDIDATE_LACKS_TOOL,
    CANDIDATE_BROKEN, /* it did not build */
    CANDIDATE_SILENT, /* it did not answer `start` */
    CANDIDATE_ANSWERED,
    CANDIDATE_ALONE, /* it built, and with no rival it need not be started */
} CandidateState;

typedef struct {
    char *path;
    FileRole role;
    const char *language;
    bool is_course;
    bool ties_with_previous;
    bool seems_an_engine;

    CandidateState state;
    Fault fault; /* when broken or silent */
} Candidate;

/* The likeliest first. */
typedef LIST_OF(Candidate) Candidates;

void candidates_free(Candidates *candidates);
/* Takes `others` over, in place of one. */
void candidates_splice(Candidates *candidates, size_t place, Candidates *others);

/* NULL when the trying is over. Once one has answered, only those that tie with it are left. */
Candidate *choice_next(const Candidates *candidates);

/* Whether the student may well have meant it, so that it gets all its time to start, and a tool
 * that it lacks is the host's fault. */
bool choice_is_favourite(const Candidates *candidates, const Candidate *candidate);

typedef struct {
    Candidate *chosen; /* NULL when there are no candidates */
    Candidate *rival;  /* one that ties with it, and answered too */
    bool lacks_tool;   /* there is no choosing until the host has it */
} Choice;

Choice choice_make(const Candidates *candidates);
