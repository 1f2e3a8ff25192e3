#include "warden/small_filters.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/memory.h"

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_IF(value, if_equal, if_not) BPF_JUMP(BPF_JMP | BPF_JEQ, value, if_equal, if_not)
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)

static void *try_listener(void *is_free)
{
    struct sock_filter steps[] = {RETURN(SECCOMP_RET_ALLOW)};
    struct sock_fprog filter = {COUNT_OF(steps), steps};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    long listener =
        syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
    if (listener >= 0)
        close((int)listener);
    else
        *(bool *)is_free = errno == EMFILE || errno == ENFILE || errno == ENOMEM;
    return NULL;
}

/* A shortage of the moment is no answer. If it lasts, the real filter fails too, and says so. */
bool small_filter_can_ask(void)
{
    bool is_free = true;
    pthread_t thread;
    if (pthread_create(&thread, NULL, try_listener, &is_free) == 0)
        pthread_join(thread, NULL);
    return is_free;
}

/* The main filter has already refused the calls of any other architecture. */
bool small_filter_keep_signals_in(void)
{
    uint32_t pid = (uint32_t)getpid();
    struct sock_filter steps[] = {
        LOAD(nr),
        SKIP_IF(SYS_kill, 4, 0),
        SKIP_IF(SYS_tkill, 3, 0),
        SKIP_IF(SYS_tgkill, 2, 0),
        SKIP_IF(SYS_rt_sigqueueinfo, 1, 0),
        SKIP_IF(SYS_rt_tgsigqueueinfo, 0, 4),
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
        LOAD(args[0]),
#else
#error "The low half of an argument lies elsewhere on this processor."
#endif
        SKIP_IF(pid, 2, 0),
        SKIP_IF(-pid, 1, 0),
        RETURN(SECCOMP_RET_ERRNO | EPERM),
        RETURN(SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {COUNT_OF(steps), steps};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0) == 0;
}
