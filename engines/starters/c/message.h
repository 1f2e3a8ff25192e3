#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MOVES = 9, LONGEST_GAME = 1024, NOT_OVER = -1 };

typedef struct {
    int count;
    int moves[MOST_MOVES];
} Moves;

/* ---- Reading a message ----------------------------------------------------------------------- */
/* A message is one line of JSON. We need only a few values, so we search for their keys. */

const char *text_after(const char *message, const char *key)
{
    const char *found = strstr(message, key);
    if (!found)
        return "";
    found += strlen(key);
    return found + strspn(found, " ");
}

bool has_type(const char *message, const char *type)
{
    return strncmp(text_after(message, "\"type\":"), type, strlen(type)) == 0;
}

/* 3, from "key":3. */
int number_after(const char *message, const char *key)
{
    return (int)strtol(text_after(message, key), NULL, 10);
}

/* Stores 3 and 4, from "key":[3,4], and returns how many there are. */
int numbers_after(const char *message, const char *key, int numbers[], int most)
{
    const char *text = text_after(message, key);
    int count = 0;
    while (count < most && (*text == '[' || *text == ',')) {
        char *end;
        int number = (int)strtol(text + 1, &end, 10);
        if (end == text + 1)
            break;
        numbers[count++] = number;
        text = end;
    }
    return count;
}
