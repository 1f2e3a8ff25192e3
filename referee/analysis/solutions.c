#include "analysis/solutions.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "base/random.h"
#include "rules/options.h"

enum { KEY_DIGITS = 16, CHECKSUM_DIGITS = 8, LONGEST_LINE = 80 };

/* The same on every machine and in every release, which hash_bytes does not promise. */
static uint64_t stable_hash(uint64_t hash, const char *bytes, size_t length)
{
    hash = scramble(hash + length);
    for (size_t start = 0; start < length; start += sizeof hash) {
        uint64_t word = 0;
        for (size_t i = start; i < length && i < start + sizeof word; i++)
            word = word << CHAR_BIT | (unsigned char)bytes[i];
        hash = scramble(hash ^ word);
    }
    return hash;
}

/* Empties the text. */
static uint64_t take_hash(uint64_t hash, Text *text)
{
    hash = stable_hash(hash, text_string(text), text->length);
    text_truncate(text, 0);
    return hash;
}

/* A game in C shows all of a position in its state, so the order of the moves does not matter. A
 * rules file need not, so there a position is its line of play. */
PositionKey *position_keys(const History *history)
{
    const Game *game = history->game;
    Text text = {0};
    text_format(&text, "%s %s ", game->name, game->source ? game->source_hash : "");
    options_describe(game, &history->options, &text);
    uint64_t rules = take_hash(0, &text);

    PositionKey *keys = allocate((size_t)history->length + 1, sizeof *keys);
    History line = history_start(game, &history->options);
    keys[0] = rules;
    for (int i = 0; i < history->length; i++) {
        history_play(&line, history->moves[i]);
        if (game->source)
            move_write(history->moves[i], &text);
        else
            game->write_state(&line, &text);
        keys[i + 1] = take_hash(game->source ? keys[i] : rules, &text);
    }
    text_free(&text);
    return keys;
}

/* Takes the next word, and the space after it. A word that does not fit is taken as "". */
static Label take_word(const char **text)
{
    Label word = {0};
    size_t length = strcspn(*text, " ");
    if (length < sizeof word.text)
        memcpy(word.text, *text, length);
    *text += length + ((*text)[length] == ' ');
    return word;
}

static bool take_number(const char **text, int most, int *number)
{
    int64_t found = 0;
    Error ignored;
    bool is_number = parse_integer(take_word(text).text, 0, most, &found, &ignored);
    *number = (int)found;
    return is_number;
}

bool solution_parse(const char *answer, Solution *solution)
{
    *solution = (Solution){0};
    if (!value_parse(take_word(&answer).text, &solution->value))
        return false;
    bool is_solved = solution->value.kind != VALUE_UNKNOWN;
    if (!*answer)
        return !is_solved;
    Label move = take_word(&answer);
    if (!is_move_word(move.text))
        return false;
    memcpy(solution->move, move.text, sizeof solution->move);
    return (is_solved || take_number(&answer, MAX_PLIES, &solution->safe_plies)) && !*answer;
}

static uint32_t checksum(const char *bytes, size_t length)
{
    return (uint32_t)stable_hash(0, bytes, length);
}

void solution_write_line(PositionKey key, const Solution *solution, Text *out)
{
    size_t start = out->length;
    text_format(out, "%016" PRIx64 " %d %s", key, solution->tried_ms,
                value_label(solution->value).text);
    if (*solution->move)
        text_format(out, " %s", solution->move);
    if (*solution->move && solution->value.kind == VALUE_UNKNOWN)
        text_format(out, " %d", solution->safe_plies);
    text_format(out, " %08" PRIx32 "\n", checksum(out->data + start, out->length - start));
}

void solutions_add_line(Solutions *solutions, const char *line, size_t length)
{
    if (length <= KEY_DIGITS + CHECKSUM_DIGITS || length > LONGEST_LINE)
        return;
    char copy[LONGEST_LINE + 1] = {0};
    memcpy(copy, line, length);
    size_t covered = length - CHECKSUM_DIGITS - 1;
    if (strtoul(copy + covered, NULL, 16) != checksum(copy, covered))
        return;
    copy[covered] = '\0';
    const char *rest = copy;
    PositionKey key = strtoull(take_word(&rest).text, NULL, 16);
    int tried_ms = 0;
    Solution solution;
    if (take_number(&rest, INT_MAX, &tried_ms) && solution_parse(rest, &solution)) {
        solution.tried_ms = tried_ms;
        solutions_add(solutions, key, &solution);
    }
}

Solution solutions_get(const Solutions *solutions, PositionKey key)
{
    size_t place = 0;
    return index_find(&solutions->by_key, key, &place) ? solutions->all.items[place]
                                                       : (Solution){0};
}

void solutions_add(Solutions *solutions, PositionKey key, const Solution *solution)
{
    size_t place = 0;
    if (!index_find(&solutions->by_key, key, &place)) {
        index_set(&solutions->by_key, key, solutions->all.count);
        LIST_ADD(&solutions->all, *solution);
        return;
    }
    Solution *kept = &solutions->all.items[place];
    if (kept->value.kind != VALUE_UNKNOWN)
        return;
    int tried_ms = solution->tried_ms > kept->tried_ms ? solution->tried_ms : kept->tried_ms;
    if (solution->value.kind != VALUE_UNKNOWN || solution->safe_plies > kept->safe_plies)
        *kept = *solution;
    kept->tried_ms = tried_ms;
}

void solutions_free(Solutions *solutions)
{
    free(solutions->all.items);
    index_free(&solutions->by_key);
    *solutions = (Solutions){0};
}
