#include "tournament/ledger.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_skim.h"

enum { FORMAT, TYPE, ID, ATTEMPT, STAGE, PLAYERS, MOVES, WINNER, REASON, FAULT, MEMBER_COUNT };

static const char *const member_keys[] = {
    "format", "type",   "id",     "attempt", "stage", "players",
    "moves",  "winner", "reason", "fault",   NULL,
};

static LineVerdict damaged(Error *error, const char *what)
{
    error_set(error, STATUS_HOST, "%s", what);
    return LINE_DAMAGED;
}

static bool is_blank(Span line)
{
    for (size_t i = 0; i < line.length; i++)
        if (!isspace((unsigned char)line.bytes[i]))
            return false;
    return true;
}

static uint32_t hash_move(const char *move, size_t length)
{
    bool is_quoted = length >= 2 && move[0] == '"';
    return (uint32_t)hash_bytes(0, move + is_quoted, is_quoted ? length - 2 : length);
}

bool result_answers(const Result *result, const Question *question)
{
    for (size_t i = 0; i < question->right.count && result->reason == REASON_RULES; i++)
        if (result->last_move ==
            hash_move(question->right.items[i], strlen(question->right.items[i])))
            return true;
    return false;
}

/* No move holds a comma or a space, so this needs no parser. */
static bool read_moves(Span moves, Result *result)
{
    if (!moves.bytes || moves.bytes[0] != '[')
        return false;
    char packed[MAX_PLIES * (LONGEST_MOVE_NAME + sizeof "\"\",")];
    size_t length = 0;
    size_t last = 0;
    int commas = 0;
    for (size_t i = 1; i + 1 < moves.length && length < sizeof packed; i++) {
        commas += moves.bytes[i] == ',';
        if (moves.bytes[i] > ' ')
            packed[length++] = moves.bytes[i];
        if (moves.bytes[i] == ',')
            last = length;
    }
    result->last_move = length > last ? hash_move(packed + last, length - last) : 0;
    result->plies = length == 0 ? 0 : commas < MAX_PLIES ? commas + 1 : MAX_PLIES;
    result->moves = length > 0 ? hash_bytes(0, packed, length) : 0;
    return true;
}

static uint32_t hash_cause(Span fault)
{
    Span cause;
    json_skim(fault, (const char *const[]){"cause", NULL}, &cause);
    return (uint32_t)hash_bytes(0, cause.bytes, cause.length);
}

static bool read_game(const Span members[], Result *result)
{
    int winner = NO_WINNER;
    char reason[64];
    if (!members[PLAYERS].bytes || !read_moves(members[MOVES], result) ||
        !span_get_string(members[REASON], reason, sizeof reason) ||
        !(span_is(members[WINNER], "null") || span_get_int(members[WINNER], 0, 2, &winner)))
        return false;
    result->winner = (int8_t)winner;
    result->reason = (uint8_t)reason_from_name(reason);
    result->cause = hash_cause(members[FAULT]);
    return true;
}

static Result *result_for(Ledger *ledger, GameId id)
{
    size_t place = ledger->results.count;
    if (!index_find(&ledger->by_id, id, &place)) {
        index_set(&ledger->by_id, id, place);
        LIST_ADD(&ledger->results, (Result){.id = id});
    }
    return &ledger->results.items[place];
}

/* A stage out of turn follows one whose line is damaged, so both are drawn again. */
static LineVerdict take_stage(Ledger *ledger, Span line, Span stage, Error *error)
{
    int number = 0;
    if (!span_get_int(stage, 1, MAX_STAGES, &number))
        return damaged(error, "it has no valid \"stage\"");
    if ((size_t)number == ledger->stages.count + 1)
        strings_add_owned(&ledger->stages, string_copy_part(line.bytes, line.length));
    return LINE_TAKEN;
}

/* They were drawn from a result that no longer counts. */
static void drop_later_stages(Ledger *ledger, Span stage)
{
    int number = MAX_STAGES;
    span_get_int(stage, 1, MAX_STAGES, &number);
    while (ledger->stages.count > (size_t)number)
        string_replace(&ledger->stages.items[--ledger->stages.count], NULL);
}

