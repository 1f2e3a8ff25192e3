#include "match/settings.h"

#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#include "rules/options.h"

/* Stored ids depend on this order. */
const Setting all_settings[] = {
    {"time", "time_ms", offsetof(Settings, time), SETTING_DURATION, .preset = SECOND,
     .least = MILLISECOND, .is_limit = true, .in_id = ID_ALWAYS,
     .help = "Limit for one move, such as 250ms or 1.5s (default 1s)"},
    {"margin", "margin_ms", offsetof(Settings, margin), SETTING_DURATION,
     .preset = 50 * MILLISECOND, .is_limit = true, .in_id = ID_ALWAYS,
     .help = "Grace on top of --time and --startup (default 50ms)"},
    {"startup", "startup_ms", offsetof(Settings, startup), SETTING_DURATION, .preset = 10 * SECOND,
     .least = MILLISECOND, .is_limit = true, .in_id = ID_ALWAYS,
     .help = "Limit for getting ready (default 10s)"},
    {"memory", "memory_mb", offsetof(Settings, memory), SETTING_SIZE, .preset = 512 * MIB,
     .least = 8 * MIB, .is_limit = true, .in_id = ID_ALWAYS,
     .help = "Limit for all of an engine's processes (default 512M)"},
    {"seed", "seed", offsetof(Settings, seed), SETTING_NUMBER, .preset = 1, .in_id = ID_ALWAYS,
     .help = "Decides the openings and the engines' seeds (default 1)"},
    {"no-sandbox", "sandbox", offsetof(Settings, sandbox), SETTING_FLAG, .preset = true,
     .is_limit = true, .in_id = ID_NEVER,
     .help = "For trusted engines: do not confine or pause them"},
    {"reuse", "reuse", offsetof(Settings, reuse), SETTING_FLAG, .in_id = ID_NEVER,
     .help = "Keep engine processes between games"},
};

_Static_assert(COUNT_OF(all_settings) == SETTING_COUNT, "SETTING_COUNT counts the rows");

int64_t setting_get(const Setting *setting, const Settings *settings)
{
    const void *member = (const char *)settings + setting->offset;
    return setting->kind == SETTING_FLAG ? *(const bool *)member : *(const int64_t *)member;
}

void setting_set(const Setting *setting, Settings *settings, int64_t value)
{
    void *member = (char *)settings + setting->offset;
    if (setting->kind == SETTING_FLAG)
        *(bool *)member = value;
    else
        *(int64_t *)member = value;
}

bool setting_is_in_id(const Setting *setting, const Settings *settings)
{
    return setting->in_id == ID_ALWAYS || (setting->in_id == ID_UNLESS_PRESET &&
                                           setting_get(setting, settings) != setting->preset);
}

int64_t setting_unit(const Setting *setting)
{
    return setting->kind == SETTING_DURATION ? MILLISECOND
           : setting->kind == SETTING_SIZE   ? MIB
                                             : 1;
}

bool setting_parse(const Setting *setting, const char *text, int64_t *value, Error *error)
{
    if (setting->kind == SETTING_DURATION)
        return parse_duration(text, value, error);
    if (setting->kind == SETTING_SIZE)
        return parse_size(text, value, error);
    if (setting->kind == SETTING_NUMBER)
        return parse_integer(text, setting->least, MAX_SEED, value, error);
    *value = !setting->preset;
    return true;
}

static Label label_of(const Setting *setting, int64_t value)
{
    Label number;
    snprintf(number.text, sizeof number.text, "%" PRId64, value);
    return setting->kind == SETTING_DURATION ? duration_label(value)
           : setting->kind == SETTING_SIZE   ? size_label(value)
                                             : number;
}

Settings settings_preset(const Game *game)
{
    Settings settings = {.game = game, .options = options_preset(game)};
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++)
        setting_set(setting, &settings, setting->preset);
    return settings;
}

/* Engines are told their limits in whole units. */
static bool check_value(const Setting *setting, int64_t value, Error *error)
{
    bool is_duration = setting->kind == SETTING_DURATION;
    if (value >= setting->least && value % setting_unit(setting) == 0 &&
        !(is_duration && value > 24 * HOUR))
        return true;
    const char *units = is_duration                     ? " of milliseconds"
                        : setting->kind == SETTING_SIZE ? " of megabytes"
                                                        : "";
    return fail_usage(error, "--%s must be a whole number%s from %s %s, not %s", setting->option,
                      units, label_of(setting, setting->least).text, is_duration ? "to 24h" : "up",
                      label_of(setting, value).text);
}

bool settings_check(const Settings *settings, Error *error)
{
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++)
        if (!check_value(setting, setting_get(setting, settings), error))
            return false;
    return options_check(settings->game, &settings->options, error);
}

static bool games_differ(const Settings *stored, const Settings *wanted, Text *out)
{
    if (stored->game != wanted->game) {
        if (string_equal(stored->game->name, wanted->game->name))
            text_format(out, "games that were played by other rules for %s", stored->game->name);
        else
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
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++) {
        int64_t was = setting_get(setting, stored);
        int64_t now = setting_get(setting, wanted);
        if (was == now)
            continue;
        if (setting->kind == SETTING_FLAG)
            text_format(difference, "%s--%s", was == setting->preset ? "no " : "", setting->option);
        else
            text_format(difference, "--%s %s, not %s", setting->option, label_of(setting, was).text,
                        label_of(setting, now).text);
        return true;
    }
    return false;
}

/* NULL unless that setting was given. */
static const int64_t *given_value(const GivenSettings *given, const char *key)
{
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (given->is_given[i] && string_equal(all_settings[i].key, key))
            return &given->values[i];
    return NULL;
}

bool given_settings_drop_sandbox(const GivenSettings *given)
{
    const int64_t *sandbox = given_value(given, "sandbox");
    return sandbox && !*sandbox;
}

bool given_settings_have_seed(const GivenSettings *given)
{
    return given_value(given, "seed") != NULL;
}

bool settings_apply(const GivenSettings *given, Settings *settings, Error *error)
{
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (given->is_given[i])
            setting_set(&all_settings[i], settings, given->values[i]);
    for (size_t i = 0; i < given->assignment_count; i++)
        if (!options_assign(settings->game, &settings->options, given->assignments[i], error))
            return fail_within(error, "--set");
    return settings_check(settings, error);
}

void given_settings_free(GivenSettings *given)
{
    free(given->course.allow_read.items);
}
