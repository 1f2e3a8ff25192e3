#include "protocol/messages.h"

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

void message_turn(Text *out, const Line *line, const MoveList *legal, Nanos time)
{
    text_add(out, "{\"type\":\"turn\"");
    game_json_write(out, line->game, &line->options);
    json_int(out, "player", line->game->to_move(&line->position));
    json_int(out, "ply", line->length + 1);
    json_key(out, "state");
    line->game->write_state(&line->position, out);
    uint8_t moves[MAX_MOVES];
    for (int i = 0; i < legal->count; i++)
        moves[i] = (uint8_t)legal->moves[i];
    json_moves(out, "legal", moves, legal->count);
    json_moves(out, "history", line->moves, line->length);
    json_int(out, "time_ms", time / MILLISECOND);
    text_add(out, "}\n");
}

void message_end(Text *out, const Line *line, const char *result, const char *reason)
{
    text_add(out, "{\"type\":\"end\"");
    json_string(out, "result", result);
    json_string(out, "reason", reason);
    json_moves(out, "history", line->moves, line->length);
    text_add(out, "}\n");
}
