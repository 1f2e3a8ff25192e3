#include "cli/play/typed_word.h"

#include <ctype.h>
#include <strings.h>

#include "base/words.h"

static const char *const commands[] = {
    [TYPED_PASS] = "pass p",      [TYPED_HINT] = "hint h", [TYPED_UNDO] = "undo u",
    [TYPED_MOVES] = "moves",      [TYPED_RULES] = "rules", [TYPED_HELP] = "help ?",
    [TYPED_QUIT] = "quit q exit",
};

static TypedWord command_named(const char *word)
{
    for (TypedWord command = TYPED_PASS; command <= TYPED_QUIT; command++)
        if (word_is_among(word, commands[command]))
            return command;
    return TYPED_MOVE;
}

static bool is_letter(const char *word)
{
    return isalpha((unsigned char)word[0]) && word[1] == '\0';
}

/* Where moves are letters, q for a column that is full must not end the game. */
static bool is_like_any(const char *word, const Move *moves, int count)
{
    for (int i = 0; i < count; i++) {
        Label move = move_label(moves[i]);
        if (strcasecmp(word, move.text) == 0 || (is_letter(word) && is_letter(move.text)))
            return true;
    }
    return false;
}

TypedWord typed_word_meaning(const History *history, const char *word)
{
    if (*word == '/')
        return command_named(word + 1);
    MoveList legal;
    history_legal(history, &legal);
    bool is_move = is_like_any(word, legal.moves, legal.count) ||
                   is_like_any(word, history->moves, history->length);
    return is_move ? TYPED_MOVE : command_named(word);
}

bool typed_word_needs_slash(const History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    for (int i = 0; i < legal.count; i++) {
        Label move = move_label(legal.moves[i]);
        if (!is_letter(move.text) && command_named(move.text) > TYPED_PASS)
            return true;
    }
    return false;
}
