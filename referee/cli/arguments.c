#include "cli/arguments.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "base/version.h"
#include "rules/options.h"

void arguments_parse(const struct argp *argp, int argc, char **argv, void *input)
{
    static char full_name[64];
    snprintf(full_name, sizeof full_name, "referee %s", argv[0]);
    argv[0] = full_name;
    argp_program_version = "referee " REFEREE_VERSION;
    argp_err_exit_status = STATUS_USAGE;
    if (argp_parse(argp, argc, argv, 0, NULL, input) != 0)
        exit(STATUS_USAGE);
}

void arguments_reject(const struct argp_state *state, const char *option, const Error *error)
{
    static Text message;
    text_add_clean_line(&message, error->message, strlen(error->message));
    argp_error(state, "%s: %s", option, text_string(&message));
}

enum { KEY_TIME = 0x1000, KEY_MARGIN, KEY_STARTUP, KEY_MEMORY, KEY_SET, KEY_NO_SANDBOX };

static const struct argp_option limit_options[] = {
    {"time", KEY_TIME, "T", 0, "Limit for one move, such as 250ms or 1.5s (default 1s)", 0},
    {"margin", KEY_MARGIN, "T", 0, "Grace on top of --time and --startup (default 50ms)", 0},
    {"startup", KEY_STARTUP, "T", 0, "Limit for getting ready (default 10s)", 0},
    {"memory", KEY_MEMORY, "SIZE", 0, "Limit for all of an engine's processes (default 512M)", 0},
    {"set", KEY_SET, "KEY=VALUE", 0, "A game option: link4 has width and height, croquet goal", 0},
    {"no-sandbox", KEY_NO_SANDBOX, NULL, 0, "For trusted engines: do not confine or pause them", 0},
    {0},
};

static bool take_duration(const struct argp_state *state, const char *option, const char *text,
                          Nanos *duration)
{
    Error error;
    if (!parse_duration(text, duration, &error))
        arguments_reject(state, option, &error);
    return true;
}

static error_t parse_limit(int key, char *text, struct argp_state *state)
{
    LimitArguments *limits = state->input;
    Error error;
    switch (key) {
    case KEY_TIME:
        limits->has_time = take_duration(state, "--time", text, &limits->time);
        return 0;
    case KEY_MARGIN:
        limits->has_margin = take_duration(state, "--margin", text, &limits->margin);
        return 0;
    case KEY_STARTUP:
        limits->has_startup = take_duration(state, "--startup", text, &limits->startup);
        return 0;
    case KEY_MEMORY:
        limits->has_memory = parse_size(text, &limits->memory, &error);
        if (!limits->has_memory)
            arguments_reject(state, "--memory", &error);
        return 0;
    case KEY_SET:
        if (limits->assignment_count < COUNT_OF(limits->assignments))
            limits->assignments[limits->assignment_count++] = text;
        else
            argp_error(state, "--set is given too often. Give each option once");
        return 0;
    case KEY_NO_SANDBOX:
        limits->no_sandbox = true;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp limit_arguments_argp = {.options = limit_options, .parser = parse_limit};

bool limit_arguments_apply(const LimitArguments *arguments, Settings *settings, Error *error)
{
    if (arguments->has_time)
        settings->time = arguments->time;
    if (arguments->has_margin)
        settings->margin = arguments->margin;
    if (arguments->has_startup)
        settings->startup = arguments->startup;
    if (arguments->has_memory)
        settings->memory = arguments->memory;
    if (arguments->no_sandbox)
        settings->sandbox = false;
    for (size_t i = 0; i < arguments->assignment_count; i++)
        if (!options_assign(settings->game, &settings->options, arguments->assignments[i], error))
            return fail_within(error, "--set");
    return settings_check(settings, error);
}
