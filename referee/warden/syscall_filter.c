#include "warden/syscall_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include "base/memory.h"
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
static void add_rules(Filter *filter, uint32_t action, const char *names, const Condition *only_if)
{
    char *words = string_copy(names);
    char *rest = words;
    for (const char *name = strsep(&rest, " "); name; name = strsep(&rest, " ")) {
        int number = seccomp_syscall_resolve_name(name);
        if (number >= 0 && !filter->failure)
            filter->failure =
                -seccomp_rule_add_array(filter->context, action, number, only_if ? 1 : 0, only_if);
    }
    free(words);
}

static void always(Filter *filter, uint32_t action, const char *names)
{
    add_rules(filter, action, names, NULL);
}

static void when(Filter *filter, uint32_t action, const char *names, Condition condition)
{
    add_rules(filter, action, names, &condition);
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
                                      PR_SET_SECCOMP};
    allow_commands(filter, "ioctl", 1, IOCTLS, COUNT_OF(IOCTLS));
    allow_commands(filter, "fcntl", 1, FCNTLS, COUNT_OF(FCNTLS));
    allow_commands(filter, "prctl", 0, PRCTLS, COUNT_OF(PRCTLS));
    /* A datagram socket could send to any address, even as one of a pair. */
    enum { SOCKET_TYPE_MASK = 0xf };
    when(filter, ALLOW, "socketpair", bits_are(1, SOCKET_TYPE_MASK, SOCK_STREAM));
    when(filter, ALLOW, "socketpair", bits_are(1, SOCKET_TYPE_MASK, SOCK_SEQPACKET));
}

/* O_TRUNC empties a file even when it is opened only for reading. */
static void allow_open_without_truncation(Filter *filter, const char *name, unsigned flags)
{
    when(filter, ALLOW, name, bits_are(flags, O_TRUNC, 0));
    when(filter, ALLOW, name, bits_are(flags, O_ACCMODE, O_WRONLY));
    when(filter, ALLOW, name, bits_are(flags, O_ACCMODE, O_RDWR));
}

static void add_file_rules(Filter *filter)
{
    always(filter, ALLOW, FILE_CALLS);
    always(filter, UNSUPPORTED, EXTENDED_ATTRIBUTE_CALLS);
    always(filter, ask_or(filter, IGNORE), METADATA_CALLS);
    always(filter, ask_or(filter, UNSUPPORTED), "fallocate");
    if (filter->options.truncation_is_guarded) {
        always(filter, ALLOW, "open openat truncate");
    } else {
        always(filter, FORBID, "truncate");
        allow_open_without_truncation(filter, "open", 1);
        allow_open_without_truncation(filter, "openat", 2);
    }
}

static void add_process_rules(Filter *filter)
{
    always(filter, ALLOW, OWN_PROCESS_CALLS " " RESTRAINING_CALLS);
    when(filter, ALLOW, "prlimit64", bits_are(0, UINT32_MAX, 0));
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

bool syscall_filter_install(FilterOptions options, int *questions)
{
    enum { AS_BINARY_TREE = 2 };
    Filter filter = {seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), options, 0};
    if (!filter.context)
        return false;
    seccomp_attr_set(filter.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    seccomp_attr_set(filter.context, SCMP_FLTATR_CTL_OPTIMIZE, AS_BINARY_TREE);
    seccomp_attr_set(filter.context, SCMP_FLTATR_API_SYSRAWRC, 1);
    /* Older kernels would otherwise slow a filtered program's memory stores. */
    seccomp_attr_set(filter.context, SCMP_FLTATR_CTL_SSB, 1);
    always(&filter, ALLOW, WAITING_CALLS " " SOCKET_CALLS " " TIME_AND_SIGNAL_CALLS);
    always(&filter, IGNORE, IGNORED_CALLS);
    always(&filter, FORBID, FORBIDDEN_CALLS);
    add_file_rules(&filter);
    add_memory_rules(&filter);
    add_process_rules(&filter);
    add_signal_rules(&filter);
    add_command_rules(&filter);
    int failure = filter.failure ? filter.failure : -seccomp_load(filter.context);
    *questions = options.can_ask && !failure ? seccomp_notify_fd(filter.context) : -1;
    seccomp_release(filter.context);
    errno = failure;
    return !failure;
}

bool syscall_filter_is_available(void)
{
    uint32_t action = SECCOMP_RET_KILL_PROCESS;
    return syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &action) == 0;
}
