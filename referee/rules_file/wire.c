#include "rules_file/wire.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/unicode.h"

enum { LONGEST_LAST_WORDS = 4096, LONGEST_LINE_SHOWN = 450, LONGEST_MISTAKE = 500 };

#define LONGEST_REPLY ((size_t)(64 * MIB))

void wire_ask_description(Text *question)
{
    text_add(question, "d 0 =\n");
}

static void add_line(const History *line, int first, const char *more, Text *question)
{
    text_add_char(question, ' ');
    text_add_int(question, first);
    text_add(question, " =");
    for (int i = 0; i < line->game->option_count; i++) {
        text_add_char(question, ',');
        text_add_int(question, line->options.values[i]);
    }
    text_add_char(question, ' ');
    history_write(line, question);
    text_add_char(question, ' ');
    text_add(question, more ? more : "");
    text_add_char(question, '\n');
}

void wire_ask_facts(const Query *query, Text *question)
{
    static const char letters[] = "lspenc"; /* in the order of the wants */
    text_add_char(question, 'o');
    for (int i = 0; letters[i]; i++)
        if (query->wants >> i & 1)
            text_add_char(question, letters[i]);
    add_line(query->line, query->first, query->more, question);
}

void wire_ask_explanation(const History *line, const char *move, Text *question)
{
    text_add_char(question, 'x');
    add_line(line, line->length, move, question);
}

bool wire_take(WireReader *reader, const char *bytes, size_t length)
{
    Text *unread = &reader->unread;
    if (reader->searched == 0)
        text_truncate(unread, 0);
    text_add_bytes(unread, bytes, length);
    for (const char *end; (end = memchr(text_string(unread) + reader->searched, '\n',
                                        unread->length - reader->searched));) {
        size_t line_length = (size_t)(end - unread->data);
        reader->searched = 0;
        if (unread->data[0] && strchr("=?!", unread->data[0])) {
            text_truncate(unread, line_length);
            return true;
        }
        if (line_length > 0 && reader->last_words.length + line_length < LONGEST_LAST_WORDS)
            text_add_bytes(&reader->last_words, unread->data, line_length + 1);
        text_drop_front(unread, line_length + 1);
    }
    reader->searched = unread->length;
    if (unread->length <= LONGEST_REPLY)
        return false;
    reader->searched = 0;
    text_truncate(unread, 0); /* which is no reply of any kind */
    return true;
}

void wire_reader_free(WireReader *reader)
{
    text_free(&reader->unread);
    text_free(&reader->last_words);
    *reader = (WireReader){0};
}

static void fail_with_text(const char *text, Error *error)
{
    Text clean = {0};
    text_add_clean_line(&clean, text, utf8_fit(text, strlen(text), LONGEST_MISTAKE));
    error_set(error, STATUS_USAGE, "%s", text_string(&clean));
    text_free(&clean);
}

void error_add_line_of_play(Error *error, const char *moves)
{
    size_t length = strlen(moves);
    while (length > 0 && (length > LONGEST_LINE_SHOWN || moves[length - 1] == ' ' ||
                          (moves[length] != ' ' && moves[length] != '\0')))
        length--;
    Text clean = {0};
    text_add_clean_line(&clean, moves, length);
    if (length == 0)
        error_append(error, ". It shows before the first move");
    else
        error_append(error, ". The line of play that shows it: %s%s", clean.data,
                     moves[length + strspn(moves + length, " ")] ? " and so on" : "");
    text_free(&clean);
}

char *wire_open_reply(const Game *game, char *reply, Error *error)
{
    if (*reply == '=')
        return reply + 1;
    cJSON *json = *reply ? json_parse(reply + 1, strlen(reply + 1)) : NULL;
    const char *text =
        *reply == '?' ? cJSON_GetStringValue(json) : json_get_string(json, "mistake");
    if (text)
        fail_with_text(text, error);
    else
        wire_fail_garbled(game, error);
    if (text && json_get_string(json, "moves"))
        error_add_line_of_play(error, json_get_string(json, "moves"));
    cJSON_Delete(json);
    return NULL;
}

static bool read_number(const char *text, long least, long most, int *number)
{
    char *end = NULL;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return end > text && *end == '\0' && value >= least && value <= most;
}

