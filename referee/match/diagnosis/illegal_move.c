/* A reply whose move is not in `legal`. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "base/json_read.h"
#include "base/memory.h"
#include "match/diagnosis/finding.h"

/* The detail is public, and anything that is not much like a move could be the engine's own
 * message. So a number may be quoted up to this, or a little beyond the legal ones. */
enum { LARGEST_QUOTED_MOVE = 999, SPARE_CHARACTERS = 1 };
enum { MOST_LISTED_MOVES = 12 };

/* Reads 4, 4.0 or "4". */
static bool read_integer(const char *spelling, int *integer)
{
    const char *start = spelling + (*spelling == '"');
    size_t length = strspn(start, "-0123456789.");
    char *end;
    double number = strtod(start, &end);
    if (length == 0 || end != start + length || strcmp(end, start == spelling ? "" : "\"") != 0)
        return false;
    if (number < -INT_MAX || number > INT_MAX || number != (int)number)
        return false;
    *integer = (int)number;
    return true;
}

static int count_letters(const char *word)
{
    int count = 0;
    for (; *word; word++)
        count += isalpha((unsigned char)*word) != 0;
    return count;
}

/* Whether a legal move is of the same type, and about as long, with no fewer letters. */
static bool is_like_a_move(const Finding *finding, const char *word, bool is_number)
{
    for (int i = 0; i < finding->legal.count; i++) {
        Label legal = move_label(finding->legal.moves[i]);
        if (is_number == (legal.text[strspn(legal.text, "0123456789")] == '\0') &&
            strlen(word) <= strlen(legal.text) + SPARE_CHARACTERS &&
            count_letters(word) <= count_letters(legal.text))
            return true;
    }
    return false;
}

/* What it played, if that is written as this game's moves are. */
static bool read_move(const Finding *finding, Label *word)
{
    const char *spelling = finding->symptoms->move;
    cJSON *json = json_parse(spelling, strlen(spelling));
    const char *string = cJSON_GetStringValue(json);
    bool is_read = string && is_move_word(string) && !strchr(spelling, '\\') &&
                   (is_like_a_move(finding, string, false) ||
                    (wants_named_move(finding) && strcmp(string, "pass") == 0));
    int number = 0;
    if (is_read) {
        snprintf(word->text, sizeof word->text, "%s", string);
    } else if (read_integer(spelling, &number)) {
        snprintf(word->text, sizeof word->text, "%d", number);
        is_read = is_like_a_move(finding, word->text, true) ||
                  (abs(number) <= LARGEST_QUOTED_MOVE && is_like_a_move(finding, "0", true));
    }
    cJSON_Delete(json);
    return is_read;
}

bool diagnosis_read_move(const History *history, const char *spelling, Label *word)
{
    Finding finding = {.symptoms = &(Symptoms){.history = history, .move = spelling}};
    history_legal(history, &finding.legal);
    return read_move(&finding, word);
}

/* Whether they have the same letters and digits, whatever their case and the signs between. */
static bool is_spelled_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a && !isalnum((unsigned char)*a))
            a++;
        while (*b && !isalnum((unsigned char)*b))
            b++;
        if (!*a || tolower((unsigned char)*a) != tolower((unsigned char)*b))
            return !*a && !*b;
    }
}

/* "D3", "d 3" or d3 for "d3", and [3, 4] for "3.4". */
static bool explain_misspelling(Finding *finding)
{
    const char *spelling = finding->symptoms->move;
    Move meant = move_list_find(&finding->legal, spelling);
    if (!move_is_number(meant))
        return conclude(finding, "unquoted_move",
                        "Its \"move\" was %s, with no quotes. This move is a JSON string, so send "
                        "\"%s\", like this: %s",
                        spelling, spelling, how_to_reply(finding));
    /* A name such as "+" has no letters or digits to compare. */
    for (int i = 0; i < finding->legal.count && !is_spelled_alike(spelling, ""); i++) {
        Label legal = move_label(finding->legal.moves[i]);
        if (!move_is_number(finding->legal.moves[i]) && is_spelled_alike(spelling, legal.text))
            return conclude(finding, "misspelled_move",
                            "It seems to mean \"%s\", but %s. Send the move exactly as \"legal\" "
                            "has it.",
                            legal.text,
                            *spelling == '"' ? "its capitals, spaces or signs differ"
                                             : "did not send it as one JSON string");
    }
    return false;
}

