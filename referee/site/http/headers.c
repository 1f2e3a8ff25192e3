#include "site/http/headers.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/unicode.h"

#define BLANKS " \t"
#define SCHEME "Bearer"

char *header_read_bearer(const char *authorization)
{
    if (!authorization || strncasecmp(authorization, SCHEME, strlen(SCHEME)) != 0)
        return NULL;
    const char *gap = authorization + strlen(SCHEME);
    const char *token = gap + strspn(gap, BLANKS);
    size_t length = strcspn(token, BLANKS);
    const char *rest = token + length;
    if (token == gap || length == 0 || rest[strspn(rest, BLANKS)] != '\0')
        return NULL;
    return string_copy_part(token, length);
}

static bool is_plain(char byte)
{
    return isascii(byte) && (isalnum(byte) || byte == '.' || byte == '-' || byte == '_');
}

/* curl reads only the first name, and browsers prefer the second. */
char *header_for_attachment(const char *file_name)
{
    char *name = string_clean_line(file_name);
    Text header = {0};
    text_add(&header, "attachment; filename=\"");
    for (const char *byte = name; *byte; byte++)
        text_format(&header, "%c", is_plain(*byte) ? *byte : '_');
    text_add(&header, "\"; filename*=UTF-8''");
    for (const char *byte = name; *byte; byte++)
        text_format(&header, is_plain(*byte) ? "%c" : "%%%02X", (unsigned char)*byte);
    free(name);
    return text_take(&header);
}