static bool read_move(const char *word, Move *move)
{
    if (*word != '"')
        return read_number(word, 0, LARGEST_MOVE_NUMBER, move);
    return is_move_word(word + 1) && (*move = move_named(word + 1)) != NOT_A_MOVE;
}

static bool read_legal(char *words, Facts *facts)
{
    Move moves[MAX_MOVES];
    size_t count = 0;
    for (char *rest = *words ? words : NULL; rest;)
        if (count == MAX_MOVES || !read_move(strsep(&rest, " "), &moves[count++]))
            return false;
    facts->legal_count = (int)count;
    facts->legal = memcpy(allocate(count + 1, sizeof(Move)), moves, count * sizeof(Move));
    return (count > 0) == (facts->outcome == OUTCOME_OPEN);
}

/* It will be passed on as it is, inside our own JSON. */
static bool read_json(const char *text, int kinds, char **kept)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    cJSON *json = text[length] == '\0' ? json_parse(text, length) : NULL;
    if (json && json->type & kinds)
        *kept = string_copy(text);
    cJSON_Delete(json);
    return *kept != NULL;
}

bool wire_read_facts(char **rest, unsigned wants, Facts *facts)
{
    enum { OUTCOME, TO_MOVE, LEGAL, STATE, PICTURE, SCORE, FIELD_COUNT };
    *facts = (Facts){.known = wants & (WANT_LEGAL | WANT_STATE | WANT_PICTURE | WANT_SCORE)};
    char *position = strsep(rest, "\x1e");
    char *fields[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!(fields[i] = strsep(&position, "\t")))
            return false;
    facts->score = strtod(fields[SCORE], NULL);
    return read_number(fields[OUTCOME], OUTCOME_OPEN, 2, &facts->outcome) && !isnan(facts->score) &&
           (!(wants & WANT_LEGAL) || (read_number(fields[TO_MOVE], 1, 2, &facts->to_move) &&
                                      read_legal(fields[LEGAL], facts))) &&
           (!(wants & WANT_STATE) || read_json(fields[STATE], cJSON_Object, &facts->state)) &&
           (!(wants & WANT_PICTURE) ||
            read_json(fields[PICTURE], cJSON_Array | cJSON_NULL, &facts->picture));
}

bool wire_fail_garbled(const Game *game, Error *error)
{
    return fail_usage(error,
                      "the answers of %s.py cannot be read. A rules file must not write to files "
                      "that it finds open, nest a state 1,000 deep, or have a million different "
                      "moves",
                      game->name);
}

/* Python's faulthandler lists the calls that were under way, the innermost first. */
static bool find_place(const char *name, const char *last_words, int *line, Label *function)
{
    char *start = string_format("  File \"%s.py\", line ", name);
    *line = 0;
    for (const char *at = last_words; (at = strstr(at, start));) {
        char *rest = NULL;
        int number = (int)strtol(at + strlen(start), &rest, 10);
        if (sscanf(rest, " in %31[A-Za-z0-9_<>]", function->text) == 1 && *line == 0)
            *line = number;
        at = rest;
    }
    free(start);
    return *line > 0;
}

bool wire_fail_ended(const Game *game, const WireReader *reader, const char *question,
                     const char *ending, Error *error)
{
    const char *last_words = text_string(&reader->last_words);
    int line = 0;
    Label function;
    if (find_place(game->name, last_words, &line, &function)) {
        error_set(error, STATUS_USAGE, "%s.py, line %d: %s %s", game->name, line, function.text,
                  strstr(last_words, "Fatal Python error")
                      ? "crashed Python. Look for a recursion that never ends"
                      : "did not return. Look for a loop that never ends");
    } else {
        char *said = string_clean_line(last_words);
        error_set(error, STATUS_USAGE, "%s.py %s%s%.300s", game->name, ending,
                  *said ? ". Python said: " : "", said);
        free(said);
    }
    const char *moves = strchr(strchr(question, '='), ' ');
    if (moves) {
        char *words = string_clean_line(moves + strspn(moves, " "));
        error_add_line_of_play(error, words);
        free(words);
    }
    return false;
}
