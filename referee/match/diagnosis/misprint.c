/* Lines that were meant as the reply, and are not one. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_read.h"
#include "base/memory.h"
#include "match/diagnosis/finding.h"

typedef struct {
    const char *text;  /* without surrounding spaces */
    const cJSON *json; /* NULL when it is not JSON */
    const char *key;   /* that the reply must have: "ready" or "move" */
    const Finding *finding;
    bool is_last;
} Printed;

typedef bool (*LineTest)(const Printed *line);

static bool awaits_move(const Printed *line)
{
    return string_equal(line->key, "move");
}

static bool is_reply(const Printed *line)
{
    const cJSON *value = json_get(line->json, line->key);
    return awaits_move(line) ? value != NULL : cJSON_IsTrue(value);
}

/* Where the key stands between that kind of quotes, or NULL. */
static const char *find_quoted_key(const Printed *line, char quote)
{
    size_t length = strlen(line->key);
    for (const char *at = strchr(line->text, quote); at; at = strchr(at + 1, quote))
        if (strncmp(at + 1, line->key, length) == 0 && at[length + 1] == quote)
            return at;
    return NULL;
}

static bool is_in_quotes(const Printed *line)
{
    return string_starts_with(line->text, "\"{") && strstr(line->text, line->key);
}

static bool is_python_dict(const Printed *line)
{
    return line->text[0] == '{' && !line->json &&
           (find_quoted_key(line, '\'') ||
            (find_quoted_key(line, '"') && strstr(line->text, "True")));
}

static bool follows_a_prompt(const Printed *line)
{
    const char *brace = strchr(line->text, '{');
    const char *key = find_quoted_key(line, '"');
    return brace && brace > line->text && key > brace && !line->json;
}

static bool is_part_of_an_object(const Printed *line)
{
    return !line->json && find_quoted_key(line, '"') == line->text;
}

/* The state in our own message, which the engine may print to look at, has a "to_move". */
static bool is_broken_json(const Printed *line)
{
    return line->text[0] == '{' && !line->json && strstr(line->text, line->key) &&
           !strstr(line->text, "to_move");
}

static bool has_stale_ply(const Printed *line)
{
    return awaits_move(line) && is_reply(line) && json_get(line->json, "ply");
}

/* The legal move that is all of the line, with or without quotes; or NOT_A_MOVE. */
static Move bare_move(const Printed *line)
{
    const char *word = cJSON_IsString(line->json) ? line->json->valuestring : line->text;
    return line->is_last ? move_list_find(&line->finding->legal, word) : NOT_A_MOVE;
}

static bool is_bare_name(const Printed *line)
{
    return !move_is_number(bare_move(line));
}

static bool is_bare_number(const Printed *line)
{
    if (bare_move(line) != NOT_A_MOVE || wants_named_move(line->finding))
        return bare_move(line) != NOT_A_MOVE && !is_bare_name(line);
    const char *digit = line->text + (line->text[0] == '"');
    return awaits_move(line) && line->is_last && line->json && isdigit((unsigned char)digit[0]) &&
           (!digit[1] || string_equal(digit + 1, "\"") || string_equal(digit + 1, ".0"));
}

static bool is_ready_again(const Printed *line)
{
    return awaits_move(line) && line->is_last && json_get(line->json, "ready") && !is_reply(line);
}

static bool is_early_move(const Printed *line)
{
    return !awaits_move(line) && (json_get(line->json, "move") || cJSON_IsNumber(line->json)) &&
           line->is_last;
}

static bool is_bare_word(const Printed *line)
{
    return !line->json && line->is_last &&
           strncasecmp(line->text, line->key, strlen(line->key)) == 0;
}

/* JSON.stringify leaves out a key whose value is undefined. */
static bool has_undefined_move(const Printed *line)
{
    return awaits_move(line) && line->is_last && cJSON_IsObject(line->json) &&
           cJSON_GetArraySize(line->json) == (json_get(line->json, "ply") ? 1 : 0);
}

/* An object with "options" is our own message, printed back. */
static bool lacks_the_key(const Printed *line)
{
    return cJSON_IsObject(line->json) && line->is_last && !is_reply(line) &&
           !json_get(line->json, "options");
}

