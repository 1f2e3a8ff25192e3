#include "intake/arrival.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "os/files.h"
#include "os/now.h"

/* A program may keep a finished file open for good. */
#define LONGEST_STALL (120 * SECOND)

/* A time far ahead comes from a wrong clock, and must not keep a submission out for good. */
static bool changed_within(const File *file, Nanos period)
{
    Nanos now = time_of_day();
    return (file->modified > now - period && file->modified < now + period) ||
           (file->changed > now - period && file->changed < now + period);
}

/* These refuse leases for reasons of their own. */
static bool is_on_network_drive(int descriptor)
{
    struct statfs system;
    if (fstatfs(descriptor, &system) != 0)
        return true;
    uint32_t type = (uint32_t)system.f_type;
    return type == NFS_SUPER_MAGIC || type == 0xFF534D42 /* CIFS */ ||
           type == 0xFE534D42 /* SMB2 */;
}

/* Linux refuses a read lease while the file has a writer. Only the owner and root may ask. */
static bool has_writer(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool is_refused = false;
    /* A writer during the lease would send us SIGIO, which kills. SIGURG does nothing. */
    if (!is_on_network_drive(descriptor) && fcntl(descriptor, F_SETSIG, SIGURG) == 0) {
        is_refused = fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
        fcntl(descriptor, F_SETLEASE, F_UNLCK);
    }
    close(descriptor);
    return is_refused;
}

bool file_is_arriving(const char *root, const File *file, Nanos quiet)
{
    if (changed_within(file, quiet))
        return true;
    if (quiet == 0 || file->kind != FILE_REGULAR || !changed_within(file, LONGEST_STALL))
        return false;
    char *path = file->path ? path_join(root, file->path) : string_copy(root);
    bool is_open = has_writer(path);
    free(path);
    return is_open;
}
