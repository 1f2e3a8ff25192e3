#include "warden/syscall_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/proc_file.h"
#include "warden/syscall_lists.h"

#define ALLOW SCMP_ACT_ALLOW
#define IGNORE SCMP_ACT_ERRNO(0)
#define FORBID SCMP_ACT_ERRNO(EPERM)
#define UNSUPPORTED SCMP_ACT_ERRNO(EOPNOTSUPP)

typedef struct scmp_arg_cmp Condition;

typedef struct {
    scmp_filter_ctx context;
    FilterOptions options;
    int failure; /* the first errno */
} Filter;

static Condition bits_are(unsigned argument, uint64_t mask, uint64_t value)
{
    return (Condition){argument, SCMP_CMP_MASKED_EQ, mask, value};
}

static Condition compared(unsigned argument, enum scmp_compare comparison, uint64_t value)
{
    return (Condition){argument, comparison, value, 0};
}

/* A name that this processor has no call for is skipped. */
static void add_rules(Filter *filter, uint32_t action, const char *names, const Condition *only_if,
                      unsigned count)
{
    char *words = string_copy(names);
    char *rest = words;
    for (const char *name = strsep(&rest, " "); name; name = strsep(&rest, " ")) {
        int number = seccomp_syscall_resolve_name(name);
        if (number >= 0 && !filter->failure)
            filter->failure =
                -seccomp_rule_add_array(filter->context, action, number, count, only_if);
    }
    free(words);
}

static void always(Filter *filter, uint32_t action, const char *names)
{
    add_rules(filter, action, names, NULL, 0);
}

static void when(Filter *filter, uint32_t action, const char *names, Condition condition)
{
    add_rules(filter, action, names, &condition, 1);
}

static uint32_t ask_or(const Filter *filter, uint32_t otherwise)
{
    return filter->options.can_ask ? SCMP_ACT_NOTIFY : otherwise;
}

static void allow_commands(Filter *filter, const char *name, unsigned argument,
                           const uint32_t *commands, size_t count)
{
    for (size_t i = 0; i < count; i++)
        when(filter, ALLOW, name, bits_are(argument, UINT32_MAX, commands[i]));
}

/* Left out: all that sets a terminal, a file's flags, a lease, or whom a descriptor signals. */
static void add_command_rules(Filter *filter)
{
    static const uint32_t IOCTLS[] = {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX};
    static const uint32_t FCNTLS[] = {F_DUPFD,     F_DUPFD_CLOEXEC, F_GETFD,     F_SETFD,
                                      F_GETFL,     F_SETFL,         F_GETLK,     F_SETLK,
                                      F_SETLKW,    F_OFD_GETLK,     F_OFD_SETLK, F_OFD_SETLKW,
                                      F_ADD_SEALS, F_GET_SEALS,     F_GETPIPE_SZ};
    static const uint32_t PRCTLS[] = {PR_SET_NAME,     PR_GET_NAME,         PR_SET_PDEATHSIG,
                                      PR_GET_DUMPABLE, PR_SET_NO_NEW_PRIVS, PR_GET_NO_NEW_PRIVS,
                                      PR_CAPBSET_READ, PR_SET_SECUREBITS,   PR_CAP_AMBIENT,
                                      PR_SET_SECCOMP,  PR_SET_KEEPCAPS};
    allow_commands(filter, "ioctl", 1, IOCTLS, COUNT_OF(IOCTLS));
    allow_commands(filter, "fcntl", 1, FCNTLS, COUNT_OF(FCNTLS));
    allow_commands(filter, "prctl", 0, PRCTLS, COUNT_OF(PRCTLS));
}

/* A datagram socket could send to any address, even as one of a pair. */
static void add_socket_rules(Filter *filter)
{
    enum { TYPE_MASK = 0xf };
    always(filter, ALLOW, SOCKET_CALLS);
    always(filter, ask_or(filter, FORBID), "bind connect");
    when(filter, ALLOW, "socketpair", bits_are(1, TYPE_MASK, SOCK_STREAM));
    when(filter, ALLOW, "socketpair", bits_are(1, TYPE_MASK, SOCK_SEQPACKET));
    Condition is_local = compared(0, SCMP_CMP_EQ, AF_UNIX);
    when(filter, FORBID, "socket", compared(0, SCMP_CMP_NE, AF_UNIX));
    for (uint64_t type = 0; type <= TYPE_MASK; type++)
        add_rules(filter, type == SOCK_STREAM ? ALLOW : FORBID, "socket",
                  (Condition[]){is_local, bits_are(1, TYPE_MASK, type)}, 2);
}

/* Where modes guard files, the kernel's own answer is the right one. */
static uint32_t judge_file_or(const Filter *filter, uint32_t otherwise)
{
    return filter->options.files_are_guarded_by_modes ? ALLOW : ask_or(filter, otherwise);
}

/* `flags` is that argument's place. The warden is asked about a plain read, as it serves some
 * files. */
static void add_open_rules(Filter *filter, const char *name, unsigned flags)
{
    uint64_t watched = O_ACCMODE | O_TRUNC | O_PATH;
    when(filter, judge_file_or(filter, ALLOW), name, bits_are(flags, watched, O_RDONLY));
    when(filter, ALLOW, name, bits_are(flags, O_PATH, O_PATH));
    when(filter, ALLOW, name, bits_are(flags, O_ACCMODE, O_WRONLY));
    when(filter, ALLOW, name, bits_are(flags, O_ACCMODE, O_RDWR));
    /* O_TRUNC empties a file even when it is opened only for reading. */
    if (filter->options.truncation_is_guarded)
        when(filter, ALLOW, name, bits_are(flags, O_TRUNC, O_TRUNC));
}

