/* Text from outside: decoding it, cleaning it, quoting it as JSON, and reading it line by line as
 * `solve` does. */
#include "base/decoder.h"
#include "base/json_write.h"
#include "base/text_lines.h"
#include "fuzz.h"

static void try_cleaning(const char *bytes, size_t size)
{
    Text clean = {0};
    Text line = {0};
    text_add_clean(&clean, bytes, size);
    text_add_clean_line(&line, bytes, size);
    const char *string = text_string(&clean);
    MUST(strlen(string) == clean.length && is_harmless(string));
    MUST(line.length == clean.length && is_harmless_line(text_string(&line)));
    MUST(utf8_width(text_string(&line)) <= (int)line.length);

    Text json = {0};
    json_string(&json, NULL, string);
    MUST(is_ascii_json(json.data, json.length));
    cJSON *back = json_parse(json.data, json.length);
    MUST(string_equal(cJSON_GetStringValue(back), string));
    cJSON_Delete(back);

    text_truncate(&clean, utf8_fit(string, clean.length, clean.length / 2));
    MUST(is_harmless(text_string(&clean)));
    text_free(&json);
    text_free(&line);
    text_free(&clean);
}

typedef struct {
    const char *bytes;
    size_t left;
} Source;

/* A few bytes at a time, so that characters and line endings are split between reads. The reader
 * tells the encoding from its first read, so that has at least four. */
static size_t read_a_little(void *from, void *buffer, size_t size)
{
    Source *source = from;
    size_t length = source->left <= 4 ? source->left : 4 + source->left % 5;
    MUST(length <= size && length <= source->left);
    memcpy(buffer, source->bytes, length);
    *source = (Source){source->bytes + length, source->left - length};
    return length;
}

static void add_line_by_line(Text *out, const char *bytes, size_t size)
{
    Source source = {bytes, size};
    TextLines input = {.read = read_a_little, .source = &source};
    while (text_lines_next(&input)) {
        text_add_bytes(out, text_string(&input.line), input.line.length);
        text_add_char(out, '\n');
    }
    text_lines_free(&input);
}

static void try_reader(void (*add)(Text *, const char *, size_t), const uint8_t *data, size_t size)
{
    Text plain = {0};
    Text saved = {0};
    Text decoded = {0};
    add(&plain, (const char *)data, size);
    if (add_as_windows_saves_it(&saved, data, size)) {
        add(&decoded, saved.data, saved.length);
        MUST(string_equal(text_string(&decoded), text_string(&plain)));
        MUST(plain.length >= size && memcmp(text_string(&plain), data, size) == 0);
    }
    text_free(&decoded);
    text_free(&saved);
    text_free(&plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_cleaning((const char *)data, size);
    try_reader(text_add_decoded, data, size);
    try_reader(add_line_by_line, data, size);
    return 0;
}
