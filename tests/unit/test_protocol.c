#include "support/testing.h"

#include "base/json_read.h"
#include "base/json_write.h"
#include "base/line_splitter.h"
#include "base/memory.h"
#include "base/random.h"
#include "protocol/reply.h"
#include "rules/croquet.h"

enum { CHATTER = -2, PLY = 5 };

static const MoveList digits = {10, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
static const MoveRequest request = {&croquet_game, PLY, &digits};

static int move_in(const char *line)
{
    Reply reply = {0};
    int move = reply_read_move(line, strlen(line), &request, &reply) ? reply.move : CHATTER;
    reply_free(&reply);
    return move;
}

TEST(a_move_has_three_spellings)
{
    const char *const lines[] = {
        "{\"move\":4}",
        "{\"move\":4.0}",
        "{\"move\":\"4\"}",
        "\xEF\xBB\xBF { \"move\" : 4 } \r",
        "{\"ply\":5,\"move\":4}",
        "{\"move\":4,\"ply\":null}",
        "{\"move\":4,\"move\":5}",
        "{\"other\":{\"move\":1,\"a\":\"}\\\"\"},\"move\":4}",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(move_in(lines[i]), 4);
    assert_int_equal(move_in("{\"move\":\"0\"}"), 0);
}

TEST(any_other_value_is_no_move)
{
    const char *const values[] = {"3.7",      "true", "null",      "[4]",          "{}",
                                  "\"four\"", "\"\"", "\" 4\"",    "\"4\\u0000\"", "NaN",
                                  "-1",       "1e99", "4294967300"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char *line = string_format("{\"move\":%s}", values[i]);
        assert_int_equal(move_in(line), NOT_A_MOVE);
        free(line);
    }
}

TEST(any_other_line_is_chatter)
{
    const char *const lines[] = {
        "",
        "4",
        "{}",
        "{'move': 4}",
        "{\"Move\":4}",
        "{\"move\":4} and more",
        "> {\"move\":4}",
        "{\"move\":4",
        "{\"move\":}",
        "[{\"move\":4}]",
        "\"{\\\"move\\\":4}\"",
        "{\"move\":4,\"ply\":3}",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_int_equal(move_in(lines[i]), CHATTER);
    assert_true(reply_is_ready("{\"ready\": true}\r", 16));
    assert_false(reply_is_ready("{\"ready\":false}", 15));
}

static void assert_note(const char *extras, const char *note)
{
    Reply reply = {0};
    char *line = string_format("{%s,\"move\":4}", extras);
    assert_true(reply_read_move(line, strlen(line), &request, &reply));
    assert_int_equal(reply.move, 4);
    assert_string_equal(text_string(&reply.note), note);
    reply_free(&reply);
    free(line);
}

TEST(a_bad_extra_never_loses_the_move)
{
    assert_note("\"score\":-1.5,\"pv\":[4,3],\"depth\":2",
                "{\"score\":-1.5,\"depth\":2,\"pv\":[4,3]}");
    assert_note("\"score\":-Infinity,\"nodes\":NaN", "{\"score\":null,\"nodes\":null}");
    assert_note("\"score\":1e999", "{\"score\":null}");
    assert_note("\"comment\":\"\xff\\u001b!\"", "{\"comment\":\"\\ufffd\\ufffd!\"}");
    assert_note("\"comment\":\"\\ud800\"", "{\"comment\":null}");
    assert_note("\"unknown\":1", "");

    Text deep = {0};
    text_add(&deep, "\"pv\":");
    text_add_repeated(&deep, '[', 20000);
    text_add_repeated(&deep, ']', 20000);
    assert_note(deep.data, "{\"pv\":null}");
    text_free(&deep);
}

static void describe_line(void *context, const char *line, size_t length, bool is_too_long)
{
    text_format(context, "%.1s%zu%s ", length ? line : "", length, is_too_long ? "!" : "");
}

TEST(lines_are_the_same_however_they_arrive)
{
    Text stream = {0};
    text_add(&stream, "ab\n\n");
    text_add_repeated(&stream, 'c', MAX_LINE_BYTES);
    text_add_char(&stream, '\n');
    text_add_repeated(&stream, 'd', MAX_LINE_BYTES + 1);
    text_add(&stream, "\ne\nf");
    Random random = {3};
    for (int round = 0; round < 40; round++) {
        LineSplitter splitter = {0};
        Text seen = {0};
        for (size_t at = 0, length = 0; at < stream.length; at += length) {
            length = 1 + (size_t)random_below(&random, 8 << round % 18);
            length = length < stream.length - at ? length : stream.length - at;
            line_splitter_feed(&splitter, stream.data + at, length, describe_line, &seen);
        }
        assert_string_equal(seen.data, "a2 0 c65536 d65536! e1 ");
        assert_string_equal(splitter.unfinished.data, "f");
        line_splitter_free(&splitter);
        text_free(&seen);
    }
    text_free(&stream);
}

TEST(what_we_write_is_ascii_and_reads_back)
{
    const char *awkward = "\"\\\n\té😀:";
    Text json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "s", awkward);
    json_milliseconds(&json, "ms", 12050 * MICROSECOND);
    json_int(&json, "n", -70);
    json_close_object(&json);
    assert_string_equal(
        json.data, "{\"s\":\"\\\"\\\\\\n\\u0009\\u00e9\\ud83d\\ude00:\",\"ms\":12.05,\"n\":-70}");

    cJSON *tree = json_parse(json.data, json.length);
    assert_string_equal(json_get_string(tree, "s"), awkward);
    Text again = {0};
    json_tree(&again, NULL, tree);
    assert_string_equal(again.data, json.data);
    assert_null(json_parse("{} x", 4));
    cJSON_Delete(tree);
    text_free(&again);
    text_free(&json);
}

TEST(numbers_are_written_out_again_exactly)
{
    const char *text = "{\"1\\\"2\":[1e2,\"-3\\\\\",true,{\"n\":-18446744073709551617}],"
                       "\"third\":0.30000000000000004,\"loose\":00000000000000000007}";
    cJSON *tree = json_parse_exactly(text, strlen(text));
    Text again = {0};
    json_tree(&again, NULL, tree);
    assert_string_equal(again.data,
                        "{\"1\\\"2\":[1e2,\"-3\\\\\",true,{\"n\":-18446744073709551617}],"
                        "\"third\":0.30000000000000004,\"loose\":7}");
    cJSON_Delete(tree);
    text_free(&again);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_has_three_spellings),
        cmocka_unit_test(any_other_value_is_no_move),
        cmocka_unit_test(any_other_line_is_chatter),
        cmocka_unit_test(a_bad_extra_never_loses_the_move),
        cmocka_unit_test(lines_are_the_same_however_they_arrive),
        cmocka_unit_test(what_we_write_is_ascii_and_reads_back),
        cmocka_unit_test(numbers_are_written_out_again_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
