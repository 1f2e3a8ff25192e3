#include "protocol/messages.h"

#include <assert.h>

#include "base/json_write.h"
#include "protocol/game_json.h"

static void write_time(Text *out, TurnTime time)
{
    json_int(out, "time_ms", time.limit / MILLISECOND);
    if (time.has_bank)
        json_int(out, "bank_ms", time.bank / MILLISECOND);
}

void message_start(Text *out, const StartMessage *start)
{
    text_add(out, "{\"type\":\"start\"");
    json_int(out, "protocol", PROTOCOL_VERSION);
    game_json_write(out, start->game, &start->options);
    json_int(out, "player", start->player);
    json_int(out, "seed", start->seed);
    write_time(out, start->time);
    if (start->time.has_bank)
        json_int(out, "increment_ms", start->increment / MILLISECOND);
    json_int(out, "startup_ms", start->startup / MILLISECOND);
    json_int(out, "memory_mb", start->memory / MIB);
    text_add(out, "}\n");
}

void message_turn(Text *out, const History *history, const MoveList *legal, TurnTime time)
{
    assert(legal->count > 0 && legal->count <= MAX_MOVES);
    text_add(out, "{\"type\":\"turn\"");
    game_json_write(out, history->game, &history->options);
    json_int(out, "player", history_to_move(history));
    json_int(out, "ply", history->length + 1);
    json_key(out, "state");
    history->game->write_state(history, out);
    json_moves(out, "legal", legal->moves, legal->count);
    json_moves(out, "history", history->moves, history->length);
    write_time(out, time);
    text_add(out, "}\n");
}

void message_end(Text *out, const History *history, const char *result, const char *reason)
{
    text_add(out, "{\"type\":\"end\"");
    json_string(out, "result", result);
    json_string(out, "reason", reason);
    json_moves(out, "history", history->moves, history->length);
    text_add(out, "}\n");
}
