#include "rules/move.h"

#include <assert.h>
#include <stdio.h>

#include "base/index.h"
#include "base/json_write.h"
#include "base/memory.h"

enum { FIRST_NAME = LARGEST_MOVE_NUMBER + 1, MOST_NAMES = 1000 * 1000 };

/* Only a command's main thread handles moves. */
static LIST_OF(Label) names;
static Index names_by_hash;

bool is_move_word(const char *word)
{
    size_t length =
        strspn(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:+");
    return length >= 1 && length <= LONGEST_MOVE_NAME && word[length] == '\0';
}

Move move_named(const char *name)
{
    uint64_t key = hash_string(name);
    size_t place = 0;
    for (; index_find(&names_by_hash, key, &place); key++)
        if (strcmp(names.items[place].text, name) == 0)
            return FIRST_NAME + (Move)place;
    assert(is_move_word(name));
    if (names.count == MOST_NAMES)
        return NOT_A_MOVE;
    Label label;
    snprintf(label.text, sizeof label.text, "%s", name);
    index_set(&names_by_hash, key, names.count);
    LIST_ADD(&names, label);
    return FIRST_NAME + (Move)names.count - 1;
}

static const Label *name_of(Move move)
{
    assert((size_t)(move - FIRST_NAME) < names.count);
    return &names.items[move - FIRST_NAME];
}

Label move_label(Move move)
{
    if (!move_is_number(move))
        return *name_of(move);
    Label label;
    snprintf(label.text, sizeof label.text, "%d", move);
    return label;
}

void move_write(Move move, Text *out)
{
    if (move_is_number(move))
        text_add_int(out, move);
    else
        text_add(out, name_of(move)->text);
}

static void add_as_json(Text *out, Move move)
{
    assert(move >= 0);
    if (move <= 9) {
        text_add_char(out, (char)('0' + move));
    } else if (move_is_number(move)) {
        text_add_int(out, move);
    } else {
        text_add_char(out, '"');
        move_write(move, out);
        text_add_char(out, '"');
    }
}

void json_move(Text *out, const char *key, Move move)
{
    json_key(out, key);
    add_as_json(out, move);
}

void json_moves(Text *out, const char *key, const Move *moves, int count)
{
    json_open_array(out, key);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            text_add_char(out, ',');
        add_as_json(out, moves[i]);
    }
    json_close_array(out);
}

Move move_list_find(const MoveList *list, const char *word)
{
    for (int i = 0; i < list->count; i++)
        if (strcmp(move_label(list->moves[i]).text, word) == 0)
            return list->moves[i];
    return NOT_A_MOVE;
}
