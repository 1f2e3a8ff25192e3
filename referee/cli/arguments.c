#include "cli/arguments.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "base/version.h"

enum { KEY_SET = 0x1000, KEY_FIRST_SETTING };
enum { OTHER_LIMITS = 3 };

/* Filled in from all_settings. Each ends with zeros. */
static struct argp_option limit_options[OTHER_LIMITS + SETTING_COUNT + 1] = {
    {"set", KEY_SET, "KEY=VALUE", 0, "A game option, such as width=7 in link4 or size=6 in othello",
     0},
    {"with", STORED_IN(GivenSettings, course.with), "DIR", 0,
     "The course's own files, such as a driver, laid over every submission", 0},
    {"allow-read", STORED_IN(GivenSettings, course.allow_read), "PATH", 0,
     "One more path that engines and builds may read and run. Repeatable", 0},
};
static struct argp_option tournament_options[SETTING_COUNT + 1];

static void list_setting_options(void)
{
    static const char *const value_names[] = {[SETTING_DURATION] = "T",
                                              [SETTING_SIZE] = "SIZE",
                                              [SETTING_NUMBER] = "N",
                                              [SETTING_FLAG] = NULL,
                                              [SETTING_BANK] = "T[+T]"};
    struct argp_option *next_limit = limit_options + OTHER_LIMITS;
    struct argp_option *next_other = tournament_options;
    for (int i = 0; i < SETTING_COUNT; i++) {
        const Setting *setting = &all_settings[i];
        if (!setting->option)
            continue;
        *(setting->is_limit ? next_limit++ : next_other++) =
            (struct argp_option){setting->option, KEY_FIRST_SETTING + i, value_names[setting->kind],
                                 .doc = setting->help};
    }
}

void arguments_parse(const struct argp *argp, int argc, char **argv, void *input)
{
    static char full_name[64];
    snprintf(full_name, sizeof full_name, "referee %s", argv[0]);
    argv[0] = full_name;
    argp_program_version = "referee " REFEREE_VERSION;
    argp_err_exit_status = STATUS_USAGE;
    list_setting_options();
    if (argp_parse(argp, argc, argv, 0, NULL, input) != 0)
        exit(STATUS_USAGE);
}

void arguments_reject(const struct argp_state *state, const char *option, const Error *error)
{
    static Text message;
    text_add_clean_line(&message, error->message, strlen(error->message));
    argp_error(state, "%s: %s", option, text_string(&message));
}

error_t arguments_store(int key, const char *text, const struct argp_state *state)
{
    int offset = key & 0xFFFF;
    int action = key - offset;
    if (action != STORES_TEXT && action != STORES_FLAG && action != STORES_WORD)
        return ARGP_ERR_UNKNOWN;
    void *member = (char *)state->input + offset;
    if (action == STORES_TEXT)
        *(const char **)member = text;
    else if (action == STORES_FLAG)
        *(bool *)member = true;
    else
        LIST_ADD((Words *)member, text);
    return 0;
}

void arguments_need_folder(const struct argp_state *state, const char *folder)
{
    if (!folder)
        argp_error(state, "name the tournament's folder, such as results/link4");
}

static void reject_setting(const struct argp_state *state, const Setting *setting,
                           const Error *error)
{
    Label option;
    snprintf(option.text, sizeof option.text, "--%s", setting->option);
    arguments_reject(state, option.text, error);
}

static error_t parse_setting(int key, char *text, struct argp_state *state)
{
    GivenSettings *given = state->input;
    int row = key - KEY_FIRST_SETTING;
    Error error;
    if (key == KEY_SET && given->assignment_count < COUNT_OF(given->assignments))
        given->assignments[given->assignment_count++] = text;
    else if (key == KEY_SET)
        argp_error(state, "--set is given too often. Give each option once");
    else if (row < 0 || row >= SETTING_COUNT)
        return arguments_store(key, text, state);
    else if (!given_settings_parse(given, &all_settings[row], text, &error))
        reject_setting(state, &all_settings[row], &error);
    return 0;
}

const struct argp limits_argp = {.options = limit_options, .parser = parse_setting};
const struct argp tournament_settings_argp = {.options = tournament_options,
                                              .parser = parse_setting};
