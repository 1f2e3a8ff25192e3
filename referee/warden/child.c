/* Until exec the child borrows the warden's memory. It allocates nothing, and writes only to its
 * Child, which is how a failure gets back. */
#include "warden/child.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include "warden/account.h"
#include "warden/environment.h"
#include "warden/landlock.h"
#include "warden/limits.h"
#include "warden/own_proc.h"
#include "warden/private_shm.h"
#include "warden/small_filters.h"

Child child_prepare(const Order *order, const char *scratch)
{
    Child child = {
        .order = order,
        .directory = order->directory || !order->header.confined ? order->directory : scratch,
        .environment = environment_make(&order->environment, order->header.confined, scratch),
    };
    for (size_t i = 0; i < order->argv.count; i++)
        strings_add_owned(&child.argv, with_scratch_path(order->argv.items[i], scratch));
    return child;
}

void child_free(Child *child)
{
    strings_free(&child->argv);
    strings_free(&child->environment);
}

static bool lower_limit(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = MIN(limit.rlim_max, most);
    return setrlimit(resource, &limit) == 0;
}

/* The warden enforces the allowance, since it can then say which was passed. These hold if it is
 * slow to look. The kernel counts tasks and signals by user, so they must leave room for others. */
static bool set_backstops(const Child *child)
{
    enum { SPARE_TASKS = 4096, PENDING_SIGNALS = 4096 };
    struct sysinfo machine = {0};
    if (!child->restraints->account.user)
        sysinfo(&machine);
    return lower_limit(RLIMIT_NPROC, (rlim_t)machine.procs + SPARE_TASKS) &&
           lower_limit(RLIMIT_FSIZE, (rlim_t)(4 * GIB + child->order->header.memory)) &&
           lower_limit(RLIMIT_NOFILE, OPEN_FILES_EACH) &&
           lower_limit(RLIMIT_SIGPENDING, PENDING_SIGNALS);
}

/* The hard limit stays, so that a program may still ask for more. */
static bool set_stack_size(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0)
        return false;
    limit.rlim_cur = MIN(limit.rlim_max, (rlim_t)STACK_BYTES);
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

static bool hold_to_core(int core, uint64_t key)
{
    if (core < 0)
        return true;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    return syscall(SYS_sched_setaffinity, 0, sizeof cores, &cores, 0, 0, key) == 0;
}

static bool grant_folder(const Restraints *restraints, const char *path, Permission permission)
{
    if (restraints->ruleset < 0)
        return true;
    int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return errno == ENOENT;
    return landlock_grant(restraints->ruleset, restraints->landlock_version,
                          (Grant){folder, true, permission});
}

static bool restrain(Child *child)
{
    const Restraints *restraints = child->restraints;
    ProcessExit *failure = &child->failure;
    umask(S_IWGRP | S_IWOTH);
    if (!hold_to_core(child->order->header.core, restraints->key))
        return fail_step(failure, "holding the program to a core");
    if (restraints->has_private_shm &&
        !(private_shm_mount(restraints->key) && grant_folder(restraints, SHM_FOLDER, MAY_WRITE)))
        return fail_step(failure, "mounting a private " SHM_FOLDER);
    if (restraints->needs_proc_rules &&
        !own_proc_grant(restraints->ruleset, restraints->landlock_version))
        return fail_step(failure, "opening /proc/self");
    if (!set_backstops(child))
        return fail_step(failure, "setrlimit");
    if (!account_assume(&restraints->account))
        return fail_step(failure, STEP_OF_OWN_USER);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return fail_step(failure, "giving up new privileges");
    if (restraints->ruleset >= 0 && !landlock_enter(restraints->ruleset))
        return fail_step(failure, STEP_OF_LANDLOCK);
    /* It would otherwise crash on its first file, and seem to be at fault. */
    if (restraints->ruleset < 0 && child->directory && chdir(child->directory) != 0)
        return fail_step(failure, "entering the program's folder as its user");
    if (restraints->filters_own_signals && !small_filter_keep_signals_in())
        return fail_step(failure, "filtering signals");
    return true;
}

static bool set_up(Child *child, pid_t warden)
{
    ProcessExit *failure = &child->failure;
    if (syscall(SYS_setsid, 0, 0, 0, 0, 0, child->restraints ? child->restraints->key : 0) < 0)
        return fail_step(failure, "setsid");
    for (int i = 0; i < 3; i++)
        if (dup2(child->order->stdio[i], i) < 0)
            return fail_step(failure, "dup2");
    if (child->directory && chdir(child->directory) != 0)
        return fail_step(failure, "entering the program's folder");
    /* One byte, not none: only that also stops a dump that is piped to a crash reporter. */
    lower_limit(RLIMIT_CORE, 1);
    if (!set_stack_size())
        return fail_step(failure, "setting the stack's size");
    if (child->restraints && !restrain(child))
        return false;
    if (prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) != 0 || getppid() != warden)
        return fail_step(failure, "tying the program to the warden");
    sigset_t none;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0 || fail_step(failure, "sigprocmask");
}

static void execute(Child *child)
{
    /* A program that was only just written can still be open in some process that is forking. */
    enum { MOST_TRIES = 200, PAUSE_MICROSECONDS = 5000 };
    for (int tries = 1;; tries++) {
        execve(child->argv.items[0], child->argv.items, child->environment.items);
        if (errno != ETXTBSY || tries == MOST_TRIES)
            break;
        usleep(PAUSE_MICROSECONDS);
    }
    if (errno == ENOMEM || errno == EAGAIN || errno == EMFILE || errno == ENFILE || errno == EIO ||
        errno == ETXTBSY)
        fail_step(&child->failure, "exec");
    else
        child->failure = (ProcessExit){.kind = PROCESS_NOT_EXECUTABLE, .code = errno};
}

__attribute__((noinline, noreturn)) static void become_program(Child *child, pid_t warden)
{
    if (set_up(child, warden))
        execute(child);
    _exit(STATUS_HOST);
}

void child_start(Child *child)
{
    pid_t warden = getpid();
    child->failure = (ProcessExit){.kind = PROCESS_EXITED};
    pid_t pid = vfork(); /* NOLINT(clang-analyzer-security.insecureAPI.vfork) */
    if (pid == 0)
        become_program(child, warden); /* NOLINT(clang-analyzer-unix.Vfork) */
    if (pid < 0)
        fail_step(&child->failure, "fork");
    else if (child->failure.kind != PROCESS_EXITED)
        waitpid(pid, NULL, 0);
    else
        child->pid = pid;
}