typedef struct {
    LineTest test;
    const char *cause;
    const char *explanation; /* the code that replies properly follows it */
} Misprint;

/* The first that fits any line is taken, so the surest come first. */
static const Misprint misprints[] = {
    {is_in_quotes, "quoted_reply",
     "Its reply came in quotes, as Lisp's print writes a string, or as JSON that was encoded "
     "twice. Print the object itself"},
    {is_python_dict, "python_dict",
     "Its reply was written like a Python dict, which is not JSON: JSON has double quotes, and "
     "true in lower case. Reply like this"},
    {follows_a_prompt, "prompt_before_reply",
     "It printed a prompt or other text before the reply, on the same line. Remove the prompt, so "
     "that the reply has a line to itself"},
    {is_part_of_an_object, "reply_on_many_lines",
     "Its reply was spread over several lines, or had no braces. Print one object on one line, "
     "with no indenting"},
    {is_broken_json, "not_json",
     "Its reply was not valid JSON: a key needs double quotes, a quote inside a string needs a "
     "backslash, and nothing may follow the closing brace. Reply like this"},
    {is_bare_name, "bare_move",
     "It printed a move by itself. Send a JSON object, with the move under \"move\", instead"},
    {is_bare_number, "bare_number",
     "It printed a bare number. Send a JSON object such as {\"move\": 4} instead"},
    {is_ready_again, "ready_again",
     "It answered \"turn\" with \"ready\". Look at each message's \"type\", and answer \"turn\" "
     "with a move"},
    {is_early_move, "no_ready",
     "It sent a move before it was asked for one. Answer the \"start\" message with ready first"},
    {is_bare_word, "not_json", "It replied in plain words, not in JSON. Reply like this"},
    {has_undefined_move, "null_move",
     "Its reply had no \"move\", as when a search returns nothing or undefined. Start from the "
     "first item of \"legal\", so that there is always a move to send"},
    {lacks_the_key, "wrong_key",
     "It printed a JSON object that is not the reply: \"start\" needs \"ready\" with the value "
     "true, and \"turn\" needs \"move\", both in lower case. Reply like this"},
    {has_stale_ply, "wrong_ply",
     "Its reply was ignored, because its \"ply\" was not this turn's. Copy \"ply\" from the "
     "message, or leave it out"},
};

static char *trimmed_copy(const char *start, size_t length)
{
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    return string_copy_part(start, length);
}

static bool any_line(const Finding *finding, const char *output, LineTest test)
{
    static const char spaces[] = " \t\n";
    bool found = false;
    for (output += strspn(output, spaces); *output && !found;) {
        size_t length = strcspn(output, "\n");
        char *text = trimmed_copy(output, length);
        output += length + strspn(output + length, spaces);
        cJSON *json = json_parse(text, strlen(text));
        found = test(&(Printed){.text = text,
                                .json = json,
                                .key = finding->symptoms->history ? "move" : "ready",
                                .finding = finding,
                                .is_last = !*output});
        cJSON_Delete(json);
        free(text);
    }
    return found;
}

bool holds_reply(const Finding *finding, const char *text)
{
    return any_line(finding, text, is_reply);
}

bool explain_misprint(Finding *finding, const char *output)
{
    /* A reply that we held up ourselves may well carry the right ply. */
    bool was_delivered = output == finding->symptoms->chatter;
    /* An engine that had replied would be waiting for its next message. */
    bool was_asleep = finding->symptoms->probed.more_input == MORE_INPUT_UNREAD;
    for (size_t i = 0; i < COUNT_OF(misprints); i++) {
        const Misprint *misprint = &misprints[i];
        bool is_bare = misprint->test == is_bare_number || misprint->test == is_bare_name;
        bool is_excused =
            (misprint->test == has_stale_ply && !was_delivered) || (is_bare && was_asleep);
        if (!is_excused && any_line(finding, output, misprint->test))
            return conclude(finding, misprint->cause, "%s: %s", misprint->explanation,
                            how_to_reply(finding));
    }
    return false;
}
