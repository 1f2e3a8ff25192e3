/* An engine's output: how it is cut into reads makes no difference, a reply means what cJSON says
 * that it means, and whatever is kept of it is harmless. The first byte is the size of a read. */
#include "base/line_splitter.h"
#include "fuzz.h"
#include "protocol/reply.h"
#include "rules/croquet.h"

enum { PLY = 3, MOST_NOTE_BYTES = 4096 };

static const MoveList digits = {10, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
static const MoveRequest request = {&croquet_game, PLY, &digits};

/* Escapes are left out, since only cJSON reads them in a key. */
static void compare_with_cjson(const char *line, size_t length, const Reply *reply)
{
    for (size_t i = 0; i < length; i++)
        if (line[i] == '\\' || (unsigned char)line[i] < ' ' || (unsigned char)line[i] > '~')
            return;
    cJSON *object = json_parse(line, length);
    const cJSON *move = json_get(object, "move");
    int64_t number = NOT_A_MOVE;
    if (object) {
        MUST(reply_is_ready(line, length) == json_get_bool(object, "ready"));
        MUST(json_get(object, "ply") || (reply != NULL) == (move != NULL));
    }
    if (reply && move && json_as_int(move, 0, 9, &number))
        MUST(reply->move == number);
    else if (reply && move && !cJSON_IsString(move))
        MUST(reply->move == NOT_A_MOVE);
    cJSON_Delete(object);
}

static void check_kept_text(const Reply *reply)
{
    MUST(is_harmless_line(text_string(&reply->spelling)));
    if (reply->note.length == 0)
        return;
    MUST(reply->note.length < MOST_NOTE_BYTES);
    MUST(is_ascii_json(reply->note.data, reply->note.length));
    cJSON *note = json_parse(reply->note.data, reply->note.length);
    for (const cJSON *member = note->child; member; member = member->next)
        MUST(!cJSON_IsString(member) || is_harmless_line(member->valuestring));
    cJSON_Delete(note);
}

static void check_dressing_is_ignored(const char *line, size_t length, const Reply *reply)
{
    Text dressed = {0};
    Reply again = {0};
    if (length > 0 && line[0] != '\xEF')
        text_add(&dressed, "\xEF\xBB\xBF ");
    text_add_bytes(&dressed, line, length);
    text_add(&dressed, " \r");
    MUST(reply_read_move(dressed.data, dressed.length, &request, &again) &&
         again.move == reply->move);
    reply_free(&again);
    text_free(&dressed);
}

static void read_line(const char *line, size_t length)
{
    Reply reply = {0};
    bool is_reply = reply_read_move(line, length, &request, &reply);
    compare_with_cjson(line, length, is_reply ? &reply : NULL);
    if (is_reply) {
        check_kept_text(&reply);
        check_dressing_is_ignored(line, length, &reply);
    }
    reply_free(&reply);
}

static void on_line(void *context, const char *line, size_t length, bool is_too_long)
{
    MUST(length <= MAX_LINE_BYTES && (!is_too_long || length == MAX_LINE_BYTES));
    text_add_bytes(context, line, length);
    text_add(context, is_too_long ? "...\n" : "\n");
    /* A copy of just that size lets ASan see a read past the end. */
    char *exact = malloc(length + !length);
    MUST(exact);
    if (length > 0)
        memcpy(exact, line, length);
    read_line(exact, length);
    free(exact);
}

/* Returns the lines joined again. */
static Text split(const char *bytes, size_t size, size_t read_size)
{
    Text joined = {0};
    LineSplitter splitter = {0};
    for (size_t done = 0; done < size; done += read_size) {
        line_splitter_feed(&splitter, bytes + done,
                           size - done < read_size ? size - done : read_size, on_line, &joined);
        MUST(splitter.unfinished.length <= MAX_LINE_BYTES);
    }
    text_add_bytes(&joined, text_string(&splitter.unfinished), splitter.unfinished.length);
    line_splitter_free(&splitter);
    return joined;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    /* One input in 256 starts with enough spaces to put its first line near the limit. */
    Text stream = {0};
    text_add_repeated(&stream, ' ', data[0] == UINT8_MAX ? MAX_LINE_BYTES - 20 : 0);
    text_add_bytes(&stream, data + 1, size - 1);
    Text whole = split(stream.data, stream.length, stream.length);
    Text pieces = split(stream.data, stream.length, 1 + (size_t)data[0]);
    MUST(whole.data && pieces.data && stream.data);
    MUST(whole.length == pieces.length && memcmp(whole.data, pieces.data, whole.length) == 0);
    if (stream.length <= MAX_LINE_BYTES)
        MUST(whole.length == stream.length && memcmp(whole.data, stream.data, whole.length) == 0);
    text_free(&pieces);
    text_free(&whole);
    text_free(&stream);
    return 0;
}
