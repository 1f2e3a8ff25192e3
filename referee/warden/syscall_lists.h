/* System calls by name, grouped by what the filter does with them. Any call that is in no list and
 * has no rule in syscall_filter.c fails with ENOSYS, as it would on an older kernel. */
#pragma once

/* Landlock decides which files these reach. */
#define FILE_CALLS                                                                                 \
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close creat "  \
    "stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents "       \
    "getdents64 readlink readlinkat getcwd chdir fchdir umask mkdir mkdirat mknod mknodat rmdir "  \
    "unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat ftruncate fsync "     \
    "fdatasync flock fadvise64 sendfile copy_file_range dup dup2 dup3 execve execveat"

#define MEMORY_CALLS                                                                               \
    "brk munmap mremap mprotect madvise msync mincore membarrier memfd_create get_mempolicy "      \
    "pkey_alloc pkey_free pkey_mprotect map_shadow_stack"

#define WAITING_CALLS                                                                              \
    "pipe pipe2 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "       \
    "epoll_pwait epoll_pwait2 eventfd eventfd2 futex futex_waitv nanosleep clock_nanosleep pause " \
    "sched_yield wait4 waitid pidfd_open restart_syscall"

/* On sockets that reach only the program's own processes, the only kind that it can have. */
#define SOCKET_CALLS                                                                               \
    "sendto recvfrom sendmsg recvmsg listen accept accept4 shutdown getsockname getpeername "      \
    "getsockopt"

#define TIME_AND_SIGNAL_CALLS                                                                      \
    "time times gettimeofday clock_gettime clock_getres alarm getitimer setitimer timer_create "   \
    "timer_settime timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime "    \
    "timerfd_gettime rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend "        \
    "rt_sigtimedwait sigaltstack signalfd signalfd4"

#define OWN_PROCESS_CALLS                                                                          \
    "fork vfork exit exit_group arch_prctl personality set_tid_address set_robust_list rseq "      \
    "getpid gettid getppid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid "        \
    "getresgid getgroups setuid setgid setreuid setregid setresuid setresgid setgroups capget "    \
    "getrlimit setrlimit getrusage getpriority getcpu sched_getaffinity sched_getparam "           \
    "sched_getscheduler sched_getattr sched_get_priority_min sched_get_priority_max uname "        \
    "sysinfo getrandom"

/* These do nothing and report success, since programs that make them mean no harm. */
#define IGNORED_CALLS "setpgid setsockopt sync syncfs"

#define FORBIDDEN_CALLS                                                                            \
    "sendmmsg chown fchown lchown fchownat utime utimes futimesat ptrace process_vm_readv "        \
    "process_vm_writev setpriority ioprio_set sched_setparam sched_setattr "                       \
    "mlock mlock2 mlockall"

#define EXTENDED_ATTRIBUTE_CALLS                                                                   \
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "   \
    "removexattr lremovexattr fremovexattr"

/* Landlock does not see these, so the warden makes them for files that the program may write. */
#define METADATA_CALLS "chmod fchmod fchmodat utimensat"

/* The first argument of each is its target. `kill` has a rule of its own. */
#define SIGNAL_CALLS "tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"

/* For setting a child up, with the key. */
#define KEYED_CALLS "sched_setaffinity unshare mount"

/* These can only take rights away. */
#define RESTRAINING_CALLS "capset landlock_create_ruleset landlock_add_rule landlock_restrict_self"
