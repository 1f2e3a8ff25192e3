/* Text reads the same however it was saved, and however it arrives. */
#include "support/testing.h"

#include <iconv.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/text_lines.h"

typedef struct {
    Text bytes;
    size_t next;
    Random *random;
} Source;

/* The encoding is told from the first piece, so that has two bytes or more. */
static size_t read_a_little(void *from, void *buffer, size_t size)
{
    Source *source = from;
    size_t length = (source->next ? 1 : 2) + (size_t)random_below(source->random, 7);
    size_t left = source->bytes.length - source->next;
    length = length < left ? length : left;
    assert_true(length <= size);
    memcpy(buffer, source->bytes.data + source->next, length);
    source->next += length;
    return length;
}

static Text saved_as(const char *encoding, Text *utf8)
{
    char bytes[4096];
    char *input = utf8->data;
    char *output = bytes;
    size_t left = utf8->length;
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &input, &left, &output, &room), 0);
    iconv_close(converter);
    Text saved = {0};
    text_add_bytes(&saved, bytes, sizeof bytes - room);
    return saved;
}

static void assert_reads_as(Source *source, const char *expected)
{
    Text whole = {0};
    text_add_decoded(&whole, source->bytes.data, source->bytes.length);
    assert_string_equal(whole.data, expected);
    text_truncate(&whole, 0);

    TextLines input = {.read = read_a_little, .source = source};
    while (text_lines_next(&input))
        text_format(&whole, "%s\n", text_string(&input.line));
    assert_string_equal(whole.data, expected);
    text_lines_free(&input);
    text_free(&whole);
}

TEST(a_file_and_a_stream_read_alike_in_every_encoding)
{
    static const char *const encodings[] = {"WINDOWS-1252", "UTF-8", "UTF-16LE", "UTF-16BE"};
    static const char *const endings[] = {"\n", "\r\n", "\r"};
    /* Windows-1252 has the first five. */
    static const char *const pieces[] = {"7", " ", "\n", "né ", " €", "Ċ", "日", "😀"};
    Random random = {1};
    for (int round = 0; round < 2400; round++) {
        bool is_unicode = round % 4 > 0;
        const char *ending = endings[round % 3];
        Text typed = {0};
        Text expected = {0};
        text_add(&typed, is_unicode && random_below(&random, 2) ? "\xEF\xBB\xBF" : "");
        for (int i = 0; i <= 30; i++) {
            const char *piece = i == 30 ? "\n"
                                        : pieces[random_below(&random, i == 0       ? 3
                                                                       : is_unicode ? 8
                                                                                    : 5)];
            text_add(&typed, *piece == '\n' ? ending : piece);
            text_add(&expected, piece);
        }
        Source source = {saved_as(encodings[round % 4], &typed), 0, &random};
        assert_reads_as(&source, expected.data);
        text_free(&source.bytes);
        text_free(&typed);
        text_free(&expected);
    }
}

TEST(a_nul_hides_nothing_and_a_last_line_needs_no_newline)
{
    Source source = {.random = &(Random){1}};
    text_add_bytes(&source.bytes, "12\0003\xe9", 5);
    TextLines input = {.read = read_a_little, .source = &source};
    assert_true(text_lines_next(&input));
    assert_string_equal(input.line.data, "12\uFFFD3é");
    assert_false(text_lines_next(&input));
    text_lines_free(&input);
    text_free(&source.bytes);
}

TEST(a_line_in_another_encoding_harms_no_other_line)
{
    const char *bytes = "\xEF\xBB\xBF"
                        "né\n"
                        "n\xe9\r"
                        "né\n";
    Decoder decoder = {0};
    Text text = {0};
    decoder_feed(&decoder, &text, bytes, strlen(bytes), false);
    assert_string_equal(text.data, "né\nné\nné\n");
    decoder_free(&decoder);
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_and_a_stream_read_alike_in_every_encoding),
        cmocka_unit_test(a_line_in_another_encoding_harms_no_other_line),
        cmocka_unit_test(a_nul_hides_nothing_and_a_last_line_needs_no_newline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
