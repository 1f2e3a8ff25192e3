#include "warden/supervisor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/now.h"
#include "os/untrusted_tree.h"
#include "warden/backup_watch.h"
#include "warden/broker.h"
#include "warden/confinement.h"
#include "warden/exit_cause.h"
#include "warden/limit_watch.h"
#include "warden/own_proc.h"
#include "warden/ownership.h"
#include "warden/reaper.h"
#include "warden/stack_watch.h"

typedef struct {
    int socket, signals;
    bool is_leaving;
    Confinement *confinement; /* these two from the first confined launch on */
    BackupWatch *backup;
    Reaper reaper;
    LimitWatch watch;
    Job job;
    HeldFiles proc_files;
    int64_t memory_kills;
} Supervisor;

static void report_ending(const Supervisor *supervisor, ProcessExit process_exit)
{
    report_send(supervisor->socket, &(Report){.kind = REPORT_ENDED, .process_exit = process_exit});
}

static bool renew_scratch(Supervisor *supervisor)
{
    WorkArea *scratch = &supervisor->job.scratch;
    if (work_area_exists(scratch))
        return true;
    work_area_close(scratch);
    if (!work_area_make(scratch))
        return false;
    Report report = {.kind = REPORT_SCRATCH};
    snprintf(report.scratch, sizeof report.scratch, "%s", scratch->path);
    report_send(supervisor->socket, &report);
    return true;
}

static bool prepare_confinement(Supervisor *supervisor, const Order *order, ProcessExit *failure)
{
    if (!supervisor->backup)
        supervisor->backup = backup_watch_open();
    if (!supervisor->backup)
        return fail_step(failure, "starting a thread");
    if (!supervisor->confinement)
        supervisor->confinement = confinement_open(&order->header.mechanisms, failure);
    return supervisor->confinement != NULL;
}

static bool prepare_job(Supervisor *supervisor, const Order *order, ProcessExit *failure)
{
    Job *job = &supervisor->job;
    *job = (Job){.confined = order->header.confined,
                 .limits = limits_for(order->header.is_build, order->header.memory),
                 .scratch = job->scratch};
    if (order->stdio[2] < 0) {
        errno = EMFILE;
        return fail_step(failure, "passing the pipes to the warden");
    }
    if (!renew_scratch(supervisor))
        return fail_step(failure, "making a scratch folder in $TMPDIR or /tmp");
    if (job->confined && !prepare_confinement(supervisor, order, failure))
        return false;
    if (order->header.is_build && order->directory &&
        !work_area_open(&job->build, order->directory))
        return fail_step(failure, "opening the build's folder");
    return true;
}

static pid_t start_program(Supervisor *supervisor, const Order *order, ProcessExit *failure)
{
    Child child = child_prepare(order, supervisor->job.scratch.path);
    if (order->header.confined)
        confinement_start(supervisor->confinement, &child, &supervisor->job);
    else
        child_start(&child);
    *failure = child.failure;
    child_free(&child);
    return child.pid;
}

/* A pause of the job, twice a move, is no reason to wake. A traced thread's stop is. */
static void wake_for_stops(bool is_wanted)
{
    struct sigaction action = {.sa_handler = SIG_DFL, .sa_flags = is_wanted ? 0 : SA_NOCLDSTOP};
    sigaction(SIGCHLD, &action, NULL);
}

static void take_build_back(Job *job)
{
    if (job->file_owner)
        ownership_take_back(job->file_owner, job);
    if (job->confined && job->build.path)
        untrusted_tree_reclaim(job->build.descriptor);
    work_area_close(&job->build);
}

