/* An engine that looked for a field of the position where there is none. */
#include "base/json_read.h"
#include "base/unicode.h"
#include "base/words.h"
#include "match/diagnosis/finding.h"

enum { MOST_LISTED_FIELDS = 8, LONGEST_FIELD = 40 };

/* An engine that was written for another game asks for one of these. */
static const char usual_fields[] = "board width height size goal position pits stores";

static Strings fields_of_state(const Symptoms *symptoms)
{
    const Settings *settings = symptoms->settings;
    History start = history_start(settings->game, &settings->options);
    Text json = {0};
    settings->game->write_state(symptoms->history ? symptoms->history : &start, &json);
    cJSON *state = json_parse(text_string(&json), json.length);
    Strings fields = {0};
    for (const cJSON *field = cJSON_IsObject(state) ? state->child : NULL; field;
         field = field->next)
        strings_add(&fields, field->string);
    cJSON_Delete(state);
    text_free(&json);
    return fields;
}

static void list_fields(const Strings *fields, Text *out)
{
    if (fields->count == 0)
        text_add(out, "nothing");
    for (size_t i = 0; i < fields->count && i < MOST_LISTED_FIELDS; i++) {
        const char *field = fields->items[i];
        text_add(out, i == 0 ? "\"" : i + 1 < fields->count ? ", \"" : " and \"");
        text_add_clean_line(out, field, utf8_fit(field, strlen(field), LONGEST_FIELD));
        text_add_char(out, '"');
    }
    if (fields->count > MOST_LISTED_FIELDS)
        text_add(out, " and more");
}

bool explain_missing_field(Finding *finding, const char *field)
{
    const Game *game = finding->symptoms->settings->game;
    Strings state = fields_of_state(finding->symptoms);
    Strings options = {0};
    for (int i = 0; i < game->option_count; i++)
        strings_add(&options, game->options[i].name);
    bool is_of_a_game = strings_contain(&state, field) || strings_contain(&options, field) ||
                        word_is_among(field, usual_fields);
    if (is_of_a_game) {
        conclude(finding, "wrong_game",
                 "It looked for a field that is not there. Check that it is written for %s, where "
                 "a turn's \"state\" holds ",
                 game->name);
        list_fields(&state, &finding->detail);
        text_add(&finding->detail, ", and its \"options\" hold ");
        list_fields(&options, &finding->detail);
        text_add_char(&finding->detail, '.');
    }
    strings_free(&state);
    strings_free(&options);
    return is_of_a_game;
}
