#include "base/json_skim.h"

#include <string.h>

typedef struct {
    const char *at, *end;
    bool is_tidy;
} Scanner;

typedef enum { STRAY, SPACE, PLAIN, COMMA, QUOTE, OPEN, CLOSE } ByteKind;

/* PLAIN is whatever numbers, `true`, `false` and `null` are made of. */
static const unsigned char byte_kinds[256] = {
    [' '] = SPACE, ['\t'] = SPACE, ['\r'] = SPACE, ['\n'] = SPACE, [','] = COMMA, ['"'] = QUOTE,
    ['{'] = OPEN,  ['['] = OPEN,   ['}'] = CLOSE,  [']'] = CLOSE,  [':'] = PLAIN, ['0'] = PLAIN,
    ['1'] = PLAIN, ['2'] = PLAIN,  ['3'] = PLAIN,  ['4'] = PLAIN,  ['5'] = PLAIN, ['6'] = PLAIN,
    ['7'] = PLAIN, ['8'] = PLAIN,  ['9'] = PLAIN,  ['-'] = PLAIN,  ['+'] = PLAIN, ['.'] = PLAIN,
    ['E'] = PLAIN, ['a'] = PLAIN,  ['e'] = PLAIN,  ['f'] = PLAIN,  ['l'] = PLAIN, ['n'] = PLAIN,
    ['r'] = PLAIN, ['s'] = PLAIN,  ['t'] = PLAIN,  ['u'] = PLAIN,
};

static ByteKind kind_of(char byte)
{
    return byte_kinds[(unsigned char)byte];
}

static void skip_spaces(Scanner *scanner)
{
    while (scanner->at < scanner->end && kind_of(*scanner->at) == SPACE)
        scanner->at++;
}

static bool take(Scanner *scanner, char expected)
{
    skip_spaces(scanner);
    if (scanner->at == scanner->end || *scanner->at != expected)
        return false;
    scanner->at++;
    return true;
}

/* From just after the opening quote to just after the closing one; NULL if there is none. */
static const char *string_end(Scanner *scanner, const char *at)
{
    for (const char *end = scanner->end; at < end; at++) {
        if (*at == '"')
            return at + 1;
        if (*at == '\\' && at + 1 < end)
            at++;
        else if ((unsigned char)*at < ' ')
            scanner->is_tidy = false;
    }
    return NULL;
}

/* A value runs up to the comma or the brace that is outside all its brackets and strings. */
static bool take_value(Scanner *scanner, Span *value)
{
    skip_spaces(scanner);
    const char *at = scanner->at;
    for (size_t depth = 0;;) {
        if (!at || at == scanner->end)
            return false;
        ByteKind kind = kind_of(*at);
        if (depth == 0 && (kind == COMMA || kind == CLOSE))
            break;
        at = kind == QUOTE ? string_end(scanner, at + 1) : at + 1;
        depth += (kind == OPEN) - (kind == CLOSE);
        if (kind == STRAY)
            scanner->is_tidy = false;
    }
    *value = (Span){scanner->at, (size_t)(at - scanner->at)};
    scanner->at = at;
    while (value->length > 0 && kind_of(value->bytes[value->length - 1]) == SPACE)
        value->length--;
    return value->length > 0;
}

static bool take_key(Scanner *scanner, Span *key)
{
    const char *after = take(scanner, '"') ? string_end(scanner, scanner->at) : NULL;
    if (!after)
        return false;
    *key = (Span){scanner->at, (size_t)(after - 1 - scanner->at)};
    scanner->at = after;
    return take(scanner, ':');
}

static bool take_members(Scanner *scanner, const char *const keys[], Span values[])
{
    do {
        Span key;
        Span value;
        if (!take_key(scanner, &key) || !take_value(scanner, &value))
            return false;
        for (int i = 0; keys[i]; i++)
            if (!values[i].bytes && key.bytes[0] == keys[i][0] && span_is(key, keys[i]))
                values[i] = value;
    } while (take(scanner, ','));
    return take(scanner, '}');
}

ObjectShape json_skim(Span object, const char *const keys[], Span values[])
{
    for (int i = 0; keys[i]; i++)
        values[i] = (Span){0};
    if (!object.bytes)
        return OBJECT_MALFORMED;
    Scanner scanner = {object.bytes, object.bytes + object.length, true};
    if (!take(&scanner, '{') || !(take(&scanner, '}') || take_members(&scanner, keys, values)))
        return OBJECT_MALFORMED;
    skip_spaces(&scanner);
    if (scanner.at != scanner.end)
        return OBJECT_MALFORMED;
    return scanner.is_tidy ? OBJECT_TIDY : OBJECT_UNTIDY;
}

cJSON *span_parse(Span value)
{
    return value.bytes ? json_parse(value.bytes, value.length) : NULL;
}

bool span_is(Span value, const char *literal)
{
    return value.bytes && value.length == strlen(literal) &&
           memcmp(value.bytes, literal, value.length) == 0;
}

bool span_get_int(Span value, int least, int most, int *number)
{
    /* Nearly every move, winner and attempt is one digit. */
    int digit = value.length == 1 ? value.bytes[0] - '0' : -1;
    if (digit >= 0 && digit <= 9 && digit >= least && digit <= most) {
        *number = digit;
        return true;
    }
    cJSON *json = span_parse(value);
    int64_t wide = 0;
    bool is_int = json_as_int(json, least, most, &wide);
    if (is_int)
        *number = (int)wide;
    cJSON_Delete(json);
    return is_int;
}

bool span_get_string(Span value, char *string, size_t size)
{
    cJSON *json = span_parse(value);
    const char *parsed = cJSON_GetStringValue(json);
    bool fits = parsed && strlen(parsed) < size;
    if (fits)
        memcpy(string, parsed, strlen(parsed) + 1);
    cJSON_Delete(json);
    return fits;
}
