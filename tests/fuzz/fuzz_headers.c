/* A token is read only from "Bearer TOKEN". No file name can end its
 * header, or the quotes in it, or name a folder; and a browser decodes it to the cleaned name. */
#include <strings.h>

#include "fuzz.h"
#include "site/http/headers.h"

static void try_authorization(const char *text)
{
    char *copy = string_copy(text);
    char *rest = NULL;
    const char *scheme = strtok_r(copy, " \t", &rest);
    const char *word = scheme ? strtok_r(NULL, " \t", &rest) : NULL;
    bool is_valid = word && scheme == copy && strcasecmp(scheme, "bearer") == 0 &&
                    !strtok_r(NULL, " \t", &rest);
    char *token = header_read_bearer(text);
    MUST(string_equal(token, is_valid ? word : NULL));
    free(token);
    free(copy);
}

static char *decode(const char *encoded)
{
    Text name = {0};
    for (; *encoded; encoded++) {
        if (*encoded != '%') {
            text_add_char(&name, *encoded);
            continue;
        }
        MUST(strspn(encoded + 1, "0123456789ABCDEF") >= 2);
        text_add_char(&name, (char)strtol((char[]){encoded[1], encoded[2], '\0'}, NULL, 16));
        encoded += 2;
    }
    return text_take(&name);
}

static void try_file_name(const char *name)
{
    static const char start[] = "attachment; filename=\"";
    static const char middle[] = "\"; filename*=UTF-8''";
    static const char unsafe[] = "\"\\/;' ";
    char *header = header_for_attachment(name);
    for (const char *byte = header; *byte; byte++)
        MUST(*byte >= ' ' && *byte <= '~');
    MUST(string_starts_with(header, start));
    const char *rest = header + strlen(start);
    rest += strcspn(rest, unsafe);
    MUST(string_starts_with(rest, middle));
    rest += strlen(middle);
    MUST(!strpbrk(rest, unsafe));
    char *decoded = decode(rest);
    char *clean = string_clean_line(name);
    MUST(string_equal(decoded, clean) && is_harmless_line(decoded));
    free(clean);
    free(decoded);
    free(header);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    try_authorization(text);
    try_file_name(text);
    free(text);
    return 0;
}
