/* Splits a JSON object into its members without reading their values. cJSON then reads only the
 * values that matter, so one bad value cannot invalidate a reply, and a long log opens quickly. */
#pragma once

#include "base/json_read.h"

typedef struct {
    const char *bytes; /* NULL for a member that is absent */
    size_t length;
} Span;

typedef enum {
    OBJECT_MALFORMED,
    OBJECT_UNTIDY, /* some value holds what JSON never does, such as NaN or a raw control byte */
    OBJECT_TIDY,
} ObjectShape;

/* Sets `values[i]` to the first member named `keys[i]`. The keys end with NULL. */
ObjectShape json_skim(Span object, const char *const keys[], Span values[]);

/* NULL when it is absent or not JSON. */
cJSON *span_parse(Span value);
bool span_is(Span value, const char *literal);
bool span_get_int(Span value, int least, int most, int *number);
/* False unless it is a string that fits. */
bool span_get_string(Span value, char *string, size_t size);
