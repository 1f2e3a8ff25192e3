#include "protocol/messages.h"

#include <assert.h>

#include "base/json_write.h"
#include "protocol/game_json.h"

void message_start(Text *out, const StartMessage *start)
{
    text_add(out, "{\"type\":\"start\"");
    json_int(out, "protocol", PROTOCOL_VERSION);
    game_json_write(out, start->game, &start->options);
    json_int(out, "player", start->player);
    json_int(out, "seed", start->seed);
    json_int(out, "time_ms", start->time / MILLISECOND);
    json_int(out, "startup_ms", start->startup / MILLISECOND);
    json_int(out, "memory_mb", start->memory / MIB);
    text_add(out, "}\n");
}

void message_turn(Text *out, const History *history, const MoveList *legal, Nanos time)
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
    json_int(out, "time_ms", time / MILLISECOND);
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