static const char *kind_of_value(const Finding *finding)
{
    const char *spelling = finding->symptoms->move;
    if (wants_named_move(finding) && isdigit((unsigned char)spelling[*spelling == '-']))
        return "a number, such as a score or a place in a list";
    if (wants_named_move(finding) && isalpha((unsigned char)*spelling))
        return "a word with no quotes around it";
    switch (*spelling) {
    case '"':
        return finding->symptoms->history->game->has_digit_moves
                   ? "a string that is not just a digit"
                   : "a string that is not written like a move";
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

static bool explain_missed_pass(Finding *finding, const char *legal)
{
    const Game *game = finding->symptoms->history->game;
    if (finding->legal.count != 1 || !game_is_pass(game, finding->legal.moves[0]))
        return false;
    return conclude(finding, "missed_pass",
                    "It had no legal %s, so it had to pass: when \"legal\" is %s, send the move "
                    "%.*s.",
                    game->move_noun, legal, (int)strlen(legal) - 2, legal + 1);
}

static void explain_wrong_type(Finding *finding, const char *legal)
{
    if (is_nothing(finding->symptoms->move))
        conclude(finding, "null_move",
                 "Its \"move\" was null, as when a search finds nothing better than losing. Start "
                 "from the first item of \"legal\", here %s, so that there is always a move.",
                 legal);
    else
        conclude(finding, "wrong_type",
                 "Its \"move\" was %s. Send one %s from \"legal\", here %s, like this: %s",
                 kind_of_value(finding), wants_named_move(finding) ? "item" : "whole number", legal,
                 how_to_reply(finding));
}

/* A rules file does not say, but one whose first moves are 1, 2, ... most likely does. */
static bool may_count_from_one(const History *history)
{
    const Game *game = history->game;
    if (!game->source)
        return game->counts_from_one;
    History start = history_start(game, &history->options);
    return history_allows(&start, 1) && !history_allows(&start, 0);
}

static void explain_broken_rule(Finding *finding, const char *word, const char *legal)
{
    const History *history = finding->symptoms->history;
    const Game *game = history->game;
    text_format(&finding->detail, " It played %s, but ", word);
    if (finding->symptoms->broken_rule)
        text_add(&finding->detail, finding->symptoms->broken_rule);
    else
        game->explain_illegal(history, word, &finding->detail);
    text_add_char(&finding->detail, '.');

    int number = 0;
    bool may_be_one_short = read_integer(word, &number) && may_count_from_one(history) &&
                            (number == 0 || move_list_has(&finding->legal, number + 1));
    if (may_be_one_short && number == 0 && game->counts_from_one) {
        conclude(finding, "counts_from_zero",
                 "It seems to count %ss from 0, and they count from 1: add 1 to your index, "
                 "or take the move from \"legal\", here %s.",
                 game->move_noun, legal);
        return;
    }
    if (explain_missed_pass(finding, legal))
        return;
    conclude(finding, "not_in_legal", "Choose a move from the list \"legal\", here %s.", legal);
    if (may_be_one_short)
        text_format(&finding->detail, " If your %ss count from 0, add 1 before you reply.",
                    game->move_noun);
    if (history_moves_again(history))
        text_add(&finding->detail, " It also made the move before: players do not always "
                                   "alternate, so take the position from each message.");
}

/* "[1,2,4]", or the start of a long list. */
static char *list_moves(const MoveList *moves)
{
    Text list = {0};
    json_moves(&list, NULL, moves->moves, MIN(moves->count, MOST_LISTED_MOVES));
    if (moves->count > MOST_LISTED_MOVES) {
        text_truncate(&list, list.length - 1);
        text_format(&list, ", and %d more]", moves->count - MOST_LISTED_MOVES);
    }
    return text_take(&list);
}

void explain_illegal_move(Finding *finding)
{
    finding->reason = REASON_ILLEGAL_MOVE;
    text_format(&finding->detail, "An illegal move at ply %d.",
                finding->symptoms->history->length + 1);
    if (explain_misspelling(finding))
        return;
    char *legal = list_moves(&finding->legal);
    Label word;
    if (!read_move(finding, &word))
        explain_wrong_type(finding, legal);
    else
        explain_broken_rule(finding, word.text, legal);
    free(legal);
}
