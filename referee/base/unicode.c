#include "base/unicode.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

uint32_t utf8_next(const char **cursor, const char *end)
{
    static const uint32_t least_with_extra[] = {0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)*(*cursor)++;
    if (lead < 0x80)
        return lead;
    int extra = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    if (lead < 0xC0 || lead > 0xF4 || end - *cursor < extra)
        return REPLACEMENT_CHARACTER;

    uint32_t character = lead & (0x3FU >> extra);
    for (int i = 0; i < extra; i++) {
        if (!is_continuation((*cursor)[i]))
            return REPLACEMENT_CHARACTER;
        character = character << 6 | ((unsigned char)(*cursor)[i] & 0x3FU);
    }
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < least_with_extra[extra] || character > 0x10FFFF || is_surrogate)
        return REPLACEMENT_CHARACTER;
    *cursor += extra;
    return character;
}

void utf8_add(Text *text, uint32_t character)
{
    static const unsigned char lead_with_extra[] = {0, 0xC0, 0xE0, 0xF0};
    int extra = character >= 0x10000 ? 3 : character >= 0x800 ? 2 : character >= 0x80 ? 1 : 0;
    text_add_char(text, (char)(lead_with_extra[extra] | character >> (6 * extra)));
    while (extra-- > 0)
        text_add_char(text, (char)(0x80 | (character >> (6 * extra) & 0x3F)));
}

size_t utf8_mark_length(const char *bytes, size_t length)
{
    return length >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
}

/* Our text is UTF-8 whatever the user's locale says. */
static int character_width(uint32_t character)
{
    static locale_t utf8_locale;
    if (character < 0x80)
        return 1;
    if (!utf8_locale)
        utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t user_locale = uselocale(utf8_locale);
    int width = wcwidth((wchar_t)character);
    uselocale(user_locale);
    return width < 0 ? 1 : width;
}

int utf8_width(const char *string)
{
    int width = 0;
    for (const char *end = string + strlen(string); string < end;)
        width += character_width(utf8_next(&string, end));
    return width;
}

size_t utf8_fit(const char *bytes, size_t length, size_t limit)
{
    if (length <= limit)
        return length;
    for (int stepped = 0; stepped < 3 && limit > 0 && is_continuation(bytes[limit]); stepped++)
        limit--;
    return limit;
}

static bool steers_terminal(uint32_t character)
{
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static void add_clean(Text *text, const char *bytes, size_t length, bool on_one_line)
{
    for (size_t done = 0; done < length;) {
        const char *cursor = bytes + done;
        uint32_t character = utf8_next(&cursor, bytes + length);
        done = (size_t)(cursor - bytes);
        if (character == '\n' || character == '\t')
            utf8_add(text, on_one_line ? ' ' : character);
        else if (character != '\r')
            utf8_add(text, steers_terminal(character) ? REPLACEMENT_CHARACTER : character);
    }
}

void text_add_clean(Text *text, const char *bytes, size_t length)
{
    add_clean(text, bytes, length, false);
}

void text_add_clean_line(Text *text, const char *bytes, size_t length)
{
    add_clean(text, bytes, length, true);
}

char *string_clean_line(const char *string)
{
    Text clean = {0};
    add_clean(&clean, string, strlen(string), true);
    return text_take(&clean);
}

bool utf8_is_valid(const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes < end;) {
        const char *start = bytes;
        if (utf8_next(&bytes, end) == REPLACEMENT_CHARACTER && bytes == start + 1)
            return false;
    }
    return true;
}
