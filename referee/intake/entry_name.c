#include "intake/entry_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "tournament/entry.h"

static void add_fitted(Text *name, const char *words, size_t room)
{
    Text clean = {0};
    text_add_clean_line(&clean, words, strlen(words));
    const char *start = text_string(&clean) + strspn(text_string(&clean), " ");
    size_t length = utf8_fit(start, strlen(start), room);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    text_add_bytes(name, start, length);
    text_free(&clean);
}

char *entry_name_from(const char *words, const char *ending)
{
    Text end = {0};
    add_fitted(&end, ending, MAX_NAME_BYTES / 2);
    Text name = {0};
    add_fitted(&name, words, MAX_NAME_BYTES - end.length);
    if (name.length == 0)
        text_add(&name, "entry");
    text_add(&name, text_string(&end));
    text_free(&end);
    return text_take(&name);
}

char *without_mail_domains(const char *words)
{
    Text kept = {0};
    while (*words) {
        size_t length = 1;
        while (*words == '@' && (isalnum((unsigned char)words[length]) || words[length] == '.' ||
                                 words[length] == '-'))
            length++;
        if (length == 1 || !memchr(words, '.', length))
            text_add_bytes(&kept, words, length);
        words += length;
    }
    return text_take(&kept);
}
