#include "builder/choice.h"

#include <stdlib.h>

static void candidate_free(Candidate *candidate)
{
    free(candidate->path);
    fault_free(&candidate->fault);
}

void candidates_free(Candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        candidate_free(&candidates->items[i]);
    free(candidates->items);
    *candidates = (Candidates){0};
}

void candidates_splice(Candidates *candidates, size_t place, Candidates *others)
{
    Candidates spliced = {0};
    for (size_t i = 0; i < candidates->count; i++) {
        for (size_t j = 0; i == place && j < others->count; j++)
            LIST_ADD(&spliced, others->items[j]);
        if (i != place)
            LIST_ADD(&spliced, candidates->items[i]);
    }
    candidate_free(&candidates->items[place]);
    free(candidates->items);
    free(others->items);
    *others = (Candidates){0};
    *candidates = spliced;
}

static bool can_play(const Candidate *candidate)
{
    return candidate->state == CANDIDATE_ANSWERED || candidate->state == CANDIDATE_ALONE;
}

Candidate *choice_next(const Candidates *candidates)
{
    int answers = 0;
    for (size_t i = 0; i < candidates->count && answers < 2; i++) {
        Candidate *candidate = &candidates->items[i];
        if (answers > 0 && !candidate->ties_with_previous)
            return NULL;
        if (candidate->state == CANDIDATE_UNTRIED)
            return candidate;
        answers += can_play(candidate);
    }
    return NULL;
}

bool choice_is_favourite(const Candidates *candidates, const Candidate *candidate)
{
    return candidate == candidates->items || candidate->seems_an_engine;
}

/* The one whose failure the student should hear of. */
static Candidate *find_meant(const Candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (candidates->items[i].seems_an_engine)
            return &candidates->items[i];
    return candidates->items;
}

/* Plain sources stand in for a CMake project, and an executable for its source. */
static bool stands_in_for(const Candidate *chosen, const Candidate *lacking)
{
    return can_play(chosen) && (chosen->role != ROLE_SOURCE || lacking->role != ROLE_SOURCE);
}

Choice choice_make(const Candidates *candidates)
{
    Choice choice = {0};
    for (size_t i = 0; i < candidates->count; i++)
        if (can_play(&candidates->items[i]))
            *(choice.chosen ? &choice.rival : &choice.chosen) = &candidates->items[i];
    if (!choice.chosen && candidates->count > 0)
        choice.chosen = find_meant(candidates);
    for (size_t i = 0; i < candidates->count; i++) {
        const Candidate *candidate = &candidates->items[i];
        choice.lacks_tool |= candidate->state == CANDIDATE_LACKS_TOOL &&
                             choice_is_favourite(candidates, candidate) &&
                             !stands_in_for(choice.chosen, candidate);
    }
    return choice;
}
