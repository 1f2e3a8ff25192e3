#include "site/private/assignment.h"

#include <stdlib.h>

#include "base/json_write.h"
#include "match/time_limits.h"
#include "protocol/game_json.h"
#include "rules/rule_text.h"
#include "rules_process/games.h"
#include "rules_process/rules_check.h"

bool assignment_check_starters(const Game *game, Error *error)
{
    return game_is_shipped(game) || rules_check_students_part(game, error) ||
           fail_within(error, "--submit hands out the starters");
}

static bool is_for_students(const StarterKind *kind)
{
    return kind->source != NULL; /* the rubric has none */
}

char *assignment_starter(const Game *game, const StarterKind *kind)
{
    return is_for_students(kind) ? starter_text(game, kind->name) : NULL;
}

/* Paragraphs, with a blank line between them. */
static void write_rules(const Settings *settings, Text *out)
{
    const Game *game = settings->game;
    Text words = {0};
    text_add(&words, game->about ?: "");
    for (const Rule *rule = game->rules; rule && rule->heading; rule++) {
        text_format(&words, "%s%s. ", words.length ? "\n\n" : "", rule->heading);
        rule_write(rule, game, &settings->options, &words);
    }
    json_string(out, "rules", text_string(&words));
    text_free(&words);
}

/* Frees the value. */
static void write_limit(Text *out, const char *label, char *value)
{
    json_open_array(out, NULL);
    json_string(out, NULL, label);
    json_string(out, NULL, value);
    json_close_array(out);
    free(value);
}

static char *megabytes(int64_t bytes)
{
    return string_format("%lld MiB", (long long)(bytes / MIB));
}

static void write_limits(const Settings *settings, Text *out)
{
    json_open_array(out, "limits");
    write_limit(out, "Time", string_copy(time_limits_phrase(settings).text));
    write_limit(out, "Time to start", string_copy(duration_label(settings->startup).text));
    write_limit(out, "Memory", megabytes(settings->memory));
    write_limit(out, "Size of an upload", megabytes(MAX_UPLOAD_BYTES));
    write_limit(out, "Uploads",
                string_format("%d in %d minutes, then one every %d s", MOST_UPLOADS_IN_A_PERIOD,
                              (int)(RATE_PERIOD / MINUTE), (int)(SLOW_RATE_GAP / SECOND)));
    write_limit(out, "Versions kept", string_format("%d", KEPT_VERSIONS));
    json_close_array(out);
}

static void write_starters(Text *out)
{
    json_open_array(out, "starters");
    for (const StarterKind *kind = starter_kinds; kind->name; kind++) {
        if (!is_for_students(kind))
            continue;
        json_open_object(out, NULL);
        json_string(out, "kind", kind->name);
        json_string(out, "filename", kind->file_name);
        json_bool(out, "is_engine", kind->is_engine);
        json_close_object(out);
    }
    json_close_array(out);
}

/* Only what differs from the tester's own defaults, which are the presets. */
static void write_tester_options(const Settings *settings, Text *out)
{
    const Game *game = settings->game;
    Settings preset = settings_preset(game);
    Text words = {0};
    if (settings->time && (settings->bank || settings->time != preset.time))
        text_format(&words, " --time %s", duration_label(settings->time).text);
    if (settings->bank)
        text_format(&words, " --bank %s", bank_label(settings->bank, settings->increment).text);
    if (settings->startup != preset.startup)
        text_format(&words, " --startup %s", duration_label(settings->startup).text);
    for (int i = 0; i < game->option_count; i++)
        if (settings->options.values[i] != preset.options.values[i])
            text_format(&words, " --set %s=%d", game->options[i].name, settings->options.values[i]);
    json_string(out, "tester_options", words.length ? words.data + 1 : "");
    text_free(&words);
}

static void write_opponents(const PrivateView *view, Text *out)
{
    const Entries *entries = &view->folder->tournament.entries;
    Strings names = {0};
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].is_opponent)
            strings_add(&names, site_public_name(view->site, entries->items[i].name));
    strings_sort(&names); /* the order of the real names could give pseudonyms away */
    json_strings(out, "opponents", &names);
    strings_free(&names);
}

void assignment_write(const PrivateView *view, const HostFacts *facts, Text *out)
{
    const Settings *settings = &view->folder->tournament.settings;
    json_open_object(out, NULL);
    game_json_write(out, settings->game, &settings->options);
    json_string(out, "title", settings->game->title);
    write_rules(settings, out);
    write_limits(settings, out);
    json_int(out, "max_upload_bytes", MAX_UPLOAD_BYTES);
    json_strings(out, "languages", &facts->languages);
    write_starters(out);
    write_tester_options(settings, out);
    json_strings(out, "course_files", &facts->course_files);
    write_opponents(view, out);
    json_close_object(out);
}
