/* What the fuzz targets share. Each fuzz_NAME.c states what must hold for any input at all. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_read.h"
#include "base/memory.h"
#include "base/unicode.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define MUST(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))

static inline _Noreturn void broken(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

/* Valid UTF-8 with no control but newlines and tabs. It is written apart from base/unicode.c, so
 * that it can disagree with it. */
static inline bool is_harmless(const char *string)
{
    for (const unsigned char *at = (const unsigned char *)string; *at;) {
        static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
        int more = (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
        if ((*at & 0xC0) == 0x80 || *at > 0xF4)
            return false;
        uint32_t character = *at++ & (more ? 0x3FU >> more : 0x7FU);
        for (int i = 0; i < more; i++) {
            if ((*at & 0xC0) != 0x80)
                return false;
            character = character << 6 | (*at++ & 0x3FU);
        }
        bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
        if (character < least[more] || character > 0x10FFFF || character >> 11 == 0x1B ||
            (is_control && character != '\n' && character != '\t'))
            return false;
    }
    return true;
}

static inline bool is_harmless_line(const char *string)
{
    return is_harmless(string) && !strpbrk(string, "\n\t");
}

static inline bool is_ascii_json(const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((bytes[i] < ' ' && bytes[i] != '\n') || (unsigned char)bytes[i] > 0x7F)
            return false;
    cJSON *value = json_parse(bytes, length);
    cJSON_Delete(value);
    return value != NULL;
}

/* A relative path with no empty part, no `.` and no `..`. */
static inline bool stays_inside(const char *path)
{
    char *fenced = string_format("/%s/", path);
    bool stays = !strstr(fenced, "//") && !strstr(fenced, "/./") && !strstr(fenced, "/../");
    free(fenced);
    return stays;
}

/* For an Error that began as zeros. */
static inline bool says_why(const Error *error)
{
    return error->status != STATUS_DONE && error->message[0] != '\0';
}

/* The input up to any NUL, as a command line would carry it. Free it. */
static inline char *argument_of(const uint8_t *data, size_t size)
{
    return string_copy_part((const char *)data, strnlen((const char *)data, size));
}

/* Adds plain ASCII as a Windows editor saves it: UTF-16 with a BOM, and CRLF. False for
 * the rest. */
static inline bool add_as_windows_saves_it(Text *out, const uint8_t *data, size_t size)
{
    text_add(out, "\xFF\xFE");
    for (size_t i = 0; i < size; i++) {
        if (data[i] == '\0' || data[i] == '\r' || data[i] > 0x7F)
            return false;
        if (data[i] == '\n')
            text_add_bytes(out, "\r\0", 2);
        text_add_bytes(out, (const uint8_t[]){data[i], 0}, 2);
    }
    return true;
}
