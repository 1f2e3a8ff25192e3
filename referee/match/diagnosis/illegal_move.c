/* A reply whose move is not in `legal`. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "match/diagnosis/finding.h"

enum { LARGEST_QUOTED_MOVE = 999 }; /* a longer number could be the engine's own message */

/* Reads 4, 4.0 or "4". */
static bool read_small_integer(const char *spelling, Move *move)
{
    const char *start = spelling + (*spelling == '"');
    size_t length = strspn(start, "-0123456789.");
    char *end;
    double number = strtod(start, &end);
    if (length == 0 || end != start + length || strcmp(end, start == spelling ? "" : "\"") != 0)
        return false;
    if (number < -LARGEST_QUOTED_MOVE || number > LARGEST_QUOTED_MOVE || number != (Move)number)
        return false;
    *move = (Move)number;
    return true;
}

static const char *kind_of_value(const char *spelling)
{
    switch (*spelling) {
    case '"':
        return "a string that is not just a digit";
    case '[':
        return "a list, such as a score and a move together";
    case '{':
        return "an object";
    case 't':
    case 'f':
    case 'T':
    case 'F':
        return "true or false";
    default:
        return isalpha((unsigned char)*spelling)
                   ? "a word, or an infinite score"
                   : "a fraction or a very large number, such as a score";
    }
}

/* As JSON, Python, Lisp and JavaScript print it. */
static bool is_nothing(const char *spelling)
{
    static const char *const words[] = {"null", "None", "NIL", "undefined"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(spelling, words[i]) == 0)
            return true;
    return false;
}

static void explain_wrong_type(Finding *finding, const char *legal)
{
    const Symptoms *symptoms = finding->symptoms;
    if (is_nothing(symptoms->move))
        conclude(finding, "null_move",
                 "Its \"move\" was null, as when a search finds nothing better than losing. Start "
                 "from the first item of \"legal\", here %s, so that there is always a move.",
                 legal);
    else
        conclude(
            finding, "wrong_type",
            "Its \"move\" was %s. Send one whole number from \"legal\", here %s, like this: %s",
            kind_of_value(symptoms->move), legal, how_to_reply(finding));
}

static void explain_broken_rule(Finding *finding, Move move, const MoveList *moves,
                                const char *legal)
{
    const History *history = finding->symptoms->history;
    text_format(&finding->detail, " It played %d, but ", move);
    char word[16];
    snprintf(word, sizeof word, "%d", move);
    history->game->explain_illegal(history, word, &finding->detail);
    text_add_char(&finding->detail, '.');

    bool has_columns = history->game->counts_from_one;
    if (has_columns && move == 0) {
        conclude(finding, "counts_from_zero",
                 "It seems to count columns from 0, and they count from 1: add 1 to your index, "
                 "or take the move from \"legal\", here %s.",
                 legal);
    } else if (game_is_pass(history->game, moves->moves[0])) {
        conclude(finding, "missed_pass",
                 "It had no legal %s, so it had to pass: when \"legal\" is [0], send the move 0.",
                 history->game->move_noun);
    } else {
        conclude(finding, "not_in_legal", "Choose a move from the list \"legal\", here %s.", legal);
        if (has_columns && move_list_has(moves, move + 1))
            text_add(&finding->detail, " If your columns count from 0, add 1 before you reply.");
    }
}

void explain_illegal_move(Finding *finding)
{
    const History *history = finding->symptoms->history;
    MoveList moves;
    history_legal(history, &moves);
    Text legal = {0};
    json_moves(&legal, NULL, moves.moves, moves.count);

    finding->reason = REASON_ILLEGAL_MOVE;
    text_format(&finding->detail, "An illegal move at ply %d.", history->length + 1);
    Move move;
    if (read_small_integer(finding->symptoms->move, &move))
        explain_broken_rule(finding, move, &moves, text_string(&legal));
    else
        explain_wrong_type(finding, text_string(&legal));
    text_free(&legal);
}
