/* referee check: tests one engine under a tournament's conditions, and says how to fix it. */
#include <sched.h>
#include <stdlib.h>

#include "base/json_write.h"
#include "cli/arguments.h"
#include "cli/check/scorecard.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/engine_settings.h"
#include "run/temporary_build.h"

typedef struct {
    Strings words; /* GAME and ENTRY */
    GivenSettings limits;
    bool json;
} CheckArguments;

static const struct argp_option options[] = {
    {"json", STORED_IN(CheckArguments, json), NULL, 0,
     "Print one JSON object, with the first failure", 0},
    {0},
};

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
        return arguments_store(key, text, state);
    return 0;
}

static const struct argp check_argp = {
    .options = options,
    .parser = parse_argument,
    .args_doc = "GAME ENTRY",
    .doc = "Tests one engine with a tournament's own build, sandbox and limits, and says how to "
           "fix it.\v"
           "GAME is link4, croquet, othello, kalah or a rules file. ENTRY is what you would hand "
           "in: a source file, a folder or "
           "an executable. The exit code is 0 when every check passes, 1 when one fails, and 2 "
           "when the rules file does.\n\n"
           "Example:\n"
           "  referee check link4 engine.py --time 500ms",
    .children = (const struct argp_child[]){{.argp = &limits_argp}, {0}},
};

typedef struct {
    bool json;
    Scorecard card;    /* without `json` */
    Fault first_fault; /* with it */
    bool is_done;
    const Error *failure; /* the checker's, or NULL */
} Check;

static void on_began(void *owner, const char *title)
{
    if (!((Check *)owner)->json)
        scorecard_announce(title);
}

static void on_checked(void *owner, const char *title, const Trial *trial)
{
    Check *check = owner;
    if (check->json && trial && !check->first_fault.detail)
        check->first_fault = fault_copy(&trial->fault);
    else if (!check->json && trial)
        scorecard_add(&check->card, title, trial);
    else if (!check->json)
        scorecard_skip(title);
}

static void on_done(void *owner, const Error *error)
{
    Check *check = owner;
    check->is_done = true;
    check->failure = error;
}

/* True when every check passed. */
static bool print_json(const Program *program, const Fault *fault)
{
    Text out = {0};
    json_open_object(&out, NULL);
    json_bool(&out, "passed", !fault->detail);
    json_string(&out, "program", program->file);
    json_string(&out, "cause", fault->cause);
    json_string(&out, "detail", fault->detail);
    json_string(&out, "evidence", fault->evidence);
    json_close_object(&out);
    puts(out.data);
    text_free(&out);
    return !fault->detail;
}

static Status check_program(EventLoop *loop, const Settings *settings, const TemporaryBuild *build,
                            bool json)
{
    static const CheckerEvents events = {on_began, on_checked, on_done};
    Check check = {.json = json, .card.settings = settings};
    if (!json)
        scorecard_begin(&check.card, build->entry.name, &build->program);
    DrillStarts drills = drill_find_starts(settings->game, &settings->options);
    Checker *checker = checker_open(&loop->uv, settings, &drills, &build->program, sched_getcpu(),
                                    &events, &check);
    checker_start(checker);

    Error error;
    Status status;
    bool is_done = event_loop_wait(loop, &check.is_done, &error);
    if (!json)
        scorecard_withdraw();
    if (!is_done)
        status = console_fail(&error);
    else if (check.failure)
        status = console_fail(check.failure);
    else if (json)
        status = print_json(&build->program, &check.first_fault) ? STATUS_DONE : STATUS_NO;
    else
        status = scorecard_end(&check.card) ? STATUS_DONE : STATUS_NO;
    checker_close(checker);
    free(drills.items);
    scorecard_free(&check.card);
    fault_free(&check.first_fault);
    return status;
}

static Status check_entry(const Settings *settings, const CheckArguments *arguments)
{
    EventLoop loop;
    Error error;
    if (!event_loop_open(&loop, &error))
        return console_fail(&error);
    event_loop_catch_signals(&loop);
    TemporaryBuild build;
    bool is_built = temporary_build_open(&build, &loop, settings, &arguments->limits.course,
                                         arguments->words.items[1], &error);
    for (size_t i = 0; i < build.notes.count; i++)
        console_note("%s", build.notes.items[i]);
    Status status =
        is_built ? check_program(&loop, settings, &build, arguments->json) : console_fail(&error);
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
                        ? check_entry(&settings, &arguments)
                        : console_fail(&error);
    strings_free(&arguments.words);
    given_settings_free(&arguments.limits);
    return status;
}
