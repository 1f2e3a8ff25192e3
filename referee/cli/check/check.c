/* referee check: tests one engine under a tournament's conditions, and says how to fix it. */
#include "cli/arguments.h"
#include "cli/check/scorecard.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/engine_settings.h"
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
    Scorecard card;
    bool is_done;
    const Error *host_failure; /* the checker's, or NULL */
} Check;

static void on_began(void *owner, const char *title)
{
    (void)owner;
    scorecard_announce(title);
}

static void on_checked(void *owner, const char *title, const Trial *trial)
{
    if (trial)
        scorecard_add(&((Check *)owner)->card, title, trial);
    else
        scorecard_skip(title);
}

static void on_done(void *owner, const Error *error)
{
    Check *check = owner;
    check->is_done = true;
    check->host_failure = error;
}

static Status check_program(EventLoop *loop, const Settings *settings, const TemporaryBuild *build)
{
    static const CheckerEvents events = {on_began, on_checked, on_done};
    Check check = {.card.settings = settings};
    scorecard_begin(&check.card, build->entry.name, build->program.language);
    Checker *checker = checker_open(&loop->uv, settings, &build->program, &events, &check);
    checker_start(checker);

    Error error;
    Status status;
    if (!event_loop_wait(loop, &check.is_done, &error))
        status = console_fail(&error);
    else if (check.host_failure)
        status = console_fail(check.host_failure);
    else
        status = scorecard_end(&check.card) ? STATUS_DONE : STATUS_NO;
    checker_close(checker);
    scorecard_free(&check.card);
    return status;
}

static Status check_entry(const Settings *settings, const CourseOptions *course, const char *entry)
{
    EventLoop loop;
    Error error;
    if (!event_loop_open(&loop, &error))
        return console_fail(&error);
    event_loop_catch_signals(&loop);
    TemporaryBuild build;
    bool is_built = temporary_build_open(&build, &loop, settings, course, entry, &error);
    for (size_t i = 0; i < build.notes.count; i++)
        console_note("%s", build.notes.items[i]);
    Status status = is_built ? check_program(&loop, settings, &build) : console_fail(&error);
    event_loop_close(&loop);
    temporary_build_close(&build);
    return status;
}

Status command_check(int argc, char **argv)
{
    CheckArguments arguments = {0};
    arguments_parse(&check_argp, argc, argv, &arguments);
    Settings settings;
    Error error;
    Status status = engine_settings(arguments.words.items[0], &arguments.limits, &settings, &error)
                        ? check_entry(&settings, &arguments.limits.course, arguments.words.items[1])
                        : console_fail(&error);
    strings_free(&arguments.words);
    given_settings_free(&arguments.limits);
    return status;
}
