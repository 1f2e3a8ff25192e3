#include "base/words.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"

bool part_is_among(const char *part, size_t length, const char *words)
{
    while (*words) {
        size_t word_length = strcspn(words, " ");
        if (word_length == length && strncasecmp(part, words, length) == 0)
            return true;
        words += word_length + (words[word_length] == ' ');
    }
    return false;
}

bool word_is_among(const char *word, const char *words)
{
    return part_is_among(word, strlen(word), words);
}

Strings words_split(const char *words)
{
    Strings list = {0};
    while (words && *words) {
        size_t length = strcspn(words, " ");
        strings_add_owned(&list, string_copy_part(words, length));
        words += length + (words[length] == ' ');
    }
    return list;
}

char *strings_join(const Strings *strings, const char *between)
{
    Text joined = {0};
    for (size_t i = 0; i < strings->count; i++)
        text_format(&joined, "%s%s", i ? between : "", strings->items[i]);
    return text_take(&joined);
}
