/* What the person means by a word: a move, or one of our commands. */
#pragma once

#include "rules/history.h"

typedef enum {
    TYPED_MOVE, /* which need not be legal, or even look like one */
    TYPED_PASS,
    TYPED_HINT,
    TYPED_UNDO,
    TYPED_MOVES,
    TYPED_RULES,
    TYPED_HELP,
    TYPED_QUIT,
} TypedWord;

/* A game may have a move with a command's name. A slash, as in /quit, always makes it a command. */
TypedWord typed_word_meaning(const History *history, const char *word);
/* Whether a legal move hides a command from one who leaves out the slash. */
bool typed_word_needs_slash(const History *history);
