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
     .help = "Limit for one move, such as 250ms or 1.5s (default 1s; with --bank, none)"},
    {"margin", "margin_ms", offsetof(Settings, margin), SETTING_DURATION,
     .preset = 50 * MILLISECOND, .is_limit = true, .in_id = ID_ALWAYS,
     .help = "Grace on top of --time, --startup and --bank (default 50ms)"},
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
    {"bank", "bank_ms", offsetof(Settings, bank), SETTING_BANK, .is_limit = true,
     .help = "Time for a player's whole game, and what each move adds to it, such as 30s or "
             "1m+500ms (default none)"},
    {NULL, "increment_ms", offsetof(Settings, increment), SETTING_BANK, .is_limit = true},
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

bool setting_is_stored(const Setting *setting, const Settings *settings)
{
    return setting->in_id == ID_NEVER || setting_is_in_id(setting, settings);
}

static bool is_time(const Setting *setting)
{
    return setting->kind == SETTING_DURATION || setting->kind == SETTING_BANK;
}

int64_t setting_unit(const Setting *setting)
{
    return is_time(setting) ? MILLISECOND : setting->kind == SETTING_SIZE ? MIB : 1;
}

bool given_settings_parse(GivenSettings *given, const Setting *setting, const char *text,
                          Error *error)
{
    size_t row = (size_t)(setting - all_settings);
    int64_t *value = &given->values[row];
    given->is_given[row] = true;
    if (setting->kind == SETTING_BANK) {
        given->is_given[row + 1] = true;
        return parse_bank(text, value, value + 1, error);
    }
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
    return is_time(setting)                ? duration_label(value)
           : setting->kind == SETTING_SIZE ? size_label(value)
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
    bool is_duration = is_time(setting);
    if (value >= setting->least && value % setting_unit(setting) == 0 &&
        !(is_duration && value > 24 * HOUR))
        return true;
    const char *units = is_duration                     ? " of milliseconds"
                        : setting->kind == SETTING_SIZE ? " of megabytes"
                                                        : "";
    return fail_usage(error, "--%s must be a whole number%s from %s %s, not %s",
                      setting->option ?: setting[-1].option, units,
                      label_of(setting, setting->least).text, is_duration ? "to 24h" : "up",
                      label_of(setting, value).text);
}

static bool is_no_move_limit(const Setting *setting, int64_t value)
{
    return setting->offset == offsetof(Settings, time) && value == 0;
}

void settings_move_to_game(Settings *settings, const Game *game)
{
    Options options = options_preset(game);
    for (int i = 0; i < game->option_count; i++)
        for (int j = 0; j < settings->game->option_count; j++)
            if (string_equal(game->options[i].name, settings->game->options[j].name))
                options.values[i] = settings->options.values[j];
    settings->game = game;
    settings->options = options;
}

bool settings_check(const Settings *settings, Error *error)
{
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++) {
        int64_t value = setting_get(setting, settings);
        if (!(settings->bank && is_no_move_limit(setting, value)) &&
            !check_value(setting, value, error))
            return false;
    }
    if (settings->increment && !settings->bank)
        return fail_usage(error, "there is an \"increment_ms\" with no \"bank_ms\" to add it to");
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

static bool banks_differ(const Settings *stored, const Settings *wanted, Text *out)
{
    if (stored->bank == wanted->bank && stored->increment == wanted->increment)
        return false;
    if (stored->bank)
        text_format(out, "--bank %s, not %s", bank_label(stored->bank, stored->increment).text,
                    wanted->bank ? bank_label(wanted->bank, wanted->increment).text : "none");
    else
        text_add(out, "no --bank");
    return true;
}

bool settings_differ(const Settings *stored, const Settings *wanted, Text *difference)
{
    /* The bank comes before --time, which it may have changed. */
    if (games_differ(stored, wanted, difference) || banks_differ(stored, wanted, difference))
        return true;
    for (const Setting *setting = all_settings; setting < END_OF_SETTINGS; setting++) {
        int64_t was = setting_get(setting, stored);
        int64_t now = setting_get(setting, wanted);
        if (was == now)
            continue;
        if (setting->kind == SETTING_FLAG)
            text_format(difference, "%s--%s", was == setting->preset ? "no " : "", setting->option);
        else if (is_no_move_limit(setting, was))
            text_add(difference, "no --time, only --bank");
        else
            text_format(difference, "--%s %s, not %s", setting->option, label_of(setting, was).text,
                        is_no_move_limit(setting, now) ? "none" : label_of(setting, now).text);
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
    /* A new bank takes the place of the preset --time. A stored one keeps the --time that it has.
     */
    if (!settings->bank && given_value(given, "bank_ms"))
        settings->time = 0;
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (!given->is_given[i])
            continue;
        if (!check_value(&all_settings[i], given->values[i], error))
            return false;
        setting_set(&all_settings[i], settings, given->values[i]);
    }
    for (size_t i = 0; i < given->assignment_count; i++)
        if (!options_assign(settings->game, &settings->options, given->assignments[i], error))
            return fail_within(error, "--set");
    return settings_check(settings, error);
}

void given_settings_free(GivenSettings *given)
{
    free(given->course.allow_read.items);
}
