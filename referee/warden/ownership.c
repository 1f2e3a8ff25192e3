#include "warden/ownership.h"

#include <fcntl.h>
#include <unistd.h>

#include "warden/tree_walk.h"

static bool give_item(int folder, const char *name, const struct stat *status, void *user)
{
    (void)status;
    return fchownat(folder, name, *(uid_t *)user, *(uid_t *)user, AT_SYMLINK_NOFOLLOW) == 0;
}

/* Only so can it open /dev/stderr. Some kernels refuse this, and also ask for no such thing. */
static bool give_pipe(int descriptor, uid_t user)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode) &&
           fchown(descriptor, user, user) == 0;
}

bool ownership_give(uid_t user, const Job *job, const int stdio[3])
{
    for (int i = 0; i < 3; i++)
        give_pipe(stdio[i], user);
    /* The scratch folder stays root's, so that the program cannot open it to others. */
    if (fchownat(job->scratch.descriptor, ".", 0, user, 0) != 0 ||
        fchmodat(job->scratch.descriptor, ".", S_IRWXU | S_IRWXG, 0) != 0)
        return false;
    return !job->build.path ||
           (tree_walk(job->build.descriptor, ".", WHOLE_TREE, give_item, &user) &&
            give_item(job->build.descriptor, ".", NULL, &user));
}

/* It can only be a hard link to another's file, and we are about to open all here to the engine. */
static bool remove_if_foreign(int folder, const char *name, const struct stat *status, void *user)
{
    if (status->st_uid != *(uid_t *)user && !S_ISDIR(status->st_mode))
        unlinkat(folder, name, 0);
    return true;
}

void ownership_take_back(uid_t user, const Job *job)
{
    if (!job->build.path)
        return;
    tree_walk(job->build.descriptor, ".", WHOLE_TREE, remove_if_foreign, &user);
    if (fchownat(job->build.descriptor, ".", 0, 0, 0) == 0)
        fchmodat(job->build.descriptor, ".", S_IRWXU, 0);
}
