#include "warden/build_access.h"

#include <assert.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/files.h"
#include "warden/tree_walk.h"

/* Just above the ids of engines. */
enum { FIRST_GROUP_ID = 0x71000000, GROUP_IDS = 0x0e000000 };
enum { ENTER_ONLY = S_IRWXU | S_IXGRP, FOR_OTHERS = S_IRWXG | S_IRWXO };

/* No student can choose an inode's number, and no list need be kept. */
static gid_t group_for(const struct stat *status)
{
    return FIRST_GROUP_ID + (gid_t)(status->st_ino % GROUP_IDS);
}

static bool has_own_group(const struct stat *status)
{
    return status->st_gid == group_for(status) && (status->st_mode & ALLPERMS) == ENTER_ONLY;
}

static bool change_mode(int folder, const char *name, const struct stat *status, mode_t mode)
{
    return S_ISLNK(status->st_mode) || mode == (status->st_mode & ALLPERMS) ||
           fchmodat(folder, name, mode, 0) == 0;
}

static bool close_item(int folder, const char *name, const struct stat *status, void *unused)
{
    (void)unused;
    return change_mode(folder, name, status, status->st_mode & S_IRWXU);
}

static bool open_item(int folder, const char *name, const struct stat *status, void *unused)
{
    (void)unused;
    bool is_entered = S_ISDIR(status->st_mode) || (status->st_mode & (S_IXUSR | S_IXGRP | S_IXOTH));
    return change_mode(folder, name, status, is_entered ? 0755 : 0644);
}

static bool fail_to_set_modes(const char *path, Error *error)
{
    return fail_host(error,
                     "cannot set the owners and modes of the files in %s: %m. With no Landlock, "
                     "results and $TMPDIR must be on a disk of Linux's own",
                     path);
}

/* What is deeper lies behind one of these. */
static bool close_contents(const char *folder)
{
    umask(FOR_OTHERS);
    char *inside = path_join(folder, ".");
    bool is_closed = tree_walk(AT_FDCWD, inside, 1, close_item, NULL);
    free(inside);
    return is_closed;
}

bool build_access_close_store(const char *store, Error *error)
{
    return (chmod(store, S_IRWXU) == 0 && close_contents(store)) || fail_to_set_modes(store, error);
}

static bool give_own_group(const char *folder)
{
    struct stat status;
    if (stat(folder, &status) != 0)
        return false;
    return has_own_group(&status) ||
           (close_contents(folder) && chown(folder, (uid_t)-1, group_for(&status)) == 0 &&
            chmod(folder, ENTER_ONLY) == 0);
}

bool build_access_grant(const char *store, const char *folder, Error *error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    assert(path_is_within(folder, store));
    pthread_mutex_lock(&lock);
    bool is_open = true;
    for (size_t length = strlen(store); is_open && folder[length];
         length += 1 + strcspn(folder + length + 1, "/")) {
        char *on_the_way = string_copy_part(folder, length);
        is_open = give_own_group(on_the_way);
        free(on_the_way);
    }
    pthread_mutex_unlock(&lock);
    return (is_open && tree_walk(AT_FDCWD, folder, WHOLE_TREE, open_item, NULL) &&
            chmod(folder, 0755) == 0) ||
           fail_to_set_modes(folder, error);
}

static void add_group(Account *account, gid_t group)
{
    for (size_t i = 0; i < account->group_count; i++)
        if (account->groups[i] == group)
            return;
    if (account->group_count < MOST_GROUPS)
        account->groups[account->group_count++] = group;
}

void build_access_add_groups(const char *path, Account *account)
{
    for (const char *end = strchr(path, '/'); end; end = strchr(end + 1, '/')) {
        char *folder = string_copy_part(path, (size_t)(end - path));
        struct stat status;
        if (stat(folder, &status) == 0 && has_own_group(&status))
            add_group(account, status.st_gid);
        free(folder);
    }
}
