#include "base/json_read.h"

#include <ctype.h>

#include "base/json_write.h"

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

static void add_children(Text *out, const cJSON *parent)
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
        add_children(out, value);
        json_close_object(out);
    } else if (cJSON_IsArray(value)) {
        json_open_array(out, key);
        add_children(out, value);
        json_close_array(out);
    } else if (cJSON_IsNumber(value)) {
        json_number(out, key, value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        json_bool(out, key, cJSON_IsTrue(value));
    } else {
        json_string(out, key, cJSON_GetStringValue(value));
    }
}
