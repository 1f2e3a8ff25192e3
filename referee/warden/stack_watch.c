#include "warden/stack_watch.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/units.h"
#include "os/proc_file.h"

void stack_watch_begin(pid_t program)
{
    syscall(SYS_ptrace, PTRACE_SEIZE, program, 0L,
            (long)(PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK));
}

/* Outside a system call, the file has "-1 STACK_POINTER PROGRAM_COUNTER". */
static uint64_t stack_pointer_of(pid_t thread)
{
    Text call = {0};
    proc_read(proc_path(thread, "syscall").text, &call);
    uint64_t pointer =
        strncmp(text_string(&call), "-1 ", 3) ? 0 : strtoull(call.data + 3, NULL, 16);
    text_free(&call);
    return pointer;
}

/* How far above `address` writable memory begins: 0 when it is in some. The lines are in order, and
 * start "FIRST-END rw". */
static uint64_t distance_to_memory(pid_t thread, uint64_t address)
{
    Text maps = {0};
    proc_read(proc_path(thread, "maps").text, &maps);
    uint64_t distance = UINT64_MAX;
    char *rest = maps.data;
    for (char *line = NULL; distance == UINT64_MAX && (line = strsep(&rest, "\n")) && *line;) {
        uint64_t first = strtoull(line, &line, 16);
        uint64_t end = strtoull(line + 1, &line, 16);
        if (end > address && strncmp(line, " rw", 3) == 0)
            distance = first > address ? first - address : 0;
    }
    text_free(&maps);
    return distance;
}

/* The main stack grows on demand, so its end is near even when all is well. What shows an overflow
 * is a fault beside the stack pointer, in the gap beneath a stack. */
static bool has_overflowed(pid_t thread)
{
    enum { BELOW_POINTER = 64 * 1024 }; /* a function may touch its frame before it claims it */
    siginfo_t fault;
    uint64_t pointer = stack_pointer_of(thread);
    if (pointer == 0 || ptrace(PTRACE_GETSIGINFO, thread, NULL, &fault) != 0 || fault.si_code <= 0)
        return false;
    uint64_t address = (uint64_t)fault.si_addr;
    uint64_t gap = distance_to_memory(thread, address);
    bool is_in_frame = address >= pointer ? distance_to_memory(thread, pointer) > 0
                                          : pointer - address < BELOW_POINTER;
    return is_in_frame && gap > 0 && gap < 64 * GIB;
}

bool stack_watch_resume(pid_t thread)
{
    enum { EVENT_SHIFT = 16 };
    int status = 0;
    if (waitpid(thread, &status, WNOHANG | __WALL) != thread || !WIFSTOPPED(status))
        return false;
    long signal_number = status >> EVENT_SHIFT ? 0 : WSTOPSIG(status);
    bool is_overflow = signal_number == SIGSEGV && has_overflowed(thread);
    syscall(SYS_ptrace, PTRACE_CONT, thread, 0L, signal_number);
    return is_overflow;
}
