#include "any_game/random_player.h"

#include <limits.h>

#include "base/json_read.h"
#include "base/json_write.h"
#include "base/memory.h"
#include "base/random.h"
#include "search/streams.h"

static void write_move(const cJSON *turn, Random *random, Text *reply)
{
    const cJSON *legal = json_get(turn, "legal");
    int count = cJSON_GetArraySize(legal);
    int ply = 0;
    if (count == 0 || !json_get_int(turn, "ply", 0, INT_MAX, &ply))
        return;
    const cJSON *move = cJSON_GetArrayItem(legal, random_below(random, count));
    json_open_object(reply, NULL);
    if (cJSON_IsString(move))
        json_string(reply, "move", move->valuestring);
    else
        json_int(reply, "move", move->valueint);
    json_int(reply, "ply", ply);
    json_close_object(reply);
    text_add_char(reply, '\n');
}

bool play_from_legal(Error *error)
{
    TextLines input = input_open();
    Random random = {0};
    Text reply = {0};
    bool ok = true;
    while (ok && text_lines_next(&input)) {
        cJSON *message = json_parse(text_string(&input.line), input.line.length);
        const char *type = json_get_string(message, "type");
        if (string_equal(type, "start")) {
            int64_t seed = 0;
            json_as_int(json_get(message, "seed"), INT64_MIN, INT64_MAX, &seed);
            random = (Random){(uint64_t)seed};
            text_add(&reply, "{\"ready\":true}\n");
        } else if (string_equal(type, "turn")) {
            write_move(message, &random, &reply);
        }
        cJSON_Delete(message);
        ok = send_output(&reply, error);
    }
    text_free(&reply);
    return input_close(&input, error) && ok;
}
