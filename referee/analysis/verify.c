#include "analysis/verify.h"

#include <stdlib.h>

#include "analysis/replayed_bank.h"
#include "rules/options.h"

static const char *outcome_phrase(int winner)
{
    static const char *const phrases[] = {"no result", "a draw", "a win for player 1",
                                          "a win for player 2"};
    return phrases[winner + 1];
}

static bool check_ending_by_rules(const ReplayedGame *replay, Error *error)
{
    int outcome = history_outcome(&replay->history);
    if (outcome == OUTCOME_OPEN)
        return fail_usage(error, "the reason is \"rules\", but the moves do not end the game");
    if (outcome != replay->winner)
        return fail_usage(error, "the moves end in %s, but \"winner\" says %s",
                          outcome_phrase(outcome), outcome_phrase(replay->winner));
    return true;
}

static bool check_ending_by_fault(const ReplayedGame *replay, Reason reason, Error *error)
{
    const History *history = &replay->history;
    if (history_is_over(history))
        return fail_usage(error, "the moves end the game, but the reason is \"%s\"",
                          replay->reason);
    if (replay->winner == 0 || (replay->winner == NO_WINNER && reason != REASON_NO_START))
        return fail_usage(error, "\"%s\" cannot end in %s", replay->reason,
                          outcome_phrase(replay->winner));
    if (reason == REASON_NO_START && history->length > replay->opening)
        return fail_usage(error, "the reason is \"no_start\", but moves were played");

    int loser = replay->winner == 1 ? 2 : 1;
    const cJSON *blamed = json_get(json_get(replay->record, "fault"), "player");
    if (blamed && cJSON_GetNumberValue(blamed) != loser)
        return fail_usage(error, "player %d lost, but the fault is not theirs", loser);
    bool needs_turn = reason == REASON_TIMEOUT || reason == REASON_ILLEGAL_MOVE;
    if (needs_turn && history_to_move(history) != loser)
        return fail_usage(error, "player %d lost by \"%s\", but it was not their turn", loser,
                          replay->reason);
    return true;
}

static bool check_answer(const ReplayedGame *replay, Error *error)
{
    return (replay->plies == replay->opening + 1 && replay->winner == NO_WINNER) ||
           fail_usage(error,
                      "a position of the exam has one move after its opening, and no winner");
}

static bool check_ending(const ReplayedGame *replay, Error *error)
{
    Reason reason = reason_from_name(replay->reason);
    if (reason == REASON_UNKNOWN)
        return true; /* only a later release knows what to expect of it */
    if (reason == REASON_RULES && replayed_game_is_exam(replay))
        return check_answer(replay, error);
    return reason == REASON_RULES ? check_ending_by_rules(replay, error)
                                  : check_ending_by_fault(replay, reason, error);
}

static bool check_times(const ReplayedGame *replay, Error *error)
{
    const cJSON *times = json_get(replay->record, "ms");
    if (!cJSON_IsArray(times) || cJSON_GetArraySize(times) != replay->history.length)
        return fail_usage(error, "\"ms\" does not hold one time for each of the %d moves",
                          replay->history.length);
    for (const cJSON *time = times->child; time; time = time->next)
        if (!(cJSON_GetNumberValue(time) >= 0))
            return fail_usage(error, "\"ms\" holds something that is not a time");
    return true;
}

static bool check_id(const ReplayedGame *replay, const Tournament *tournament, Error *error)
{
    GameIdentity identity = {
        .settings = &tournament->settings, .round = replay->round, .stage = replay->stage};
    for (int i = 0; i < 2; i++) {
        identity.names[i] = replay->players[i];
        identity.fingerprints[i] =
            cJSON_GetStringValue(cJSON_GetArrayItem(json_get(replay->record, "fingerprints"), i));
        if (!identity.fingerprints[i])
            return fail_usage(error, "\"fingerprints\" is not two strings");
    }
    if (tournament->unknown_settings)
        return true; /* a later release's setting may be part of the id */

    History given = replay->history;
    history_rewind(&given, replay->opening);
    Text opening = {0};
    history_write(&given, &opening);
    identity.opening = text_string(&opening);
    GameId id = identity_id(&identity);
    text_free(&opening);
    if (id != replay->id)
        return fail_usage(
            error, "its players, round and opening give the id %s in this tournament, not %s",
            game_id_label(id).text, game_id_label(replay->id).text);
    return true;
}

static bool check_movers(const ReplayedGame *replay, Error *error)
{
    History line = history_start(replay->history.game, &replay->history.options);
    for (int ply = 1; ply <= replay->plies; ply++) {
        if (replayed_game_mover(replay, ply) != history_to_move(&line))
            return fail_usage(error, "\"movers\" gives ply %d to the wrong player", ply);
        history_play(&line, replay->history.moves[ply - 1]);
    }
    return true;
}

static bool check_game(ReplayedGame *replay, const Tournament *tournament, Error *error)
{
    const Game *game = tournament->settings.game;
    bool is_same_game = string_equal(json_get_string(replay->record, "game"), game->name);
    if (is_same_game && !replayed_game_play(replay, game, error))
        return false;
    if (!is_same_game || !options_equal(&replay->history.options, &tournament->settings.options))
        return fail_usage(error, "its game or options are not this tournament's");
    return check_ending(replay, error) && check_movers(replay, error) &&
           check_times(replay, error) &&
           replayed_bank_check(replay, &tournament->settings, error) &&
           check_id(replay, tournament, error);
}

/* The standings read a line more quickly than a replay does, and an oddly spelled key could make
 * the two see different results. */
static bool check_as_scored(const ReplayedGame *replay, const Result *scored, Error *error)
{
    if (scored->id == replay->id && scored->attempt == replay->attempt &&
        scored->winner == replay->winner && scored->reason == reason_from_name(replay->reason))
        return true;
    return fail_usage(error, "it can be read in two ways: a key is repeated, or oddly spelled");
}

static bool verify_game(const Tournament *tournament, const char *bytes, size_t length,
                        const Result *scored, Error *error)
{
    ReplayedGame replay;
    bool is_sound = replayed_game_read(&replay, json_parse(bytes, length), error) &&
                    check_as_scored(&replay, scored, error) &&
                    check_game(&replay, tournament, error);
    replayed_game_free(&replay);
    return is_sound;
}

Verified verify_line(const Tournament *tournament, const char *bytes, size_t length, Error *error)
{
    Ledger alone = {0};
    Verified verdict = VERIFIED_OTHER;
    if (ledger_add_line(&alone, bytes, length, 0, error) != LINE_TAKEN)
        verdict = VERIFIED_BAD;
    else if (alone.results.count > 0 && alone.results.items->attempt > 0)
        verdict = verify_game(tournament, bytes, length, alone.results.items, error) ? VERIFIED_GAME
                                                                                     : VERIFIED_BAD;
    ledger_free(&alone);
    return verdict;
}
