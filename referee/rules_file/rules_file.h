/* A game whose rules are a Python file. Its Game functions answer from what the file has said, and
 * wait for it to say what it has not. How the file is run is the caller's business. */
#pragma once

#include <limits.h>

#include "rules_file/wire.h"

/* How rules-engine and serve_rules.py are told of the file. */
#define RULES_NAME_VARIABLE "REFEREE_RULES_NAME"
#define RULES_SOURCE_VARIABLE "REFEREE_RULES_SOURCE"
#define RULES_PYTHON_VARIABLE "REFEREE_RULES_PYTHON"

/* With this one argument, rules-engine plays at random and needs none of them. */
#define FROM_LEGAL_OPTION "--from-legal"
/* What it calls itself, with the game's name: the command by which a user starts it. */
#define RULES_ENGINE_COMMAND "referee engine %s"

/* Waits for the reply, which lasts until the next question. NULL on failure. */
typedef char *(*AskRules)(void *context, const Game *game, const Text *question, Error *error);

typedef struct {
    Game game; /* first, so that a Game leads here */
    Strings owned;
    cJSON *description;
    AskRules ask;
    void *context;
    FactsCache cache;
    unsigned ever_wanted; /* what was wanted once is asked for ahead, to save a question */
    bool has_failed;      /* since the last game_check */
    Error failure;
} RulesFile;

static inline RulesFile *rules_file_of(const Game *game)
{
    return (RulesFile *)game;
}

/* The hash that becomes part of a game's id. */
char *rules_hash(const char *source);
/* Adds the arguments that make Python answer questions. */
void rules_add_python_words(Strings *argv);

/* Adds the sentence in a reply to wire_ask_explanation, or else a plain one. Any engine can send
 * any move, so one that the file did not foresee must stop nothing. `reply` may be NULL. */
void rules_add_explanation(const char *reply, const char *move, Text *out);

/* NULL if the file does not load. */
RulesFile *rules_file_open(const char *name, const char *source, AskRules ask, void *context,
                           Error *error);
void rules_file_close(RulesFile *file);

/* The line on which the file defines a function; 0 if it has none of that name. */
static inline int rules_file_line_of(const RulesFile *file, const char *function)
{
    int line = 0;
    json_get_int(json_get(file->description, "lines"), function, 1, INT_MAX, &line);
    return line;
}
