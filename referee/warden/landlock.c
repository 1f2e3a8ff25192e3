#include "warden/landlock.h"

#include <linux/landlock.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The headers that we are built with can be older than the kernel that we run on. */
enum {
    ACCESS_OF_VERSION_1 = (1 << 13) - 1,
    ACCESS_REFER = 1 << 13,
    ACCESS_TRUNCATE = 1 << 14,
    ACCESS_DEVICE_IOCTL = 1 << 15,
    NETWORK_BIND_AND_CONNECT = 3,
    SCOPE_SOCKETS_AND_SIGNALS = 3,
};

typedef struct {
    uint64_t files, network, scopes;
} Handled;

int landlock_version(void)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    const char *setting = getenv("REFEREE_LANDLOCK_ABI");
    if (setting && setting[0] && strtol(setting, NULL, 10) < version)
        version = strtol(setting, NULL, 10);
    return version < 0 ? 0 : (int)version;
}

static uint64_t handled_access(int version)
{
    return ACCESS_OF_VERSION_1 | (version >= LANDLOCK_WITH_RENAMING ? ACCESS_REFER : 0) |
           (version >= LANDLOCK_WITH_TRUNCATION ? ACCESS_TRUNCATE : 0) |
           (version >= LANDLOCK_WITH_DEVICES ? ACCESS_DEVICE_IOCTL : 0);
}

int landlock_open_ruleset(int version)
{
    Handled handled = {
        .files = handled_access(version),
        .network = version >= LANDLOCK_WITH_TCP ? NETWORK_BIND_AND_CONNECT : 0,
        .scopes = version >= LANDLOCK_WITH_SIGNALS ? SCOPE_SOCKETS_AND_SIGNALS : 0,
    };
    return (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
}

static uint64_t access_of(Grant grant)
{
    if (grant.permission == MAY_LIST)
        return LANDLOCK_ACCESS_FS_READ_DIR;
    uint64_t access = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
    if (grant.is_folder)
        access |= LANDLOCK_ACCESS_FS_READ_DIR;
    if (grant.permission == MAY_WRITE)
        access |= LANDLOCK_ACCESS_FS_WRITE_FILE | ACCESS_TRUNCATE;
    if (grant.permission == MAY_WRITE && grant.is_folder)
        access |= LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                  LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                  LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM |
                  LANDLOCK_ACCESS_FS_MAKE_SOCK | ACCESS_REFER;
    return access;
}

bool landlock_grant(int ruleset, int version, Grant grant)
{
    struct landlock_path_beneath_attr rule = {
        .allowed_access = access_of(grant) & handled_access(version),
        .parent_fd = grant.descriptor,
    };
    return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

bool landlock_enter(int ruleset)
{
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}
