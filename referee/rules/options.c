#include "rules/options.h"

#include <string.h>

#include "base/units.h"

Options options_preset(const Game *game)
{
    Options options = {0};
    for (int i = 0; i < game->option_count; i++)
        options.values[i] = game->options[i].preset;
    return options;
}

static bool fail_unknown_option(const Game *game, const char *assignment, Error *error)
{
    if (game->option_count == 0)
        return fail_usage(error, "'%.60s' sets no option: %s has none", assignment, game->name);
    Options preset = options_preset(game);
    Text known = {0};
    options_describe(game, &preset, &known);
    error_set(error, STATUS_USAGE, "'%.60s' sets no option of %s. Its options and defaults are: %s",
              assignment, game->name, text_string(&known));
    text_free(&known);
    return false;
}

bool options_assign(const Game *game, Options *options, const char *assignment, Error *error)
{
    const char *key = assignment + strspn(assignment, " ");
    size_t key_length = strcspn(key, " =");
    const char *equals = key + key_length + strspn(key + key_length, " ");
    for (int i = 0; *equals == '=' && i < game->option_count; i++) {
        const OptionSpec *spec = &game->options[i];
        if (strlen(spec->name) != key_length || strncasecmp(spec->name, key, key_length) != 0)
            continue;
        int64_t value = 0;
        if (!parse_integer(equals + 1, spec->least, spec->most, &value, error))
            return fail_within(error, "%s", spec->name);
        options->values[i] = (int)value;
        return true;
    }
    return fail_unknown_option(game, assignment, error);
}

bool options_check(const Game *game, const Options *options, Error *error)
{
    for (int i = 0; i < game->option_count; i++) {
        const OptionSpec *spec = &game->options[i];
        if (options->values[i] < spec->least || options->values[i] > spec->most)
            return fail_usage(error, "%s must be from %d to %d, not %d", spec->name, spec->least,
                              spec->most, options->values[i]);
    }
    return game->check_options(game, options, error);
}

void options_describe(const Game *game, const Options *options, Text *out)
{
    for (int i = 0; i < game->option_count; i++)
        text_format(out, "%s%s=%d", i ? " " : "", game->options[i].name, options->values[i]);
}

void options_add_in_brackets(const Game *game, const Options *options, Text *out)
{
    if (game->option_count == 0)
        return;
    text_add(out, " (");
    options_describe(game, options, out);
    text_add_char(out, ')');
}

bool options_equal(const Options *a, const Options *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}