static void begin_job(Supervisor *supervisor, Order *order)
{
    Job *job = &supervisor->job;
    ProcessExit failure = {0};
    wake_for_stops(order->header.watches_stack);
    if (prepare_job(supervisor, order, &failure))
        job->group = start_program(supervisor, order, &failure);
    order_close_stdio(order);
    if (!job->group) {
        take_build_back(job);
        report_ending(supervisor, failure);
        return;
    }
    if (order->header.watches_stack)
        stack_watch_begin(job->group);
    reaper_adopt(&supervisor->reaper, job->group);
    if (job->confined && mechanisms_rely_on_rules(&supervisor->confinement->mechanisms))
        own_proc_hold(job->group, &supervisor->proc_files);
    limit_watch_begin(&supervisor->watch);
    report_send(supervisor->socket, &(Report){.kind = REPORT_STARTED, .group = job->group});
}

/* The kernel's figure for a child starts at our own size, so up to that it proves nothing. */
static bool peaked_over_limit(const Supervisor *supervisor)
{
    int64_t peak = supervisor->reaper.largest_process;
    struct rusage ours;
    return peak > supervisor->job.limits.memory && getrusage(RUSAGE_SELF, &ours) == 0 &&
           peak > ours.ru_maxrss * KIB;
}

/* `cause` is PROCESS_EXITED if the program ended by itself. */
static ProcessExit explain_exit(Supervisor *supervisor, ExitKind cause)
{
    const Job *job = &supervisor->job;
    if (cause != PROCESS_EXITED && cause != PROCESS_STOPPED)
        return (ProcessExit){.kind = cause};
    if (job->confined && peaked_over_limit(supervisor))
        return (ProcessExit){.kind = PROCESS_OVER_MEMORY};
    if (job->confined && limit_watch_finds_leftovers(&supervisor->watch, job))
        return (ProcessExit){.kind = PROCESS_OVER_DISK};
    if (cause == PROCESS_STOPPED)
        return exit_cause_of_stop(job);
    return exit_cause_find(job, supervisor->reaper.status, &supervisor->memory_kills);
}

static void tidy_up(Supervisor *supervisor)
{
    Job *job = &supervisor->job;
    take_build_back(job);
    if (!untrusted_tree_empty(job->scratch.descriptor))
        work_area_remove(&job->scratch);
    own_proc_release(&supervisor->proc_files);
    job->group = 0;
}

/* A shutdown or a batch system ends every process, in no set order. If we are next, the program's
 * death was not its own doing. */
static bool is_our_turn_next(ProcessExit process_exit)
{
    if (process_exit.kind != PROCESS_SIGNALED ||
        (process_exit.code != SIGTERM && process_exit.code != SIGKILL))
        return false;
    sigset_t termination;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    return sigtimedwait(&termination, NULL, &(struct timespec){0, 100 * MILLISECOND}) > 0;
}

static void end_job(Supervisor *supervisor, ExitKind cause)
{
    if (!supervisor->job.group)
        return;
    reaper_kill_all(&supervisor->reaper, supervisor->job.group);
    ProcessExit process_exit = explain_exit(supervisor, cause);
    process_exit.peak_memory =
        MAX(supervisor->watch.peak_memory, supervisor->reaper.largest_process);
    process_exit.disk_used = supervisor->watch.leftovers;
    process_exit.has_overflowed_stack = supervisor->reaper.has_overflowed_stack;
    tidy_up(supervisor);
    supervisor->is_leaving |= is_our_turn_next(process_exit);
    if (!supervisor->is_leaving)
        report_ending(supervisor, process_exit);
}

static void take_order(Supervisor *supervisor)
{
    Job *job = &supervisor->job;
    Order order;
    if (!order_receive(supervisor->socket, &order)) {
        supervisor->is_leaving = true;
        return;
    }
    if (order.header.kind == ORDER_LAUNCH && !job->group)
        begin_job(supervisor, &order);
    else if (order.header.kind == ORDER_STOP && job->group)
        end_job(supervisor, reaper_sees_exit(&supervisor->reaper, job->group) ? PROCESS_EXITED
                                                                              : PROCESS_STOPPED);
    order_free(&order);
}

