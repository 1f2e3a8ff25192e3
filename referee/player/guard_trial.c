#include "player/guard_trial.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/event_loop.h"
#include "os/proc_file.h"
#include "os/process_tree.h"
#include "player/pipes.h"
#include "player/trial_files.h"
#include "player/warden_client.h"

/* Ticks are counted, so that time in which we were suspended is not. */
enum { TICK_MILLISECONDS = 1000, MOST_TICKS = 30 };

typedef struct {
    Warden *warden;
    Text output, errors;
    int ticks;
    bool has_ended;
    ProcessExit process_exit;
} ProbeRun;

static void on_output(void *owner, const char *bytes, size_t length)
{
    text_add_bytes(&((ProbeRun *)owner)->output, bytes, length);
}

static void on_errors(void *owner, const char *bytes, size_t length)
{
    text_add_bytes(&((ProbeRun *)owner)->errors, bytes, length);
}

static void after_output(void *owner)
{
    (void)owner;
}

static void on_ended(void *owner, const ProcessExit *process_exit)
{
    ProbeRun *run = owner;
    run->has_ended = true;
    run->process_exit = *process_exit;
}

static void on_tick(uv_timer_t *timer)
{
    ((ProbeRun *)timer->data)->ticks++;
}

static bool has_reported(const ProbeRun *run)
{
    const char *line = text_string(&run->output);
    return string_starts_with(line, PROBE_MARK) && strchr(line, '\n');
}

/* The warden keeps the limits by these same readings. */
static bool can_measure(pid_t warden)
{
    Pids processes = {0};
    Text status = {0};
    bool can = process_tree_list(warden, &processes) && processes.count > 0 &&
               proc_read(proc_path(processes.items[0], "status").text, &status) &&
               proc_field(&status, "\nVmRSS:") > 0;
    text_free(&status);
    free(processes.items);
    return can;
}

static void read_findings(const ProbeRun *run, Findings *findings)
{
    char *rest = run->output.data + strlen(PROBE_MARK);
    for (int check = 0; check < PROBE_CHECK_COUNT; check++)
        findings->checks[check] = (int)strtol(rest, &rest, 10);
    if (can_measure(warden_pid(run->warden)))
        findings->checks[CHECK_IS_MEASURED] = CHECK_PASSED;
}

static bool explain_missing_report(const ProbeRun *run, Error *error)
{
    const ProcessExit *ending = &run->process_exit;
    const char *errors = text_string(&run->errors);
    if (!run->has_ended)
        return fail_host(error, "no answer came in %d seconds", MOST_TICKS);
    if (ending->kind == PROCESS_HOST_FAILED || ending->kind == PROCESS_NOT_EXECUTABLE)
        return fail_host(error, "%s", process_failure_label(ending).text);
    return fail_host(error, "it ended with %s %d%s%.*s",
                     ending->kind == PROCESS_SIGNALED ? "signal" : "code", ending->code,
                     *errors ? ": " : "", (int)strcspn(errors, "\n"), errors);
}

static bool launch_and_wait(uv_loop_t *loop, ProbeRun *run, Launch *launch, Findings *findings,
                            Error *error)
{
    static const PipeEvents events = {on_output, on_errors, after_output};
    Pipes *pipes = pipes_open(loop, &events, run, launch->stdio, error);
    if (!pipes)
        return false;
    bool is_launched = warden_launch(run->warden, launch, error);
    for (int i = 0; i < 3; i++)
        close(launch->stdio[i]);
    while (is_launched && !has_reported(run) && !run->has_ended && run->ticks < MOST_TICKS) {
        uv_run(loop, UV_RUN_ONCE);
        pipes_read_all(pipes);
        pipes_tick(pipes);
    }
    /* It lives for as long as its input is open. */
    if (has_reported(run))
        read_findings(run, findings);
    pipes_close(pipes);
    findings->rejected = mechanisms_find_rejected(launch->on_trial, &run->process_exit);
    return is_launched && (has_reported(run) || explain_missing_report(run, error));
}

static bool run_probe(Launch *launch, Findings *findings, Error *error)
{
    static const WardenEvents events = {.on_ended = on_ended};
    EventLoop loop;
    if (!event_loop_open(&loop, error))
        return false;
    ProbeRun run = {0};
    run.warden = warden_open(&loop.uv, &events, &run);
    uv_timer_t timer = {.data = &run};
    uv_timer_init(&loop.uv, &timer);
    uv_timer_start(&timer, on_tick, TICK_MILLISECONDS, TICK_MILLISECONDS);
    bool has_finished = launch_and_wait(&loop.uv, &run, launch, findings, error);
    uv_close((uv_handle_t *)&timer, NULL);
    warden_close(run.warden);
    event_loop_close(&loop);
    text_free(&run.output);
    text_free(&run.errors);
    return has_finished;
}

/* Ctrl-C waits a moment, so that it leaves no files behind. */
static sigset_t hold_back_interruptions(void)
{
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    sigaddset(&held, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

bool guard_trial_run(const Mechanisms *mechanisms, const char *parent, Findings *findings,
                     Error *error)
{
    findings->rejected = NO_MECHANISM;
    for (int check = 0; check < CHECK_COUNT; check++)
        findings->checks[check] = CHECK_FAILED;
    sigset_t signals = hold_back_interruptions();
    TrialFiles files;
    Launch launch = {.program = &files.probe,
                     .confined = true,
                     .memory = PROBE_MEMORY,
                     .core = ANY_CORE,
                     .on_trial = mechanisms};
    bool has_finished =
        trial_files_make(&files, parent, mechanisms_rely_on_modes(mechanisms), error) &&
        run_probe(&launch, findings, error);
    trial_files_remove(&files);
    pthread_sigmask(SIG_SETMASK, &signals, NULL);
    return has_finished;
}
