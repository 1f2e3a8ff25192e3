/* What the unit tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "rules/history.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!strstr(text, part))                                                                   \
            fail_msg("\"%s\" lacks \"%s\"", text, part);                                           \
    } while (0)

/* The game after some moves. `option` is "goal=20", or NULL. */
History line_after(const Game *game, const char *option, const char *moves);

MoveList legal_of(const History *history);
/* The line, one legal move longer. */
History line_with(History history, Move move);

/* Writes a file, with the folders above it. */
void put_file(const char *root, const char *path, const char *text);
/* Frees it. NULL is expected as "NULL". */
void assert_owned_equal(char *owned, const char *expected);