static void take_signal(Supervisor *supervisor)
{
    struct signalfd_siginfo signal;
    if (read(supervisor->signals, &signal, sizeof signal) != sizeof signal)
        return;
    if (signal.ssi_signo != SIGCHLD)
        supervisor->is_leaving = true;
    else if (supervisor->job.group && reaper_sees_exit(&supervisor->reaper, supervisor->job.group))
        end_job(supervisor, PROCESS_EXITED);
}

static bool is_watching(const Supervisor *supervisor)
{
    return supervisor->job.group && supervisor->job.confined;
}

/* `questions` is -1 when none is waiting. */
static void attend_to_job(Supervisor *supervisor, int questions)
{
    bool is_look_due = monotonic_now() >= supervisor->watch.next_look;
    if (!is_watching(supervisor))
        return;
    Caller caller;
    bool is_asked = questions >= 0 && broker_take(questions, &caller);
    if (!is_asked && !is_look_due)
        return;
    ExitKind excess = PROCESS_STOPPED;
    backup_watch_arm(supervisor->backup, &supervisor->job);
    /* As its user we can look into it with no special power, and be tricked into nothing more. */
    if (supervisor->job.file_owner)
        account_use_files_as(supervisor->job.file_owner);
    if (is_asked)
        broker_answer(&caller, &supervisor->job);
    bool is_over =
        is_look_due && limit_watch_finds_excess(&supervisor->watch, &supervisor->job, &excess);
    if (supervisor->job.file_owner)
        account_use_files_as(0);
    if (backup_watch_disarm(supervisor->backup, &excess) || is_over)
        end_job(supervisor, excess);
}

static void handle_next_event(Supervisor *supervisor)
{
    int questions = supervisor->confinement ? supervisor->confinement->starter.questions : -1;
    struct pollfd sources[] = {
        {supervisor->signals, POLLIN, 0}, {supervisor->socket, POLLIN, 0}, {questions, POLLIN, 0}};
    Nanos left = MAX(supervisor->watch.next_look - monotonic_now(), 0);
    struct timespec timeout = {left / SECOND, left % SECOND};
    ppoll(sources, COUNT_OF(sources), is_watching(supervisor) ? &timeout : NULL, NULL);
    if (sources[0].revents)
        take_signal(supervisor);
    attend_to_job(supervisor, sources[2].revents & POLLIN ? questions : -1);
    if (sources[1].revents)
        take_order(supervisor);
}

/* A program inherits whatever we ignore. The C library's sigaction skips two signals that
 * its posix_spawn leaves ignored, so we ask the kernel, to which all zeros mean the default. */
static void restore_default_signals(void)
{
    static const uint64_t DEFAULT_ACTION[4] = {0};
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, DEFAULT_ACTION, NULL, sizeof(uint64_t));
}

static int open_signals(void)
{
    restore_default_signals();
    static const int AWAITED[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGQUIT};
    sigset_t awaited;
    sigemptyset(&awaited);
    for (size_t i = 0; i < COUNT_OF(AWAITED); i++)
        sigaddset(&awaited, AWAITED[i]);
    sigprocmask(SIG_SETMASK, &awaited, NULL);
    return signalfd(-1, &awaited, SFD_CLOEXEC | SFD_NONBLOCK);
}

bool supervise(int socket, Error *error)
{
    Supervisor supervisor = {.socket = socket, .signals = open_signals()};
    if (supervisor.signals < 0 || !reaper_open(&supervisor.reaper))
        return fail_host(error, "cannot start: %m");
    supervisor.memory_kills = exit_cause_count_memory_kills();
    while (!supervisor.is_leaving)
        handle_next_event(&supervisor);
    end_job(&supervisor, PROCESS_STOPPED);
    work_area_remove(&supervisor.job.scratch);
    confinement_close(supervisor.confinement);
    backup_watch_close(supervisor.backup);
    limit_watch_free(&supervisor.watch);
    return true;
}
