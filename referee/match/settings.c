#include "match/settings.h"

#include <inttypes.h>

#include "rules/options.h"

Settings settings_preset(const Game *game)
{
    return (Settings){
        .game = game,
        .options = options_preset(game),
        .time = SECOND,
        .margin = 50 * MILLISECOND,
        .startup = 10 * SECOND,
        .memory = 512 * MIB,
        .seed = 1,
        .sandbox = true,
    };
}

/* Engines are told these in whole milliseconds. */
static bool check_duration(const char *option, Nanos duration, Nanos least, Error *error)
{
    if (duration >= least && duration <= 24 * HOUR && duration % MILLISECOND == 0)
        return true;
    return fail_usage(error, "%s must be a whole number of milliseconds from %s to 24h, not %s",
                      option, duration_label(least).text, duration_label(duration).text);
}

bool settings_check(const Settings *settings, Error *error)
{
    if (settings->memory < 8 * MIB || settings->memory % MIB != 0)
        return fail_usage(error, "--memory must be a whole number of megabytes from 8M up, not %s",
                          size_label(settings->memory).text);
    return options_check(settings->game, &settings->options, error) &&
           check_duration("--time", settings->time, MILLISECOND, error) &&
           check_duration("--margin", settings->margin, 0, error) &&
           check_duration("--startup", settings->startup, MILLISECOND, error);
}

static bool differ(Text *out, const char *option, Label stored, Label wanted)
{
    text_format(out, "%s %s, not %s", option, stored.text, wanted.text);
    return true;
}

static bool flag_differs(Text *out, const char *option, bool was_given)
{
    text_format(out, was_given ? "%s" : "no %s", option);
    return true;
}

static bool games_differ(const Settings *stored, const Settings *wanted, Text *out)
{
    if (stored->game != wanted->game) {
        text_format(out, "the game %s, not %s", stored->game->name, wanted->game->name);
        return true;
    }
    for (int i = 0; i < stored->game->option_count; i++) {
        const char *name = stored->game->options[i].name;
        if (stored->options.values[i] != wanted->options.values[i]) {
            text_format(out, "--set %s=%d, not %s=%d", name, stored->options.values[i], name,
                        wanted->options.values[i]);
            return true;
        }
    }
    return false;
}

bool settings_differ(const Settings *stored, const Settings *wanted, Text *difference)
{
    if (games_differ(stored, wanted, difference))
        return true;
    if (stored->time != wanted->time)
        return differ(difference, "--time", duration_label(stored->time),
                      duration_label(wanted->time));
    if (stored->margin != wanted->margin)
        return differ(difference, "--margin", duration_label(stored->margin),
                      duration_label(wanted->margin));
    if (stored->startup != wanted->startup)
        return differ(difference, "--startup", duration_label(stored->startup),
                      duration_label(wanted->startup));
    if (stored->memory != wanted->memory)
        return differ(difference, "--memory", size_label(stored->memory),
                      size_label(wanted->memory));
    if (stored->sandbox != wanted->sandbox)
        return flag_differs(difference, "--no-sandbox", !stored->sandbox);
    if (stored->reuse != wanted->reuse)
        return flag_differs(difference, "--reuse", stored->reuse);
    if (stored->seed != wanted->seed)
        text_format(difference, "--seed %" PRId64 ", not %" PRId64, stored->seed, wanted->seed);
    return stored->seed != wanted->seed;
}
