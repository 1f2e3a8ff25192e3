/* Text from outside: decoding it, cleaning it, quoting it as JSON, and reading it line by line as
 * `solve` does. */
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"
#include "search/input.h"
#include "wire/json_write.h"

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

static void add_line_by_line(Text *out, const char *bytes, size_t size)
{
    Input input = {.descriptor = memfd_create("input", 0)};
    MUST(pwrite(input.descriptor, bytes, size, 0) == (ssize_t)size);
    int descriptor = input.descriptor;
    while (input_read_line(&input)) {
        text_add_bytes(out, text_string(&input.line), input.line.length);
        text_add_char(out, '\n');
    }
    Error error;
    MUST(input_close(&input, &error));
    close(descriptor);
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
