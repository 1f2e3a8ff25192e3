#include "analysis/replayed_game.h"

#include <limits.h>
#include <math.h>
#include <string.h>

#include "analysis/lesson.h"
#include "base/json_write.h"
#include "protocol/game_json.h"

static bool read_players(ReplayedGame *replay, Error *error)
{
    const cJSON *players = json_get(replay->record, "players");
    for (int i = 0; i < 2; i++) {
        replay->players[i] = cJSON_GetStringValue(cJSON_GetArrayItem(players, i));
        if (!cJSON_IsArray(players) || cJSON_GetArraySize(players) != 2 || !replay->players[i])
            return fail_usage(error, "\"players\" is not two names");
    }
    return true;
}

static bool count_moves(ReplayedGame *replay, Error *error)
{
    const cJSON *moves = json_get(replay->record, "moves");
    if (!cJSON_IsArray(moves))
        return fail_usage(error, "the list of moves is missing");
    replay->plies = cJSON_GetArraySize(moves);
    if (!json_get_int(replay->record, "opening", 0, replay->plies, &replay->opening))
        return fail_usage(error, "\"opening\" is not a number from 0 to the count of moves");
    return true;
}

static const char *string_or_empty(const cJSON *object, const char *key)
{
    const char *string = json_get_string(object, key);
    return string ? string : "";
}

static bool read_verdict(ReplayedGame *replay, Error *error)
{
    replay->winner = NO_WINNER;
    if (!cJSON_IsNull(json_get(replay->record, "winner")) &&
        !json_get_int(replay->record, "winner", 0, 2, &replay->winner))
        return fail_usage(error, "\"winner\" is not 1, 2, 0 or null");
    replay->detail = string_or_empty(replay->record, "detail");
    replay->reason = json_get_string(replay->record, "reason");
    return replay->reason || fail_usage(error, "\"reason\" is missing");
}

bool replayed_game_read(ReplayedGame *replay, cJSON *record, Error *error)
{
    *replay = (ReplayedGame){.record = record};
    if (!cJSON_IsObject(replay->record))
        return fail_usage(error, "it is not a JSON object");
    if (!game_id_parse(string_or_empty(replay->record, "id"), &replay->id))
        return fail_usage(error, "\"id\" is not 16 hex digits");
    if (!json_get_int(replay->record, "attempt", 1, INT_MAX, &replay->attempt))
        return fail_usage(error, "\"attempt\" is not a number from 1 up");
    json_get_int(replay->record, "stage", 1, MAX_STAGES, &replay->stage);
    if (!json_get_int(replay->record, "round", 1, INT_MAX, &replay->round))
        return fail_usage(error, "\"round\" is not a number from 1 up");
    return read_players(replay, error) && count_moves(replay, error) && read_verdict(replay, error);
}

bool replayed_game_parse(ReplayedGame *replay, const char *bytes, size_t length, Error *error)
{
    return replayed_game_read(replay, json_parse_exactly(bytes, length), error);
}

bool replayed_game_play(ReplayedGame *replay, const Game *game, Error *error)
{
    Options options;
    if (!game_json_read(replay->record, game, &options, error))
        return false;
    replay->history = history_start(game, &options);
    return game_json_read_moves(json_get(replay->record, "moves"), &replay->history, error);
}

int replayed_game_mover(const ReplayedGame *replay, int ply)
{
    const char *movers = json_get_string(replay->record, "movers");
    if (movers && strlen(movers) >= (size_t)ply)
        return movers[ply - 1] == '1' ? 1 : 2;
    return ply % 2 ? 1 : 2;
}

GameToSolve replayed_game_to_solve(const ReplayedGame *replay)
{
    return (GameToSolve){replay->history, replay->opening, replay->winner};
}

void replayed_game_free(ReplayedGame *replay)
{
    cJSON_Delete(replay->record);
    replay->record = NULL;
}

