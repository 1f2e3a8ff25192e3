#include "grading/exports/encoding.h"

#include <iconv.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "base/decoder.h"
#include "base/memory.h"
#include "base/unicode.h"

#define UTF8 "UTF-8"
#define WINDOWS "WINDOWS-1252"
#define ASCII "ASCII"

/* Adds nothing unless all of it converts. */
static bool add_converted(const char *to, const char *from, const char *bytes, size_t length,
                          Text *out)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 4 * length;
    char *converted = allocate(room + 1, 1);
    char *input = (char *)bytes;
    char *end = converted;
    bool is_whole = iconv(converter, &input, &length, &end, &room) != SIZE_MAX;
    if (is_whole)
        text_add_bytes(out, converted, (size_t)(end - converted));
    free(converted);
    iconv_close(converter);
    return is_whole;
}

/* A file in plain ASCII stays so, since nothing would tell Excel how to read more. */
static const char *narrow_encoding(const char *bytes, size_t length)
{
    if (!utf8_is_valid(bytes, length))
        return WINDOWS;
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)bytes[i] >= 0x80)
            return UTF8;
    return ASCII;
}

bool encoding_narrow(const char *bytes, size_t length, FileEncoding *encoding, Text *narrow)
{
    const char *utf16 = find_utf16(bytes, length);
    *encoding = (FileEncoding){utf16, utf16 ? UTF8 : narrow_encoding(bytes, length)};
    if (utf16)
        return add_converted(UTF8, utf16, bytes, length, narrow);
    text_add_bytes(narrow, bytes, length);
    return true;
}

void encoding_widen(const FileEncoding *encoding, const Text *narrow, Text *out)
{
    if (encoding->utf16)
        add_converted(encoding->utf16, UTF8, text_string(narrow), narrow->length, out);
    else
        text_add_bytes(out, narrow->data, narrow->length);
}

void encoding_add_decoded(const FileEncoding *encoding, const Text *narrow, Text *out)
{
    if (string_equal(encoding->narrow, WINDOWS))
        text_add_converted(out, text_string(narrow), narrow->length, WINDOWS);
    else
        text_add_bytes(out, narrow->data, narrow->length);
}

void encoding_add_encoded(const FileEncoding *encoding, const char *utf8, Text *out)
{
    if (add_converted(encoding->narrow, UTF8, utf8, strlen(utf8), out))
        return;
    /* iconv has stand-ins for dashes and the like, but in the C locale none for accents. */
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)utf8, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK);
    if (plain)
        add_converted(ASCII "//TRANSLIT", UTF8, (char *)plain, strlen((char *)plain), out);
    free(plain);
}
