#include "run/doctor/try_clock.h"

#include <stdlib.h>

#include "builder/builtin_program.h"
#include "os/host.h"
#include "player/player.h"
#include "warden/system_paths.h"

#define KNOWN_TIME (200 * MILLISECOND)
#define AMPLE_TIME (10 * SECOND)

typedef struct {
    const char *name, *what;
    const char *thinking; /* shell commands; NULL for our own random engine */
    Nanos limit;
    Nanos due; /* what it should be billed, give or take the margin */
    bool is_late;
} TimedMove;

static const TimedMove timed_moves[] = {
    {"built-in", "a move of @random", NULL, AMPLE_TIME, 0, false},
    {"sleeping", "a sleep of 200 ms", "sleep 0.2", AMPLE_TIME, KNOWN_TIME, false},
    {"computing", "a loop that overran 200 ms", "while :; do :; done", KNOWN_TIME, KNOWN_TIME,
     true},
};

/* One engine's way from its start to its first move. */
typedef struct {
    Player *player;
    History history;
    bool is_over, is_late;
    Timing timing;
    Error trouble; /* anything but a move or a timeout */
} FirstMove;

static void on_answer(void *owner, const Answer *answer)
{
    FirstMove *move = owner;
    if (answer->kind == ANSWER_READY) {
        player_ask(move->player, &move->history);
        return;
    }
    if (answer->kind == ANSWER_FINISHED) {
        move->is_over = true;
        return;
    }
    const Fault *fault = answer->kind == ANSWER_FAULT ? answer->fault : NULL;
    move->timing = fault ? fault->timing : answer->timing;
    move->is_late = fault && fault->reason == REASON_TIMEOUT;
    if (answer->kind == ANSWER_HOST_FAILED)
        move->trouble = answer->doubt->trouble;
    else if (fault && !move->is_late)
        error_set(&move->trouble, STATUS_HOST,
                  "a correct engine failed, so others would too. Mend the lacks in this list, or "
                  "use another machine. Its author would be told: %s",
                  fault->detail);
    player_finish(move->player, &move->history, 0, REASON_RULES);
}

/* Like a built-in, it runs in a folder that every engine may read. */
static Program shell_engine(const char *thinking)
{
    Program program = {.language = "shell", .directory = string_copy("/usr")};
    strings_add(&program.environment, "PATH=" SYSTEM_SEARCH_PATH);
    strings_add(&program.argv, "/bin/sh");
    strings_add(&program.argv, "-c");
    strings_add_owned(&program.argv,
                      string_format("read -r start; echo '{\"ready\":true}'; read -r turn; %s;"
                                    "legal=${turn#*'\"legal\":['};"
                                    "echo \"{\\\"move\\\":${legal%%%%[],]*}}\"",
                                    thinking));
    return program;
}

static void add_row(HostReport *report, const TimedMove *timed, const FirstMove *move, Nanos margin)
{
    if (*move->trouble.message) {
        host_report_add(report, TOPIC_CLOCK, timed->name, HEALTH_FAILED, move->trouble.message,
                        "did not play");
        return;
    }
    /* A late engine is stopped only once its margin is used up too. */
    Nanos excess = move->timing.billed - timed->due - (timed->is_late ? margin : 0);
    bool is_fair = move->is_late == timed->is_late && llabs(excess) <= margin;
    host_report_add(report, TOPIC_CLOCK, timed->name, is_fair ? HEALTH_OK : HEALTH_LACKING,
                    is_fair ? NULL
                            : "That is off by more than the default --margin. Stop other work on "
                              "this machine, or give engines a longer --time and --margin.",
                    "%s was billed %.0f ms", timed->what, in_milliseconds(move->timing.billed));
}

static bool try_move(EventLoop *loop, Settings settings, const TimedMove *timed, HostReport *report,
                     Error *error)
{
    settings.time = timed->limit;
    FirstMove move = {.history = history_start(settings.game, &settings.options)};
    Program program = timed->thinking ? shell_engine(timed->thinking) : (Program){0};
    bool is_tried = true;
    if (timed->thinking || builtin_program(&settings, "random", &program, &move.trouble)) {
        move.player = player_open(&loop->uv, &settings, ANY_CORE, on_answer, &move);
        player_start(move.player, &program, 1, 1);
        is_tried = event_loop_wait(loop, &move.is_over, error);
        player_close(move.player);
    }
    add_row(report, timed, &move, settings.margin);
    program_free(&program);
    return is_tried;
}

bool try_clock(EventLoop *loop, const Settings *settings, HostReport *report, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(timed_moves); i++)
        if (!try_move(loop, *settings, &timed_moves[i], report, error))
            return false;
    return true;
}