bool replayed_game_fault(const ReplayedGame *replay, int seat, RecordedFault *fault)
{
    if (string_equal(replay->reason, "rules") || replay->winner == seat || replay->winner == 0)
        return false;
    bool is_second = replay->winner == NO_WINNER && seat == 2;
    const cJSON *object = json_get(replay->record, is_second ? "second_fault" : "fault");
    *fault = (RecordedFault){
        .cause = string_or_empty(object, "cause"),
        .detail = is_second ? string_or_empty(object, "detail") : replay->detail,
        .evidence = string_or_empty(object, "evidence"),
        .wall_ms = cJSON_GetNumberValue(json_get(object, "wall_ms")),
        .cpu_ms = cJSON_GetNumberValue(json_get(object, "cpu_ms")),
        .wait_ms = cJSON_GetNumberValue(json_get(object, "wait_ms")),
    };
    json_get_int(object, "ply", 0, INT_MAX, &fault->ply);
    return true;
}

static void write_best_moves(const Analysis *analysis, Text *out)
{
    json_open_array(out, "best_moves");
    for (int i = 0; i < analysis->length; i++) {
        if (analysis->moves[i].best_move == NOT_A_MOVE)
            json_null(out, NULL);
        else
            json_move(out, NULL, analysis->moves[i].best_move);
    }
    json_close_array(out);
}

static void write_blunders(const Analysis *analysis, Text *out)
{
    json_open_array(out, "blunders");
    for (int ply = 1; ply <= analysis->length; ply++)
        if (analysis_is_blunder(analysis, ply))
            json_int(out, NULL, ply);
    json_close_array(out);
}

static void write_lesson(const ReplayedGame *replay, const Analysis *analysis, Text *out)
{
    Lesson lesson =
        analysis_lesson(analysis, replay->history.game, replay->opening, replay->winner, 0);
    if (!lesson.ply) {
        json_null(out, "lesson");
        return;
    }
    json_open_object(out, "lesson");
    json_int(out, "ply", lesson.ply);
    json_move(out, "best_move", lesson.better);
    json_string(out, "text", lesson.sentence);
    json_close_object(out);
}

void replayed_game_write_analysis(const ReplayedGame *replay, const Analysis *analysis, Text *out)
{
    static const char *const decision_names[] = {
        [DECIDED_UNKNOWN] = "unknown",    [DECIDED_BY_MOVE] = "move",
        [DECIDED_BY_OPENING] = "opening", [DECIDED_FROM_START] = "start",
        [DECIDED_BY_FAULT] = "fault",
    };
    json_open_array(out, "values");
    for (int i = 0; i < analysis->length; i++) {
        json_open_array(out, NULL);
        json_string(out, NULL, value_label(analysis->moves[i].best).text);
        json_string(out, NULL, value_label(analysis->moves[i].played).text);
        json_close_array(out);
    }
    json_close_array(out);
    write_best_moves(analysis, out);

    json_open_array(out, "mistakes");
    for (int ply = 1; ply <= analysis->length; ply++)
        if (analysis_mistake(analysis, ply) != MISTAKE_NONE)
            json_int(out, NULL, ply);
    json_close_array(out);

    Decision decision = analysis_decision(analysis, replay->opening, replay->winner);
    json_string(out, "decided", decision_names[decision.kind]);
    json_number(out, "deciding_ply", decision.ply ? (double)decision.ply : NAN);
    write_blunders(analysis, out);
    write_lesson(replay, analysis, out);
}

void replayed_game_write(ReplayedGame *replay, const Analysis *analysis, Text *out)
{
    /* An edited record may have the members that we add. */
    static const char *const of_analysis[] = {"values",       "best_moves", "mistakes", "decided",
                                              "deciding_ply", "blunders",   "lesson"};
    for (size_t i = 0; analysis && i < COUNT_OF(of_analysis); i++)
        json_remove(replay->record, of_analysis[i]);
    json_remove(replay->record, "states");
    json_remove(replay->record, "pictures");

    json_open_object(out, NULL);
    json_children(out, replay->record);
    game_json_write_states(out, &replay->history);
    if (analysis)
        replayed_game_write_analysis(replay, analysis, out);
    json_close_object(out);
}
