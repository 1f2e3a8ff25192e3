/* cJSON without its traps: no trailing garbage, exact keys, and no rounding to an integer. */
#pragma once

#include <cjson/cJSON.h>

#include "base/memory.h"
#include "base/text.h"

/* NULL unless the bytes are one JSON value, with at most white space around it. */
cJSON *json_parse(const char *bytes, size_t length);

/* The line, from 1, at which json_parse gives up. */
size_t json_error_line(const char *bytes, size_t length);

/* These take a NULL or a value that is no object, and then find nothing. */
cJSON *json_get(const cJSON *object, const char *key);
const char *json_get_string(const cJSON *object, const char *key);
bool json_get_bool(const cJSON *object, const char *key);
/* Adds the items of an array, with "?" for one that is no string. */
void json_get_strings(const cJSON *object, const char *key, Strings *strings);
void json_remove(cJSON *object, const char *key);

/* False, with `number` untouched, unless the value is a whole number in the range. */
bool json_as_int(const cJSON *value, int64_t least, int64_t most, int64_t *number);
bool json_get_int(const cJSON *object, const char *key, int least, int most, int *number);

/* For a tree that will be written out again: numbers keep their spelling, and so all their
 * digits. */
cJSON *json_parse_exactly(const char *bytes, size_t length);

/* These add a tree as a value, or just its members or items, in the manner of json_write.h. */
void json_tree(Text *out, const char *key, const cJSON *value);
void json_children(Text *out, const cJSON *parent);

/* The members, without the braces around them; NULL for none. Free it. */
char *json_members_text(const cJSON *object);
