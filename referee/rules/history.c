#include "rules/history.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/unicode.h"

enum { NO_BREAK_SPACE = 0xA0, BYTE_ORDER_MARK = 0xFEFF, LONGEST_QUOTE = 40 };

History history_start(const Game *game, const Options *options)
{
    History history = {.game = game, .options = *options};
    history_rewind(&history, 0);
    return history;
}

void history_play_at_random(History *history, Random *random, int plies)
{
    while (history->length < plies && !history_is_over(history)) {
        MoveList legal;
        history_legal(history, &legal);
        history_play(history, legal.moves[random_below(random, legal.count)]);
    }
}

void history_rewind(History *history, int length)
{
    assert(length >= 0 && length <= history->length);
    if (history->game->start)
        history->position = history->game->start(&history->options);
    for (history->length = 0; history->length < length;)
        history_play(history, history->moves[history->length]);
}

bool history_moves_again(const History *history)
{
    if (history->length == 0 || history_is_over(history))
        return false;
    History before = *history;
    history_rewind(&before, history->length - 1);
    return history_to_move(&before) == history_to_move(history);
}

bool history_follows_a_pass(const History *history)
{
    return history->length > 0 && game_is_pass(history->game, history->moves[history->length - 1]);
}

bool history_allows(const History *history, Move move)
{
    MoveList legal;
    history_legal(history, &legal);
    return move_list_has(&legal, move);
}

bool history_allows_only(const History *history, Move move)
{
    MoveList legal;
    history_legal(history, &legal);
    return legal.count == 1 && legal.moves[0] == move;
}

int history_outcome_after(History *history, Move move)
{
    Position before = history->position;
    history_play(history, move);
    int outcome = history_outcome(history);
    history_undo(history, &before);
    return outcome;
}

/* A person may type 03 for 3; and D3 for d3, unless the case tells two moves apart. */
static Move find_typed(const MoveList *legal, const char *word)
{
    Move found = move_list_find(legal, word);
    while (found == NOT_A_MOVE && word[0] == '0' && isdigit((unsigned char)word[1]))
        found = move_list_find(legal, ++word);
    if (found != NOT_A_MOVE)
        return found;
    int count = 0;
    for (int i = 0; i < legal->count; i++) {
        if (strcasecmp(move_label(legal->moves[i]).text, word) == 0) {
            found = legal->moves[i];
            count++;
        }
    }
    return count == 1 ? found : NOT_A_MOVE;
}

static bool is_whole_number(const char *word)
{
    const char *digits = word + (*word == '-');
    return *digits && digits[strspn(digits, "0123456789")] == '\0';
}

static bool fail_not_a_move(const Game *game, const char *word, Error *error)
{
    Text shown = {0};
    text_add_clean_line(&shown, word, utf8_fit(word, strlen(word), LONGEST_QUOTE));
    error_set(error, STATUS_USAGE, "'%s' is not a move. Write the moves %s", text_string(&shown),
              game->has_digit_moves ? "as digits, such as 3341" : "with spaces between them");
    text_free(&shown);
    return false;
}

static bool fail_illegal(const History *history, const char *move, Error *error)
{
    const Game *game = history->game;
    if (history_is_over(history))
        return fail_usage(error, "the game is already over");
    if (!is_move_word(move) || (game->has_digit_moves && !is_whole_number(move)))
        return fail_not_a_move(game, move, error);
    Text rule = {0};
    game->explain_illegal(history, move, &rule);
    error_set(error, STATUS_USAGE, "%s", text_string(&rule));
    text_free(&rule);
    return false;
}

bool history_try(History *history, const char *move, Error *error)
{
    MoveList legal;
    history_legal(history, &legal);
    Move found = find_typed(&legal, move);
    if (found != NOT_A_MOVE)
        history_play(history, found);
    bool is_played = found != NOT_A_MOVE || fail_illegal(history, move, error);
    return game_check(history->game, error) && is_played;
}

static bool is_separator(uint32_t character)
{
    return character == ',' || character == NO_BREAK_SPACE || character == BYTE_ORDER_MARK ||
           (character < 0x80 && isspace((int)character));
}

/* Takes the next move from the text. False at its end. */
static bool take_word(const Game *game, const char **text, const char *end, Text *word)
{
    text_truncate(word, 0);
    while (*text < end) {
        const char *start = *text;
        bool separates = is_separator(utf8_next(text, end));
        if (!separates)
            text_add_bytes(word, start, (size_t)(*text - start));
        if (word->length > 0 && (separates || game->has_digit_moves))
            break;
    }
    return word->length > 0;
}

bool history_parse(History *history, const char *text, Error *error)
{
    const Game *game = history->game;
    const char *end = text + strlen(text);
    Text word = {0};
    bool is_fine = true;
    while (is_fine && take_word(game, &text, end, &word)) {
        if (game->has_digit_moves && !is_whole_number(word.data))
            is_fine = fail_not_a_move(game, word.data, error);
        else
            is_fine = history_try(history, word.data, error) ||
                      fail_within(error, "ply %d", history->length + 1);
    }
    text_free(&word);
    return is_fine;
}

void history_write(const History *history, Text *out)
{
    for (int i = 0; i < history->length; i++) {
        if (i > 0 && !history->game->has_digit_moves)
            text_add_char(out, ' ');
        move_write(history->moves[i], out);
    }
}
