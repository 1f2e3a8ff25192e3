#include "base/json_read.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "base/memory.h"

cJSON *json_parse(const char *bytes, size_t length)
{
    const char *end = NULL;
    cJSON *value = cJSON_ParseWithLengthOpts(bytes, length, &end, false);
    if (!value)
        return NULL;
    while (end < bytes + length && isspace((unsigned char)*end))
        end++;
    if (end == bytes + length)
        return value;
    cJSON_Delete(value);
    return NULL;
}

/* Steps past the next number in a text that cJSON has accepted, and returns where it starts. */
static const char *next_number(const char **cursor, const char *end)
{
    const char *at = *cursor;
    for (bool in_string = false; in_string || (*at != '-' && !isdigit((unsigned char)*at)); at++) {
        in_string ^= *at == '"';
        at += *at == '\\';
    }
    for (*cursor = at; *cursor < end && **cursor && strchr("0123456789+-.eE", **cursor);)
        ++*cursor;
    return at;
}

/* cJSON also takes "007", "7." and "-.7", which must not be written out again. */
static bool is_strict_number(const char *number)
{
    const char *digits = number + (*number == '-');
    const char *point = strchr(digits, '.');
    return isdigit((unsigned char)digits[0]) &&
           !(digits[0] == '0' && isdigit((unsigned char)digits[1])) &&
           (!point || isdigit((unsigned char)point[1]));
}

/* The tree has its numbers in the order of the text. */
static void keep_digits(cJSON *value, const char **cursor, const char *end)
{
    for (; value; value = value->next) {
        keep_digits(value->child, cursor, end);
        const char *start = cJSON_IsNumber(value) ? next_number(cursor, end) : *cursor;
        size_t length = (size_t)(*cursor - start);
        if (length <= 1)
            continue;
        char *number = string_copy_part(start, length);
        if (is_strict_number(number))
            value->valuestring = number;
        else
            free(number);
    }
}

cJSON *json_parse_exactly(const char *bytes, size_t length)
{
    cJSON *value = json_parse(bytes, length);
    const char *cursor = bytes;
    keep_digits(value, &cursor, bytes + length);
    return value;
}

size_t json_error_line(const char *bytes, size_t length)
{
    const char *end = bytes;
    cJSON_Delete(cJSON_ParseWithLengthOpts(bytes, length, &end, false));
    size_t line = 1;
    for (; bytes < end; bytes++)
        line += *bytes == '\n';
    return line;
}

cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_get_string(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

bool json_get_bool(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_get(object, key));
}

void json_get_strings(const cJSON *object, const char *key, Strings *strings)
{
    const cJSON *array = json_get(object, key);
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        strings_add(strings, cJSON_IsString(item) ? item->valuestring : "?");
}

void json_remove(cJSON *object, const char *key)
{
    while (json_get(object, key))
        cJSON_DeleteItemFromObjectCaseSensitive(object, key);
}

bool json_as_int(const cJSON *value, int64_t least, int64_t most, int64_t *number)
{
    if (!value || !cJSON_IsNumber(value))
        return false;
    double exact = value->valuedouble;
    bool in_range = exact >= (double)least && exact <= (double)most && exact < 0x1p63;
    if (!in_range || exact != (double)(int64_t)exact)
        return false;
    *number = (int64_t)exact;
    return true;
}

bool json_get_int(const cJSON *object, const char *key, int least, int most, int *number)
{
    int64_t wide = 0;
    if (!json_as_int(json_get(object, key), least, most, &wide))
        return false;
    *number = (int)wide;
    return true;
}

void json_children(Text *out, const cJSON *parent)
{
    for (const cJSON *child = parent->child; child; child = child->next) {
        if (cJSON_IsObject(parent)) {
            json_string(out, NULL, child->string);
            text_add_char(out, ':');
        }
        json_tree(out, NULL, child);
    }
}

void json_tree(Text *out, const char *key, const cJSON *value)
{
    if (cJSON_IsObject(value)) {
        json_open_object(out, key);
        json_children(out, value);
        json_close_object(out);
    } else if (cJSON_IsArray(value)) {
        json_open_array(out, key);
        json_children(out, value);
        json_close_array(out);
    } else if (cJSON_IsNumber(value) && value->valuestring) {
        json_key(out, key);
        text_add(out, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        json_number(out, key, value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        json_bool(out, key, cJSON_IsTrue(value));
    } else {
        json_string(out, key, cJSON_GetStringValue(value));
    }
}

char *json_members_text(const cJSON *object)
{
    Text members = {0};
    json_children(&members, object);
    return members.data;
}
