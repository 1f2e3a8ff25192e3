#include "rules_file/rules_file.h"

#include <limits.h>
#include <sha2.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "base/unicode.h"
#include "rules/picture.h"
#include "rules_file/answers.h"

enum { HASH_DIGITS = 16, LONGEST_TITLE = 80, LONGEST_ABOUT = 8 * 1024, LONGEST_SENTENCE = 300 };

char *rules_hash(const char *source)
{
    char digits[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data((const uint8_t *)source, strlen(source), digits);
    return string_copy_part(digits, HASH_DIGITS);
}

void rules_add_python_words(Strings *argv)
{
    strings_add(argv, "-sBc");
    strings_add(argv, embedded_find("referee/rules_file/serve_rules.py")->data);
}

static void legal_moves(const History *history, MoveList *legal)
{
    const Facts *facts = answers_get(history, WANT_LEGAL);
    legal->moves[0] = 0; /* for one who found the game open just before the rules failed */
    for (legal->count = 0; legal->count < facts->legal_count; legal->count++)
        legal->moves[legal->count] = facts->legal[legal->count];
}

static int to_move(const History *history)
{
    return answers_get(history, WANT_LEGAL)->to_move;
}

static int outcome(const History *history)
{
    return answers_get(history, 0)->outcome;
}

static void write_state(const History *history, Text *out)
{
    text_add(out, answers_get(history, WANT_STATE)->state);
}

static void write_picture(const History *history, Text *out)
{
    text_add(out, answers_get(history, WANT_PICTURE)->picture);
}

/* Frees the question. */
static cJSON *ask_for_json(RulesFile *file, Text *question, Error *error)
{
    char *reply = file->ask(file->context, &file->game, question, error);
    text_free(question);
    const char *text = reply ? wire_open_reply(&file->game, reply, error) : NULL;
    cJSON *json = text ? json_parse(text, strlen(text)) : NULL;
    if (text && !json)
        wire_fail_garbled(&file->game, error);
    return json;
}

void rules_add_explanation(const char *reply, const char *move, Text *out)
{
    cJSON *json = reply && *reply == '=' ? json_parse(reply + 1, strlen(reply + 1)) : NULL;
    const char *sentence = cJSON_GetStringValue(json);
    if (sentence && *sentence)
        text_add_clean_line(out, sentence, utf8_fit(sentence, strlen(sentence), LONGEST_SENTENCE));
    else
        text_format(out, "%.20s is not a legal move here", is_move_word(move) ? move : "that");
    cJSON_Delete(json);
}

static void explain_illegal(const History *history, const char *move, Text *out)
{
    RulesFile *file = rules_file_of(history->game);
    const char *reply = NULL;
    if (!file->has_failed && is_move_word(move) && rules_file_line_of(file, "explain_illegal")) {
        Text question = {0};
        wire_ask_explanation(history, move, &question);
        reply = file->ask(file->context, &file->game, &question, &(Error){0});
        text_free(&question);
    }
    rules_add_explanation(reply, move, out);
}

static bool check_options(const Game *game, const Options *options, Error *error)
{
    History start = history_start(game, options);
    return answers_find(&start, WANT_LEGAL) ||
           answers_ask(&(Query){.line = &start, .wants = WANT_LEGAL}, error);
}

static bool check(const Game *game, Error *error)
{
    RulesFile *file = rules_file_of(game);
    bool has_failed = file->has_failed;
    if (has_failed)
        *error = file->failure;
    file->has_failed = false;
    return !has_failed;
}

static const char *own(RulesFile *file, char *string)
{
    strings_add_owned(&file->owned, string);
    return string;
}

/* The title is its first line, and the rest are the rules in plain words. */
static void read_docstring(RulesFile *file, const char *docstring)
{
    size_t length = strcspn(docstring, "\n");
    const char *rest = docstring + length + strspn(docstring + length, "\n");
    length -= length > 0 && docstring[length - 1] == '.';
    Text title = {0};
    Text about = {0};
    text_add_clean_line(&title, docstring, utf8_fit(docstring, length, LONGEST_TITLE));
    text_add_clean(&about, rest, utf8_fit(rest, strlen(rest), LONGEST_ABOUT));
    if (title.length == 0)
        text_add(&title, file->game.name);
    file->game.title = own(file, text_take(&title));
    file->game.about = own(file, text_take(&about));
}

static bool is_option_name(const char *name)
{
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length < sizeof(Label) && name[length] == '\0';
}

static bool read_options(Game *game, const cJSON *options)
{
    for (const cJSON *item = options ? options->child : NULL; item; item = item->next) {
        int64_t preset = 0;
        if (game->option_count == MAX_OPTIONS || !item->string || !is_option_name(item->string) ||
            !json_as_int(item, INT_MIN, INT_MAX, &preset))
            return false;
        game->options[game->option_count++] =
            (OptionSpec){item->string, (int)preset, INT_MIN, INT_MAX};
    }
    return true;
}

RulesFile *rules_file_open(const char *name, const char *source, AskRules ask, void *context,
                           Error *error)
{
    RulesFile *file = allocate(1, sizeof *file);
    file->ask = ask;
    file->context = context;
    file->game = (Game){
        .name = own(file, string_copy(name)),
        .move_noun = "move",
        .check_options = check_options,
        .legal_moves = legal_moves,
        .to_move = to_move,
        .outcome = outcome,
        .explain_illegal = explain_illegal,
        .write_state = write_state,
        .draw = picture_draw,
        .source = own(file, string_copy(source)),
        .source_hash = own(file, rules_hash(source)),
        .write_picture = write_picture,
        .check = check,
    };
    Text question = {0};
    wire_ask_description(&question);
    file->description = ask_for_json(file, &question, error);
    read_docstring(file, json_get_string(file->description, "doc") ?: "");
    if (file->description && (read_options(&file->game, json_get(file->description, "options")) ||
                              wire_fail_garbled(&file->game, error)))
        return file;
    rules_file_close(file);
    return NULL;
}

void rules_file_close(RulesFile *file)
{
    facts_cache_free(&file->cache);
    cJSON_Delete(file->description);
    strings_free(&file->owned);
    free(file);
}
