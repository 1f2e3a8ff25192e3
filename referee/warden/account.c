#include "warden/account.h"

#include <linux/capability.h>
#include <linux/securebits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/proc_file.h"

/* Above the ranges that login services and containers hand out. */
enum { FIRST_USER_ID = 0x70000000 };

/* To change users, and then to end and tidy up after another user's processes. */
static const uint32_t POWERS_NEEDED = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_DAC_OVERRIDE |
                                      1U << CAP_KILL | 1U << CAP_CHOWN | 1U << CAP_FOWNER;
/* To hand a power on, and to watch a program that has it. Docker withholds the second. */
static const uint32_t POWERS_FOR_LANDLOCK = 1U << CAP_SETPCAP | 1U << CAP_SYS_PTRACE;

static uint32_t powers_held(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    return syscall(SYS_capget, &header, sets) == 0 ? sets[0].effective : 0;
}

static bool keep_powers(uint32_t powers)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {{powers, powers, powers}};
    return syscall(SYS_capset, &header, sets) == 0;
}

bool account_set_powers_aside(bool is_aside)
{
    static const uint32_t TO_LOOK = 1U << CAP_DAC_OVERRIDE | 1U << CAP_SYS_PTRACE;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    if (syscall(SYS_capget, &header, sets) != 0)
        return false;
    sets[0].effective = sets[0].permitted & (is_aside ? TO_LOOK : UINT32_MAX);
    sets[1].effective = is_aside ? 0 : sets[1].permitted;
    return syscall(SYS_capset, &header, sets) == 0;
}

/* The root of a container may have only a few ids to give. */
static bool has_every_id(void)
{
    Text map = {0};
    bool has_all =
        !proc_read("/proc/self/uid_map", &map) || strstr(text_string(&map), " 4294967295") != NULL;
    text_free(&map);
    return has_all;
}

bool account_can_change(bool has_landlock)
{
    uint32_t needed = POWERS_NEEDED | (has_landlock ? POWERS_FOR_LANDLOCK : 0);
    return geteuid() == 0 && (powers_held() & needed) == needed && has_every_id();
}

uid_t account_own_user(void)
{
    return FIRST_USER_ID + (uid_t)getpid();
}

/* These calls report no failure. Each returns the id that was in force before it. */
bool account_use_files_as(uid_t user)
{
    setfsgid(user);
    setfsuid(user);
    return (uid_t)setfsuid(user) == user;
}

/* The C library's wrappers would change every thread of the warden, whose memory we still share. */
static bool take_ids(const Account *account)
{
    uid_t user = account->user;
    return syscall(SYS_setgroups, account->group_count, account->groups) == 0 &&
           syscall(SYS_setresgid, user, user, user) == 0 &&
           syscall(SYS_setresuid, user, user, user) == 0;
}

bool account_assume(const Account *account)
{
    uint32_t kept = 1U << CAP_DAC_OVERRIDE;
    if (account->user == 0)
        return keep_powers(geteuid() == 0 ? powers_held() & kept : 0);
    if (account->passes_modes == PASSES_NEVER)
        return take_ids(account) && keep_powers(0);
    /* Only an ambient power outlasts exec. */
    if (account->passes_modes == PASSES_TO_START)
        return prctl(PR_SET_KEEPCAPS, 1, 0, 0, 0) == 0 && take_ids(account) && keep_powers(kept);
    return prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP, 0, 0, 0) == 0 && take_ids(account) &&
           keep_powers(kept) &&
           prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) == 0;
}
