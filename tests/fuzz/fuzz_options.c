/* Durations, banks, sizes, numbers, shards, game options and values: what is taken is in range, and
 * what we print of it reads back the same. */
#include "fuzz.h"
#include "rules/history.h"
#include "rules/options.h"
#include "rules/value.h"
#include "tournament/schedule.h"

static void try_duration(const char *text)
{
    Error error = {0};
    Nanos duration = -1;
    Nanos again = -1;
    if (!parse_duration(text, &duration, &error)) {
        MUST(says_why(&error));
        return;
    }
    MUST(duration >= 0 && duration <= 24 * HOUR);
    MUST(parse_duration(duration_label(duration).text, &again, &error) && again == duration);
}

static void try_bank(const char *text)
{
    Error error = {0};
    Nanos bank[2] = {-1, -1};
    Nanos again[2] = {-1, -1};
    if (!parse_bank(text, &bank[0], &bank[1], &error)) {
        MUST(says_why(&error));
        return;
    }
    MUST(bank[0] > 0 && bank[1] >= 0);
    for (int i = 0; i < 2; i++)
        MUST(bank[i] <= 24 * HOUR && bank[i] % MILLISECOND == 0);
    MUST(parse_bank(bank_label(bank[0], bank[1]).text, &again[0], &again[1], &error));
    MUST(again[0] == bank[0] && again[1] == bank[1]);
}

static void try_size(const char *text)
{
    Error error = {0};
    int64_t bytes = -1;
    int64_t again = -1;
    if (!parse_size(text, &bytes, &error)) {
        MUST(says_why(&error));
        return;
    }
    MUST(bytes >= 0 && bytes <= 1024 * GIB);
    MUST(parse_size(size_label(bytes).text, &again, &error) && again == bytes);
}

static void try_integer(const char *text)
{
    Error error = {0};
    int64_t number = INT64_MIN;
    if (parse_integer(text, -5, 1000, &number, &error))
        MUST(number >= -5 && number <= 1000 && (double)number == strtod(text, NULL));
    else
        MUST(says_why(&error));
}

static void try_shard(const char *text)
{
    Error error = {0};
    Shard shard;
    if (shard_parse(text, &shard, &error))
        MUST(shard.number >= 1 && shard.number <= shard.count && strchr(text, '/'));
    else
        MUST(says_why(&error));
}

static void try_value(const char *text)
{
    Value value;
    Value again;
    if (value_parse(text, &value))
        MUST(value_parse(value_label(value).text, &again) && value_compare(value, again) == 0);
}

static bool assign_all(const Game *game, const char *text, Options *options, Error *error)
{
    char *copy = string_copy(text);
    bool taken = true;
    *options = options_preset(game);
    for (char *rest = copy; taken && rest;)
        taken = options_assign(game, options, strsep(&rest, " "), error);
    free(copy);
    return taken && options_check(game, options, error);
}

static void try_options(const Game *game, const char *text)
{
    Error error = {0};
    Options options;
    Options again;
    if (!assign_all(game, text, &options, &error)) {
        MUST(says_why(&error));
        return;
    }
    Text described = {0};
    options_describe(game, &options, &described);
    MUST(assign_all(game, described.data, &again, &error) && options_equal(&options, &again));
    text_free(&described);
    History start = history_start(game, &options);
    MoveList legal;
    history_legal(&start, &legal);
    MUST(legal.count > 0 && game->longest_game(&options) <= MAX_PLIES);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = argument_of(data, size);
    try_duration(text);
    try_bank(text);
    try_size(text);
    try_integer(text);
    try_shard(text);
    try_value(text);
    for (const Game *const *game = compiled_games; *game; game++)
        try_options(*game, text);
    free(text);
    return 0;
}
