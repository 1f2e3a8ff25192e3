/* Writes compact ASCII JSON straight into a Text, which is several times quicker than building a
 * cJSON tree. Each function adds the comma that it needs. `key` is a plain ASCII name, or NULL for
 * an array's item or the outermost value. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "base/units.h"

/* Starts a value that the caller then adds itself. */
void json_key(Text *out, const char *key);

void json_open_object(Text *out, const char *key);
void json_close_object(Text *out);
/* After more members, which are JSON already; NULL for none. */
void json_close_object_with(Text *out, const char *members);
void json_open_array(Text *out, const char *key);
void json_close_array(Text *out);

/* NULL is written as null. Invalid UTF-8 is replaced. */
void json_string(Text *out, const char *key, const char *string);
void json_strings(Text *out, const char *key, const Strings *strings);
void json_int(Text *out, const char *key, int64_t number);
/* What is not finite is written as null. */
void json_number(Text *out, const char *key, double number);
/* In milliseconds, to the microsecond. */
void json_milliseconds(Text *out, const char *key, Nanos duration);
void json_bool(Text *out, const char *key, bool truth);
void json_null(Text *out, const char *key);
