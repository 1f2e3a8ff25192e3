#include "intake/roster/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/unicode.h"
#include "submission/file_name.h"

#define DIGITS "0123456789"

/* East Asian keyboards have a wide form of each ASCII character. */
static uint32_t next_narrow(const char **cursor, const char *end)
{
    uint32_t character = utf8_next(cursor, end);
    return character >= 0xFF01 && character <= 0xFF5E ? character - 0xFF01 + '!' : character;
}

static void add_folded(Text *folded, uint32_t character)
{
    /* U+00C0 to U+017F without their accents. */
    static const char plain[] = "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty"
                                "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                                "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
    if (character >= 0xC0 && character < 0xC0 + sizeof plain - 1)
        character = (uint32_t)plain[character - 0xC0];
    bool is_accent = character >= 0x300 && character <= 0x36F;
    bool is_punctuation = character < 0xC0 || (character >= 0x2000 && character <= 0x206F);
    if (character < 0x80 && isalnum((int)character) && (character != '0' || folded->length > 0))
        text_add_char(folded, (char)tolower((int)character));
    else if (!is_accent && !is_punctuation)
        utf8_add(folded, character);
}

char *name_fold(const char *name)
{
    Text folded = {0};
    for (const char *end = name + strlen(name); name < end;)
        add_folded(&folded, next_narrow(&name, end));
    return text_take(&folded);
}

static uint64_t take_key(char *spelling)
{
    uint64_t key = *spelling ? hash_string(spelling) : 0;
    free(spelling);
    return key;
}

uint64_t name_key(const char *name)
{
    return name ? take_key(name_fold(name)) : 0;
}

uint64_t id_key(const char *id)
{
    if (!id)
        return 0;
    char *lower = string_copy(looks_like_number(id) ? id + strspn(id, "0") : id);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return take_key(lower);
}

uint64_t team_key(const char *name)
{
    Text kept = {0};
    for (const char *at = name; at && *at; at++) {
        bool parts_digits =
            at > name && isdigit((unsigned char)at[-1]) && isdigit((unsigned char)at[1]);
        if (!strchr(" ._-", *at) || parts_digits)
            text_add_char(&kept, *at);
    }
    utf8proc_uint8_t *composed = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text_string(&kept), 0, &composed,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    uint64_t key = id_key((char *)composed);
    free(composed);
    text_free(&kept);
    return key;
}

void lookup_add(Index *lookup, uint64_t key, size_t place)
{
    size_t earlier = lookup_find(lookup, key);
    if (key)
        index_set(lookup, key, earlier == NOBODY || earlier == place ? place : SEVERAL);
}

size_t lookup_find(const Index *lookup, uint64_t key)
{
    size_t place = NOBODY;
    index_find(lookup, key, &place);
    return place;
}

bool looks_like_number(const char *text)
{
    return *text && !text[strspn(text, DIGITS)];
}

bool looks_like_address(const char *text)
{
    const char *at = strchr(text, '@');
    return at && at > text && strchr(at, '.') && !strchr(at + 1, '@') && !strpbrk(text, " ,;");
}

bool looks_like_login(const char *text)
{
    bool has_letter = false;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at >= 0x80 || (!isalnum(*at) && !strchr("._-", *at)))
            return false;
        has_letter |= isalpha(*at) != 0;
    }
    return has_letter && (islower((unsigned char)*text) || strpbrk(text, DIGITS));
}

bool looks_like_id(const char *text)
{
    return looks_like_number(text) || looks_like_address(text) || looks_like_login(text);
}

const char *participant_number(const char *text)
{
    enum { SHORTEST_WORD_BYTES = 6 };
    size_t word = strcspn(text, DIGITS);
    bool is_spaced = word > 1 && text[word - 1] == ' ';
    /* Without a space, `student12` and `S012` are logins. */
    bool is_word = is_spaced || (word >= SHORTEST_WORD_BYTES && !islower((unsigned char)*text));
    return is_word && looks_like_number(text + word) ? text + word : NULL;
}

char *mailbox_of(const char *address)
{
    return string_copy_part(address, strcspn(address, "@"));
}

char *bare_id(const char *cell)
{
    cell += strspn(cell, "=\"'#");
    Text id = {0};
    for (const char *end = cell + strcspn(cell, "\""); cell < end;)
        utf8_add(&id, next_narrow(&cell, end));
    size_t digits = strspn(text_string(&id), DIGITS);
    if (digits > 0 && word_is_among(id.data + digits, ".0 .00"))
        text_truncate(&id, digits);
    return text_take(&id);
}

bool says_nothing(const char *cell)
{
    return !name_key(cell) || word_is_among(cell, "n/a #n/a none null");
}
