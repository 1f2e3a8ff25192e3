/* A line of games.jsonl. The standings, the replay and --verify each read it in their own way, and
 * must agree about a line that passes --verify. */
#include "analysis/replayed_game.h"
#include "analysis/verify.h"
#include "fuzz.h"

static bool parse_and_play(ReplayedGame *replay, const char *bytes, size_t size, Error *error)
{
    if (!replayed_game_parse(replay, bytes, size, error))
        return false;
    const char *name = json_get_string(replay->record, "game");
    const Game *game = name ? compiled_game_find(name) : NULL;
    return replayed_game_play(replay, game ? game : compiled_games[0], error);
}

static void check_replay(ReplayedGame *replay)
{
    Text json = {0};
    replayed_game_write(replay, NULL, &json);
    MUST(is_ascii_json(json.data, json.length));
    ReplayedGame again;
    Error error;
    MUST(parse_and_play(&again, json.data, json.length, &error));
    MUST(again.id == replay->id && again.winner == replay->winner);
    MUST(cJSON_GetArraySize(json_get(again.record, "states")) == replay->history.length + 1);
    replayed_game_free(&again);
    text_free(&json);

    RecordedFault fault;
    for (int seat = 1; seat <= 2; seat++)
        if (replayed_game_fault(replay, seat, &fault))
            MUST(replay->winner != seat && fault.cause && fault.detail && fault.evidence);
}

static void check_agreement(const Ledger *ledger, const ReplayedGame *replay)
{
    const Result *result = ledger_find(ledger, replay->id);
    MUST(result && result_counts(result));
    MUST(result->attempt == replay->attempt && result->winner == replay->winner);
    MUST(result->reason == reason_from_name(replay->reason));
    MUST(ledger_next_attempt(ledger, replay->id) == replay->attempt + 1);
}

static void check_repeat_changes_nothing(Ledger *ledger, const char *bytes, size_t size)
{
    Result before = ledger->results.items[0];
    Error error;
    MUST(ledger_add_line(ledger, bytes, size, 1000, &error) == LINE_TAKEN);
    const Result *after = ledger_find(ledger, before.id);
    MUST(ledger->results.count == 1 && after);
    MUST(after->offset == before.offset && result_counts(after) == result_counts(&before));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    if (memchr(bytes, '\n', size))
        return 0;
    Ledger ledger = {0};
    Error error = {0};
    bool taken = ledger_add_line(&ledger, bytes, size, 0, &error) == LINE_TAKEN;
    MUST(taken || (says_why(&error) && ledger.results.count == 0));
    if (ledger.results.count > 0)
        check_repeat_changes_nothing(&ledger, bytes, size);

    /* With a setting from a later release the id goes unchecked, so changed records get further. */
    Tournament tournament = {.settings = settings_preset(compiled_games[0]),
                             .unknown_settings = ""};
    ReplayedGame replay;
    error = (Error){0};
    bool parsed = parse_and_play(&replay, bytes, size, &error);
    MUST(parsed || says_why(&error));
    if (parsed) {
        check_replay(&replay);
        tournament.settings.game = replay.history.game;
        tournament.settings.options = replay.history.options;
    }
    error = (Error){0};
    Verified verdict = verify_line(&tournament, bytes, size, &error);
    MUST(verdict == VERIFIED_BAD ? says_why(&error) : taken);
    if (verdict == VERIFIED_GAME) {
        MUST(parsed);
        check_agreement(&ledger, &replay);
    }
    replayed_game_free(&replay);
    ledger_free(&ledger);
    return 0;
}
