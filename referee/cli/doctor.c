/* referee doctor: says what this machine can confine, time and build, and how to mend the rest. */
#include <stdlib.h>

#include "base/json_write.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/grid.h"
#include "os/files.h"
#include "run/doctor/try_host.h"

enum { NAME_WIDTH = 19 };

typedef struct {
    const char *out, *memory;
    Words classes;
    bool no_sandbox, json;
    Settings settings;
} DoctorArguments;

static const struct argp_option options[] = {
    {"out", STORED_IN(DoctorArguments, out), "DIR", 0,
     "Try the place where the results will go (default: a temporary folder)", 0},
    {"class", STORED_IN(DoctorArguments, classes), "PATH", 0,
     "Try whether engines are kept out of this folder or archive. Repeatable", 0},
    {"memory", STORED_IN(DoctorArguments, memory), "SIZE", 0,
     "The limit that engines will have (default 512M)", 0},
    {"no-sandbox", STORED_IN(DoctorArguments, no_sandbox), NULL, 0,
     "Try it all as `run --no-sandbox` would", 0},
    {"json", STORED_IN(DoctorArguments, json), NULL, 0, "Print one JSON object", 0},
    {0},
};

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the signature
static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    if (key != ARGP_KEY_END)
        return arguments_store(key, text, state);
    DoctorArguments *arguments = state->input;
    Settings *settings = &arguments->settings;
    settings->sandbox = !arguments->no_sandbox;
    Error error;
    if (arguments->memory && !(parse_size(arguments->memory, &settings->memory, &error) &&
                               settings_check(settings, &error)))
        arguments_reject(state, "--memory", &error);
    for (size_t i = 0; i < arguments->classes.count; i++)
        if (!path_exists(arguments->classes.items[i]))
            argp_error(state, "--class: there is no %s. Name the download, or its folder",
                       arguments->classes.items[i]);
    return 0;
}

static const struct argp doctor_argp = {
    .options = options,
    .parser = parse_argument,
    .doc = "Tries what this machine can confine, time and build, and says how to fix each lack. "
           "It leaves nothing behind.\v"
           "The exit code is 0, or 3 if no tournament can run.\n\n"
           "Example:\n"
           "  referee doctor --class download.zip --out results/grades",
};

static const struct {
    const char *key, *heading;
    bool starts_engines;
} topics[TOPIC_COUNT] = {
    [TOPIC_SANDBOX] = {"sandbox", "Sandbox", false},
    [TOPIC_LIMITS] = {"limits", "Limits", false},
    [TOPIC_CLOCK] = {"clock", "Clock", true},
    [TOPIC_LANGUAGES] = {"languages", "Languages, each built and started", true},
    [TOPIC_PROJECTS] = {"projects", "Tools for projects, only looked for", false},
};

static const struct {
    const char *key, *mark;
    Style style;
} healths[] = {
    [HEALTH_OK] = {"ok", "ok", STYLE_GOOD},
    [HEALTH_LACKING] = {"lacking", "no", STYLE_BOLD},
    [HEALTH_FAILED] = {"failed", "FAIL", STYLE_BAD},
};

static void add_row(Text *out, const HostRow *row)
{
    text_format(out, "  %s%-4s%s  ", console_style(stdout, healths[row->health].style),
                healths[row->health].mark, console_style(stdout, STYLE_PLAIN));
    text_add_padded(out, row->name, NAME_WIDTH);
    text_add_padded(out, row->detail, 0);
    text_add_char(out, '\n');
    if (row->advice)
        text_add_paragraph(out, "          ", row->advice);
}

static void add_table(Text *out, const HostReport *report)
{
    for (size_t i = 0; i < report->rows.count; i++) {
        const HostRow *row = &report->rows.items[i];
        bool is_exposed = topics[row->topic].starts_engines && !report->is_confined;
        if (i == 0 || row->topic != row[-1].topic)
            text_format(out, "%s%s%s%s\n", console_style(stdout, STYLE_BOLD),
                        topics[row->topic].heading, is_exposed ? " without the sandbox" : "",
                        console_style(stdout, STYLE_PLAIN));
        add_row(out, row);
    }
    bool can_run = host_report_can_run(report);
    text_format(out, "\n%s%s%s\n", console_style(stdout, can_run ? STYLE_GOOD : STYLE_BAD),
                can_run ? "This machine can hold a tournament, in the languages marked ok."
                        : "No tournament can run. Fix what is marked FAIL, and try again.",
                console_style(stdout, STYLE_PLAIN));
}

static void add_json(Text *out, const HostReport *report)
{
    json_open_object(out, NULL);
    json_bool(out, "can_run", host_report_can_run(report));
    json_bool(out, "confined", report->is_confined);
    json_open_array(out, "checks");
    for (size_t i = 0; i < report->rows.count; i++) {
        const HostRow *row = &report->rows.items[i];
        json_open_object(out, NULL);
        json_string(out, "topic", topics[row->topic].key);
        json_string(out, "name", row->name);
        json_string(out, "status", healths[row->health].key);
        json_string(out, "detail", row->detail);
        json_string(out, "advice", row->advice);
        json_close_object(out);
    }
    json_close_array(out);
    json_close_object(out);
    text_add_char(out, '\n');
}

Status command_doctor(int argc, char **argv)
{
    DoctorArguments arguments = {.settings = settings_preset(compiled_games[0])};
    arguments_parse(&doctor_argp, argc, argv, &arguments);
    if (console_is_terminal(stderr))
        console_note("Trying this machine, which takes a few seconds.\n");
    HostReport report;
    Error error;
    Status status;
    if (try_host(&arguments.settings, arguments.out, &arguments.classes, &report, &error)) {
        Text out = {0};
        (arguments.json ? add_json : add_table)(&out, &report);
        text_print(&out);
        status = host_report_can_run(&report) ? STATUS_DONE : STATUS_HOST;
    } else {
        status = console_fail(&error);
    }
    host_report_free(&report);
    free(arguments.classes.items);
    return status;
}