static LineVerdict take_event(Ledger *ledger, const Span members[], bool is_game, Result event,
                              Error *error)
{
    char id[32];
    if (!span_get_string(members[ID], id, sizeof id) || !game_id_parse(id, &event.id) ||
        !span_get_int(members[ATTEMPT], 1, INT_MAX - 1, &event.attempt))
        return damaged(error, "it has no valid \"id\" and \"attempt\"");
    if (is_game && !read_game(members, &event))
        return damaged(error, "it has no valid \"players\", \"moves\", \"winner\" and \"reason\"");

    Result *result = result_for(ledger, event.id);
    event.voided = result->voided;
    if (is_game && event.attempt > result->attempt)
        *result = event;
    else if (!is_game && event.attempt > result->voided)
        result->voided = event.attempt;
    if (!is_game)
        drop_later_stages(ledger, members[STAGE]);
    return LINE_TAKEN;
}

LineVerdict ledger_add_line(Ledger *ledger, const char *line, size_t length, int64_t offset,
                            Error *error)
{
    Span whole = {line, length};
    Span members[MEMBER_COUNT];
    if (json_skim(whole, member_keys, members) != OBJECT_TIDY)
        return is_blank(whole) ? LINE_TAKEN : damaged(error, "it is not a JSON object");

    int format = 0;
    if (!span_get_int(members[FORMAT], 1, INT_MAX, &format) || !members[TYPE].bytes)
        return damaged(error, "it has no \"format\" and \"type\"");
    if (format != FORMAT_VERSION) {
        error_set(error, STATUS_HOST,
                  "it has format %d, and this release reads only format %d. "
                  "Use a newer referee",
                  format, FORMAT_VERSION);
        return LINE_TOO_NEW;
    }
    if (span_is(members[TYPE], "\"stage\""))
        return take_stage(ledger, whole, members[STAGE], error);
    bool is_game = span_is(members[TYPE], "\"game\"") || span_is(members[TYPE], "\"exam\"");
    if (!is_game && !span_is(members[TYPE], "\"void\""))
        return LINE_TAKEN;
    Result event = {.offset = offset, .length = (uint32_t)length};
    return take_event(ledger, members, is_game, event, error);
}

const Result *ledger_find(const Ledger *ledger, GameId id)
{
    size_t place = 0;
    return index_find(&ledger->by_id, id, &place) ? &ledger->results.items[place] : NULL;
}

bool ledger_counts(const Ledger *ledger, GameId id)
{
    const Result *result = ledger_find(ledger, id);
    return result && result_counts(result);
}

int ledger_next_attempt(const Ledger *ledger, GameId id)
{
    const Result *result = ledger_find(ledger, id);
    return 1 + (!result ? 0 : result_counts(result) ? result->attempt : result->voided);
}

void ledger_free(Ledger *ledger)
{
    free(ledger->results.items);
    index_free(&ledger->by_id);
    strings_free(&ledger->stages);
    *ledger = (Ledger){0};
}

static int compare_offsets(const void *a, const void *b)
{
    int64_t first = ((const PlayedGame *)a)->result->offset;
    int64_t second = ((const PlayedGame *)b)->result->offset;
    return (first > second) - (first < second);
}

static PlayedGames list_played(const Ledger *ledger, const Schedule *schedule, bool with_exam)
{
    PlayedGames played = {0};
    for (size_t i = 0; i < schedule->count; i++) {
        const Result *result = ledger_find(ledger, schedule->items[i].id);
        if (result && result_counts(result) && (with_exam || !pairing_is_exam(&schedule->items[i])))
            LIST_ADD(&played, (PlayedGame){&schedule->items[i], result});
    }
    LIST_SORT(&played, compare_offsets);
    return played;
}

PlayedGames ledger_played_games(const Ledger *ledger, const Schedule *schedule)
{
    return list_played(ledger, schedule, false);
}

PlayedGames ledger_all_played(const Ledger *ledger, const Schedule *schedule)
{
    return list_played(ledger, schedule, true);
}

int played_games_compare_ids(const void *left, const void *right)
{
    GameId a = ((const PlayedGame *)left)->result->id;
    GameId b = ((const PlayedGame *)right)->result->id;
    return (a > b) - (a < b);
}