static void add_file_rules(Filter *filter)
{
    always(filter, ALLOW, FILE_CALLS);
    always(filter, UNSUPPORTED, EXTENDED_ATTRIBUTE_CALLS);
    always(filter, judge_file_or(filter, IGNORE), METADATA_CALLS);
    always(filter, ask_or(filter, UNSUPPORTED), "fallocate");
    always(filter, filter->options.truncation_is_guarded ? ALLOW : FORBID, "truncate");
    add_open_rules(filter, "open", 1);
    add_open_rules(filter, "openat", 2);
}

static void add_process_rules(Filter *filter)
{
    always(filter, ALLOW, OWN_PROCESS_CALLS " " RESTRAINING_CALLS);
    when(filter, ALLOW, "prlimit64", bits_are(0, UINT32_MAX, 0));
    /* Mono asks for the policy that it has, and complains on stdout if it is refused. */
    when(filter, IGNORE, "sched_setscheduler", compared(1, SCMP_CMP_EQ, SCHED_OTHER));
    when(filter, FORBID, "sched_setscheduler", compared(1, SCMP_CMP_NE, SCHED_OTHER));
    /* No namespaces; and no thread with descriptors of its own, which the warden would not see. */
    uint64_t watched = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                       CLONE_NEWPID | CLONE_NEWNET | CLONE_THREAD;
    when(filter, ALLOW, "clone", bits_are(0, watched, 0));
    when(filter, ALLOW, "clone", bits_are(0, watched | CLONE_FILES, CLONE_THREAD | CLONE_FILES));
    when(filter, ALLOW, "close_range", bits_are(2, CLOSE_RANGE_UNSHARE, 0));

    when(filter, ALLOW, KEYED_CALLS " setsid", compared(5, SCMP_CMP_EQ, filter->options.key));
    when(filter, FORBID, KEYED_CALLS, compared(5, SCMP_CMP_NE, filter->options.key));
    when(filter, IGNORE, "setsid", compared(5, SCMP_CMP_NE, filter->options.key));
}

static void add_signal_rules(Filter *filter)
{
    /* When nothing else can judge them, small_filter_keep_signals_in does. */
    uint32_t action = filter->options.signals_are_guarded ? ALLOW : ask_or(filter, ALLOW);
    always(filter, action, SIGNAL_CALLS);
    when(filter, action, "kill", compared(0, SCMP_CMP_NE, 0));
    /* `timeout` signals "my group", believing that it has made one of its own. */
    when(filter, FORBID, "kill", compared(0, SCMP_CMP_EQ, 0));
    if (filter->options.signals_are_guarded)
        always(filter, ALLOW, "pidfd_send_signal");
}

/* The kernel refuses more than the machine has, and the warden must know why a program
 * then dies. */
static void add_memory_rules(Filter *filter)
{
    struct sysinfo machine = {0};
    sysinfo(&machine);
    uint64_t all_memory = (uint64_t)machine.totalram * machine.mem_unit;
    always(filter, ALLOW, MEMORY_CALLS);
    if (filter->options.can_ask) {
        when(filter, ALLOW, "mmap", compared(1, SCMP_CMP_LE, all_memory));
        when(filter, SCMP_ACT_NOTIFY, "mmap", compared(1, SCMP_CMP_GT, all_memory));
    } else {
        always(filter, ALLOW, "mmap");
    }
}

/* Returns an errno, or 0. libseccomp writes its result only to a file. */
static int export_steps(scmp_filter_ctx context, Text *steps)
{
    int file = memfd_create("filter", MFD_CLOEXEC);
    if (file < 0)
        return errno;
    int failure = -seccomp_export_bpf(context, file);
    if (!failure && !proc_read(proc_descriptor_path(file).text, steps))
        failure = errno;
    close(file);
    return failure;
}

bool syscall_filter_compile(FilterOptions options, Text *steps)
{
    enum { AS_BINARY_TREE = 2 };
    Filter filter = {seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), options, 0};
    if (!filter.context)
        return false;
    seccomp_attr_set(filter.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    seccomp_attr_set(filter.context, SCMP_FLTATR_CTL_OPTIMIZE, AS_BINARY_TREE);
    seccomp_attr_set(filter.context, SCMP_FLTATR_API_SYSRAWRC, 1);
    always(&filter, ALLOW, WAITING_CALLS " " TIME_AND_SIGNAL_CALLS);
    always(&filter, IGNORE, IGNORED_CALLS);
    always(&filter, FORBID, FORBIDDEN_CALLS);
    add_file_rules(&filter);
    add_socket_rules(&filter);
    add_memory_rules(&filter);
    add_process_rules(&filter);
    add_signal_rules(&filter);
    add_command_rules(&filter);
    int failure = filter.failure ? filter.failure : export_steps(filter.context, steps);
    seccomp_release(filter.context);
    errno = failure;
    return !failure;
}

bool syscall_filter_install(const Text *steps, bool can_ask, int *questions)
{
    struct sock_fprog program = {(unsigned short)(steps->length / sizeof(struct sock_filter)),
                                 (void *)steps->data};
    /* Without the first flag, older kernels would slow a filtered program's memory stores. */
    unsigned long flags =
        SECCOMP_FILTER_FLAG_SPEC_ALLOW | (can_ask ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return false;
    int result = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    /* gVisor knows neither flag. */
    if (result < 0 && errno == EINVAL && !can_ask)
        result = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program);
    *questions = can_ask ? result : -1;
    return result >= 0;
}
