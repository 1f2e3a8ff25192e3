/* referee check: tests one engine under a tournament's conditions, and says how to fix it. */
#include "cli/arguments.h"
#include "cli/check/scorecard.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "run/temporary_build.h"

typedef struct {
    Strings words; /* GAME and ENTRY */
    GivenSettings limits;
} CheckArguments;

static error_t parse_argument(int key, char *text, struct argp_state *state)
{
    CheckArguments *arguments = state->input;
    if (key == ARGP_KEY_INIT)
        state->child_inputs[0] = &arguments->limits;
    else if (key == ARGP_KEY_ARG)
        strings_add(&arguments->words, text);
    else if (key == ARGP_KEY_END && arguments->words.count != 2)
        argp_error(state, "name a game and one file or folder, such as: "
                          "referee check link4 engine.py");
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp check_argp = {
    .parser = parse_argument,
    .args_doc = "GAME ENTRY",
    .doc = "Tests one engine with a tournament's own build, sandbox and limits, and says how to "
           "fix it.\v"
           "GAME is link4 or croquet. ENTRY is what you would hand in: a source file, a folder or "
           "an executable. The exit code is 0 when every check passes, and 1 when one fails.\n\n"
           "Example:\n"
           "  referee check link4 engine.py --time 500ms",
    .children = (const struct argp_child[]){{.argp = &limits_argp}, {0}},
};

typedef struct {
    Examiner examiner;
    TemporaryBuild build;
    Scorecard card;
    bool gave_up;
} Check;

/* Other positions can tell us more about a wrong move or a crash. The rest would only be waited for
 * again. */
static bool is_worth_going_on(const Fault *fault)
{
    return !fault->detail || fault->reason == REASON_ILLEGAL_MOVE || fault->reason == REASON_CRASH;
}

static bool run_drill(Check *check, const char *title, const Drill *drill, const History *start,
                      Error *error)
{
    if (check->gave_up) {
        scorecard_skip(title);
        return true;
    }
    scorecard_announce(title);
    Trial trial;
    bool judged =
        examiner_try(&check->examiner, &check->build.program, drill, start, &trial, error);
    if (judged) {
        scorecard_add(&check->card, title, &trial);
        check->gave_up = !is_worth_going_on(&trial.fault);
    }
    trial_free(&trial);
    return judged;
}

static bool run_drills(Check *check, const Settings *settings, Error *error)
{
    const Program *program = &check->build.program;
    scorecard_begin(&check->card, check->build.entry.name, program->language);
    scorecard_add(&check->card, "builds", &(Trial){.fault = program->broken});
    check->gave_up = program_is_broken(program);

    History start = history_start(settings->game, &settings->options);
    if (!run_drill(check, "starts, and says that it is ready", NULL, &start, error))
        return false;
    for (const Drill *drill = all_drills; drill->title; drill++)
        if (drill_find_start(drill, settings->game, &settings->options, &start) &&
            !run_drill(check, drill->title, drill, &start, error))
            return false;
    return true;
}

static Status check_entry(const Settings *settings, const char *entry)
{
    EventLoop loop;
    Error error;
    if (!event_loop_open(&loop, &error))
        return console_fail(&error);
    Check check = {.card.settings = settings};
    examiner_open(&check.examiner, &loop, settings);

    Status status;
    if (temporary_build_open(&check.build, &loop.loop, settings, entry, &error) &&
        run_drills(&check, settings, &error))
        status = scorecard_end(&check.card) ? STATUS_DONE : STATUS_NO;
    else
        status = console_fail(&error);

    examiner_close(&check.examiner);
    event_loop_close(&loop);
    temporary_build_close(&check.build);
    scorecard_free(&check.card);
    return status;
}

Status command_check(int argc, char **argv)
{
    CheckArguments arguments = {0};
    arguments_parse(&check_argp, argc, argv, &arguments);
    Settings settings;
    Error error;
    Status status =
        event_loop_settings(arguments.words.items[0], &arguments.limits, &settings, &error)
            ? check_entry(&settings, arguments.words.items[1])
            : console_fail(&error);
    strings_free(&arguments.words);
    return status;
}
