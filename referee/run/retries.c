#include "run/retries.h"

#include <stdlib.h>
#include <string.h>

enum {
    CURES_THAT_LOWER_JOBS = 2,
    CALM_ROUNDS = 20,   /* of results from every job, after which those are forgotten */
    MOST_EXCUSES = 5,   /* or an engine could fake a shortage whenever it is losing */
    HOPELESS_GAMES = 3, /* more than it plays in a row against one opponent */
};

static bool is_first(const Retries *retries, GameId id)
{
    return retries->queue.count > 0 && retries->queue.items[0].game.id == id;
}

static void remove_at(Retries *retries, size_t place)
{
    Retry *retry = &retries->queue.items[place];
    memmove(retry, retry + 1, (--retries->queue.count - place) * sizeof *retry);
}

/* The entry whose failure is in doubt, or NULL. */
static BuiltEntry *find_doubt(const Retries *retries, const GameRunner *runner, Doubt *doubt)
{
    bool is_retry = is_first(retries, game_runner_assignment(runner)->id);
    int at_once = is_retry ? 1 : retries->jobs;
    BuiltEntry *doubted = NULL;
    for (int seat = 1; seat <= 2; seat++) {
        BuiltEntry *built = game_runner_assignment(runner)->built[seat - 1];
        const Doubt *its = game_runner_doubt(runner, seat);
        const Fault *fault = match_fault(game_runner_match(runner), seat);
        if (!doubt_is_reasonable(its, at_once,
                                 fault && words_contain(&built->own_causes, fault->cause)))
            continue;
        if (!is_retry && doubt_has_only_signs(its, at_once) && ++built->excuses > MOST_EXCUSES)
            continue;
        if (doubted)
            doubt_merge(doubt, its);
        else
            *doubt = *its;
        doubted = built;
    }
    return doubted;
}

/* Remembering an entry's own faults spares a broken one three tries at every game. */
static void learn_from_retry(Retries *retries, const GameRunner *runner)
{
    const Match *match = game_runner_match(runner);
    for (int seat = 1; seat <= 2; seat++) {
        Words *causes = &game_runner_assignment(runner)->built[seat - 1]->own_causes;
        const Fault *fault = match_fault(match, seat);
        /* A measured fault needs no vouching, and must not vouch for an estimated one. */
        bool is_measured = game_runner_doubt(runner, seat)->host == HOST_BLAMELESS;
        if (fault && !is_measured && !words_contain(causes, fault->cause))
            LIST_ADD(causes, fault->cause);
    }
    retries->cured_alone +=
        match_reason(match) == REASON_RULES && !retries->queue.items[0].lacked_files;
    remove_at(retries, 0);
}

static GameFate let_stand(Retries *retries, const GameRunner *runner)
{
    const Assignment *game = game_runner_assignment(runner);
    if (is_first(retries, game->id))
        learn_from_retry(retries, runner);
    if (++retries->results_since_trouble > CALM_ROUNDS * retries->jobs)
        retries->cured_alone = 0;
    retries->given_up_in_a_row = 0;
    for (int seat = 0; seat < 2; seat++)
        game->built[seat]->games_left_unplayed = 0;
    return GAME_STANDS;
}

void retries_give_up_first(Retries *retries)
{
    index_set(&retries->given_up, retries->queue.items[0].game.id, 0);
    retries->given_up_in_a_row++;
    remove_at(retries, 0);
}

static void lower_jobs_if_crowded(Retries *retries, Error *trouble)
{
    if (retries->cured_alone < CURES_THAT_LOWER_JOBS || retries->jobs == 1)
        return;
    retries->cured_alone = 0;
    retries->jobs /= 2;
    error_append(trouble, ". Games keep failing side by side, so the run goes on with --jobs %d",
                 retries->jobs);
}

GameFate retries_judge(Retries *retries, const GameRunner *runner, Error *trouble)
{
    const Assignment *game = game_runner_assignment(runner);
    bool was_alone = is_first(retries, game->id);
    Doubt doubt;
    BuiltEntry *doubted = find_doubt(retries, runner, &doubt);
    if (!doubted)
        return let_stand(retries, runner);

    if (!was_alone)
        LIST_ADD(&retries->queue, (Retry){.game = *game});
    Retry *retry = &retries->queue.items[was_alone ? 0 : retries->queue.count - 1];
    retry->lacked_files |= doubt.lacks_files;
    Settlement settlement = doubt_settle(&doubt, &retry->tries);
    if (settlement == PROGRAM_HAS_FAILED)
        return let_stand(retries, runner);

    retries->results_since_trouble = 0;
    if (!*retry->tries.lack.message)
        doubt_name_limit(&doubt, was_alone ? 1 : retries->jobs);
    *trouble = doubt.trouble;
    if (!was_alone)
        lower_jobs_if_crowded(retries, trouble);
    if (settlement == NEEDS_ANOTHER_TRY)
        return GAME_IS_TRIED_AGAIN;
    retries_give_up_first(retries);
    if (++doubted->games_left_unplayed == HOPELESS_GAMES)
        error_append(trouble, ". The other games of %s are left too", doubted->name);
    return GAME_IS_GIVEN_UP;
}

bool retries_hold_back(const Retries *retries, GameId id, BuiltEntry *const built[2])
{
    return index_find(&retries->given_up, id, NULL) ||
           built[0]->games_left_unplayed >= HOPELESS_GAMES ||
           built[1]->games_left_unplayed >= HOPELESS_GAMES;
}

void retries_review(Retries *retries, const BuiltEntries *built_entries)
{
    bool is_retrying = retries->queue.count > 0;
    for (size_t i = retries->queue.count; i-- > 0;)
        if (!assignment_is_current(&retries->queue.items[i].game, built_entries))
            remove_at(retries, i);
    /* A retry's own repairs end in a review, so forgetting now could go on for ever. */
    if (is_retrying)
        return;
    index_free(&retries->given_up);
    retries->given_up_in_a_row = 0;
    for (size_t i = 0; i < built_entries_count(built_entries); i++)
        built_entries_at(built_entries, i)->games_left_unplayed = 0;
}

void retries_free(Retries *retries)
{
    free(retries->queue.items);
    index_free(&retries->given_up);
}
