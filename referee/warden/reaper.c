#include "warden/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/units.h"
#include "os/process_tree.h"
#include "warden/stack_watch.h"

/* The lifeline is a pipe that is never used. When one end closes, the kernel signals the owner of
 * the other; the signal is SIGKILL, the owner is the job's group, and only our death closes it. */
bool reaper_open(Reaper *reaper)
{
    if (prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0 || pipe2(reaper->lifeline, O_CLOEXEC) != 0)
        return false;
    for (int i = 0; i < 2; i++)
        if (fcntl(reaper->lifeline[i], F_SETSIG, SIGKILL) != 0 ||
            fcntl(reaper->lifeline[i], F_SETFL, O_ASYNC) != 0)
            return false;
    return true;
}

void reaper_adopt(Reaper *reaper, pid_t group)
{
    reaper->status = 0;
    reaper->has_overflowed_stack = false;
    reaper->largest_process = 0;
    for (int i = 0; i < 2; i++)
        fcntl(reaper->lifeline[i], F_SETOWN, -group);
}

/* Answers as waitpid does. */
static pid_t collect(Reaper *reaper, pid_t which, int options, pid_t group)
{
    int status = 0;
    struct rusage usage;
    pid_t pid = (pid_t)TEMP_FAILURE_RETRY(wait4(which, &status, options | __WALL, &usage));
    if (pid > 0)
        reaper->largest_process = MAX(reaper->largest_process, usage.ru_maxrss * KIB);
    if (pid == group)
        reaper->status = status;
    return pid;
}

/* The first process stays uncollected, so that its number cannot pass to another group. */
bool reaper_sees_exit(Reaper *reaper, pid_t group)
{
    enum { MOST_AT_ONCE = 64 }; /* a stream of orphans must not keep us from our other duties */
    for (int count = 0; count < MOST_AT_ONCE; count++) {
        siginfo_t exited = {0};
        if (waitid(P_ALL, 0, &exited, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0 || !exited.si_pid)
            return false;
        if (exited.si_code == CLD_TRAPPED)
            reaper->has_overflowed_stack |= stack_watch_resume(exited.si_pid);
        else if (exited.si_pid == group)
            return true;
        else
            collect(reaper, exited.si_pid, 0, group);
    }
    kill(getpid(), SIGCHLD);
    return false;
}

static bool kill_descendants(void)
{
    Pids descendants = {0};
    process_tree_list(getpid(), &descendants);
    bool has_killed = false;
    for (size_t i = 0; i < descendants.count; i++)
        has_killed |= kill(descendants.items[i], SIGKILL) == 0;
    free(descendants.items);
    return has_killed;
}

void reaper_kill_all(Reaper *reaper, pid_t group)
{
    enum { MOST_VAIN_ROUNDS = 1000, PAUSE_MICROSECONDS = 1000 };
    killpg(group, SIGKILL);
    /* Threads that we trace must be collected before their process can be. */
    for (pid_t collected = 0; collected >= 0 && collected != group;)
        collected = collect(reaper, -1, 0, group);
    /* Only an unconfined process can have left the group, or be beyond our right to kill. */
    for (int vain_rounds = 0; vain_rounds < MOST_VAIN_ROUNDS;) {
        pid_t collected = collect(reaper, -1, WNOHANG, group);
        if (collected < 0)
            return;
        if (collected == 0) {
            vain_rounds += !kill_descendants();
            usleep(PAUSE_MICROSECONDS);
        }
    }
}
