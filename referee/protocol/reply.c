#include "protocol/reply.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "base/json_skim.h"
#include "base/json_write.h"
#include "base/unicode.h"

enum { MOVE, PLY, SCORE, DEPTH, NODES, PV, COMMENT, MEMBER_COUNT };
enum { MAX_SPELLING_BYTES = 80, MAX_COMMENT_BYTES = 200, MAX_WORD_BYTES = 64, MAX_PV_MOVES = 32 };

static const char *const member_keys[] = {
    "move", "ply", "score", "depth", "nodes", "pv", "comment", NULL,
};

static Span without_byte_order_mark(const char *line, size_t length)
{
    size_t mark = utf8_mark_length(line, length);
    return (Span){line + mark, length - mark};
}

bool reply_is_ready(const char *line, size_t length)
{
    Span ready;
    return json_skim(without_byte_order_mark(line, length), (const char *const[]){"ready", NULL},
                     &ready) != OBJECT_MALFORMED &&
           span_is(ready, "true");
}

/* 4, 4.0 or "4". */
static bool read_number(Span value, int *number)
{
    if (value.length < 3 || value.bytes[0] != '"' || value.bytes[value.length - 1] != '"')
        return span_get_int(value, 0, INT_MAX, number);
    Span digits = {value.bytes + 1, value.length - 2};
    return strspn(digits.bytes, "0123456789") == digits.length &&
           (digits.bytes[0] != '0' || digits.length == 1) &&
           span_get_int(digits, 0, INT_MAX, number);
}

static void add_shortened(Text *out, const char *bytes, size_t length, size_t limit)
{
    text_add_clean_line(out, bytes, utf8_fit(bytes, length, limit));
}

static void write_shortened(Text *note, const char *key, const char *string, size_t limit)
{
    Text clean = {0};
    add_shortened(&clean, string, strlen(string), limit);
    json_string(note, key, text_string(&clean));
    text_free(&clean);
}

static void write_variation(Text *note, const Game *game, const cJSON *moves)
{
    json_open_array(note, member_keys[PV]);
    const cJSON *item = moves->child;
    int64_t number = 0;
    for (int i = 0; item && i < MAX_PV_MOVES; i++, item = item->next) {
        if (json_as_int(item, 0, game->has_digit_moves ? 9 : LARGEST_MOVE_NUMBER, &number))
            json_int(note, NULL, number);
        else if (!game->has_digit_moves && cJSON_IsString(item) && is_move_word(item->valuestring))
            json_string(note, NULL, item->valuestring);
        else
            break;
    }
    json_close_array(note);
}

/* What cannot be read, such as Infinity, becomes null. */
static void write_extra(Text *note, const Game *game, int member, Span value)
{
    const char *key = member_keys[member];
    cJSON *json = span_parse(value);
    if (json && cJSON_IsString(json))
        write_shortened(note, key, json->valuestring,
                        member == COMMENT ? MAX_COMMENT_BYTES : MAX_WORD_BYTES);
    else if (json && cJSON_IsArray(json) && member == PV)
        write_variation(note, game, json);
    else if (json && cJSON_IsNumber(json))
        json_number(note, key, json->valuedouble);
    else
        json_null(note, key);
    cJSON_Delete(json);
}

static void write_note(Text *note, const Game *game, const Span members[])
{
    text_truncate(note, 0);
    for (int member = SCORE; member <= COMMENT; member++) {
        if (members[member].bytes && note->length == 0)
            json_open_object(note, NULL);
        if (members[member].bytes)
            write_extra(note, game, member, members[member]);
    }
    if (note->length > 0)
        json_close_object(note);
}

/* A zero would cut the string short, and leave what looks like a move. */
static bool has_zero(Span value)
{
    return memchr(value.bytes, '\0', value.length) ||
           memmem(value.bytes, value.length, "\\u0000", 6);
}

/* A number and a string that are written alike are the same move. */
static Move find_move(Span value, const MoveList *legal)
{
    Label word;
    int number = 0;
    if (read_number(value, &number)) {
        if (number <= LARGEST_MOVE_NUMBER && move_list_has(legal, number))
            return number;
        snprintf(word.text, sizeof word.text, "%d", number);
    } else if (has_zero(value) || !span_get_string(value, word.text, sizeof word.text)) {
        return NOT_A_MOVE;
    }
    Move named = move_list_find(legal, word.text);
    return move_is_number(named) ? NOT_A_MOVE : named;
}

bool reply_read_move(const char *line, size_t length, const MoveRequest *request, Reply *reply)
{
    Span members[MEMBER_COUNT];
    Span object = without_byte_order_mark(line, length);
    if (json_skim(object, member_keys, members) == OBJECT_MALFORMED || !members[MOVE].bytes)
        return false;
    int echoed = 0;
    bool has_ply = members[PLY].bytes && !span_is(members[PLY], "null");
    if (has_ply && !(read_number(members[PLY], &echoed) && echoed == request->ply))
        return false;

    reply->move = find_move(members[MOVE], request->legal);
    text_truncate(&reply->spelling, 0);
    add_shortened(&reply->spelling, members[MOVE].bytes, members[MOVE].length, MAX_SPELLING_BYTES);
    write_note(&reply->note, request->game, members);
    return true;
}

void reply_free(Reply *reply)
{
    text_free(&reply->spelling);
    text_free(&reply->note);
}
