/* A typed line of play, and a file of openings. The first byte picks the game and its options. */
#include "fuzz.h"
#include "rules/options.h"
#include "tournament/openings.h"

static Settings settings_for(uint8_t choice)
{
    static const char *const choices[][3] = {
        {"link4", "width=6", "height=6"}, {"link4", "width=3", "height=3"},
        {"link4", "width=9", "height=6"}, {"link4", "width=6", "height=9"},
        {"croquet", "goal=100"},          {"croquet", "goal=20"},
        {"croquet", "goal=200"},          {"link4", "width=8", "height=7"},
    };
    const char *const *words = choices[choice % COUNT_OF(choices)];
    Error error;
    Settings settings = settings_preset(compiled_game_find(words[0]));
    for (int i = 1; i < 3 && words[i]; i++)
        MUST(options_assign(settings.game, &settings.options, words[i], &error));
    return settings;
}

static void check_line(const History *history, const char *text)
{
    const Game *game = history->game;
    History line = history_start(game, &history->options);
    for (int i = 0; i < history->length; i++) {
        text += strcspn(text, "0123456789");
        MUST(*text++ - '0' == history->moves[i] && history_allows(&line, history->moves[i]));
        history_play(&line, history->moves[i]);
    }
    MUST(!strpbrk(text, "0123456789"));
    MUST(memcmp(&line.position, &history->position, sizeof line.position) == 0);
    MUST(history->length <= game->longest_game(&history->options));
    MoveList legal;
    history_legal(&line, &legal);
    MUST(history_is_over(history) == (legal.count == 0));

    Text out = {0};
    game->write_state(&line, &out);
    MUST(is_ascii_json(out.data, out.length));
    game->draw(&line, &out);
    MUST(is_harmless(out.data));
    text_free(&out);
}

static void try_line(const Settings *settings, const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    History history = history_start(settings->game, &settings->options);
    Error error = {0};
    if (history_parse(&history, text, &error))
        check_line(&history, text);
    else
        MUST(says_why(&error));
    free(text);
}

static void try_openings(const Settings *settings, const uint8_t *data, size_t size)
{
    Strings openings = {0};
    Strings again = {0};
    Text saved = {0};
    Error error = {0};
    bool taken = openings_parse(settings, (const char *)data, size, &openings, &error);
    MUST(taken ? openings.count > 0 : says_why(&error));
    for (size_t i = 0; taken && i < openings.count; i++) {
        History history = history_start(settings->game, &settings->options);
        MUST(history_parse(&history, openings.items[i], &error) && !history_is_over(&history));
    }
    if (add_as_windows_saves_it(&saved, data, size)) {
        MUST(openings_parse(settings, saved.data, saved.length, &again, &error) == taken);
        MUST(again.count == openings.count);
        for (size_t i = 0; i < again.count; i++)
            MUST(string_equal(again.items[i], openings.items[i]));
    }
    text_free(&saved);
    strings_free(&again);
    strings_free(&openings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    Settings settings = settings_for(data[0]);
    try_line(&settings, data + 1, size - 1);
    try_openings(&settings, data + 1, size - 1);
    return 0;
}
