#include "base/json_write.h"

#include <math.h>
#include <string.h>

#include "base/unicode.h"

static bool needs_comma(const Text *out)
{
    int last = out->length > 0 ? out->data[out->length - 1] : '\n';
    return last != '{' && last != '[' && last != ':' && last != ' ' && last != '\n';
}

void json_key(Text *out, const char *key)
{
    if (needs_comma(out))
        text_add_char(out, ',');
    if (key) {
        text_add_char(out, '"');
        text_add(out, key);
        text_add(out, "\":");
    }
}

void json_open_object(Text *out, const char *key)
{
    json_key(out, key);
    text_add_char(out, '{');
}

void json_close_object(Text *out)
{
    text_add_char(out, '}');
}

void json_close_object_with(Text *out, const char *members)
{
    if (members) {
        json_key(out, NULL);
        text_add(out, members);
    }
    json_close_object(out);
}

void json_open_array(Text *out, const char *key)
{
    json_key(out, key);
    text_add_char(out, '[');
}

void json_close_array(Text *out)
{
    text_add_char(out, ']');
}

static bool is_plain(uint32_t character)
{
    return character >= ' ' && character <= '~' && character != '"' && character != '\\';
}

static void add_escaped(Text *out, uint32_t character)
{
    if (character == '"' || character == '\\')
        text_format(out, "\\%c", (char)character);
    else if (character == '\n')
        text_add(out, "\\n");
    else if (character < 0x10000)
        text_format(out, "\\u%04x", character);
    else
        text_format(out, "\\u%04x\\u%04x", 0xD7C0 + (character >> 10),
                    0xDC00 + (character & 0x3FF));
}

void json_string(Text *out, const char *key, const char *string)
{
    if (!string) {
        json_null(out, key);
        return;
    }
    json_key(out, key);
    text_add_char(out, '"');
    for (const char *end = string + strlen(string); string < end;) {
        const char *plain = string;
        while (is_plain((unsigned char)*string))
            string++;
        text_add_bytes(out, plain, (size_t)(string - plain));
        if (string < end)
            add_escaped(out, utf8_next(&string, end));
    }
    text_add_char(out, '"');
}

void json_strings(Text *out, const char *key, const Strings *strings)
{
    json_open_array(out, key);
    for (size_t i = 0; i < strings->count; i++)
        json_string(out, NULL, strings->items[i]);
    json_close_array(out);
}

void json_int(Text *out, const char *key, int64_t number)
{
    json_key(out, key);
    text_add_int(out, number);
}

void json_number(Text *out, const char *key, double number)
{
    if (!isfinite(number)) {
        json_null(out, key);
    } else if (fabs(number) < 1e15 && number == (double)(int64_t)number) {
        json_int(out, key, (int64_t)number);
    } else {
        json_key(out, key);
        text_format(out, "%.15g", number);
    }
}

void json_milliseconds(Text *out, const char *key, Nanos duration)
{
    int64_t microseconds = duration > 0 ? duration / MICROSECOND : 0;
    json_int(out, key, microseconds / 1000);
    int fraction = (int)(microseconds % 1000);
    if (fraction > 0)
        text_add_char(out, '.');
    for (int worth = 100; fraction > 0; worth /= 10) {
        text_add_char(out, (char)('0' + fraction / worth));
        fraction %= worth;
    }
}

void json_bool(Text *out, const char *key, bool truth)
{
    json_key(out, key);
    text_add(out, truth ? "true" : "false");
}

void json_null(Text *out, const char *key)
{
    json_key(out, key);
    text_add(out, "null");
}
