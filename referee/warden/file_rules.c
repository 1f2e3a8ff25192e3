#include "warden/file_rules.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "os/host.h"
#include "warden/system_paths.h"

static const char *const WRITABLE_DEVICES[] = {"/dev/null", "/dev/zero", "/dev/full"};

/* What is not there, or is closed to us too, needs no rule. Nor does a link: its target decides. */
static bool add_grant(Grants *grants, const char *path, Permission permission)
{
    int descriptor = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return errno == ENOENT || errno == EACCES;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && !S_ISLNK(status.st_mode))
        LIST_ADD(grants, (Grant){descriptor, S_ISDIR(status.st_mode), permission});
    else
        close(descriptor);
    return true;
}

static void close_grants(Grants *grants)
{
    for (size_t i = 0; i < grants->count; i++)
        close(grants->items[i].descriptor);
    free(grants->items);
    *grants = (Grants){0};
}

/* Our programs can be hidden only when they have a folder of their own. */
static bool is_above_our_programs(const char *directory)
{
    const char *ours = programs_directory();
    return path_is_within(ours, directory) && !string_equal(ours, directory) &&
           !string_equal(ours, "/usr/bin");
}

/* Landlock only allows. To leave out our own folder, we allow all that lies beside the way
 * to it. */
static bool add_readable(Grants *grants, const char *path)
{
    if (!is_above_our_programs(path))
        return add_grant(grants, path, MAY_READ);
    DIR *folder = opendir(path);
    if (!folder)
        return errno == EACCES;
    bool added = true;
    for (const struct dirent *item = NULL; added && (item = readdir(folder));) {
        if (string_equal(item->d_name, ".") || string_equal(item->d_name, ".."))
            continue;
        char *child = path_join(path, item->d_name);
        added = string_equal(child, programs_directory()) || add_readable(grants, child);
        free(child);
    }
    closedir(folder);
    return added;
}

bool file_rules_open(FileRules *rules, int version)
{
    *rules = (FileRules){.version = version};
    system_paths_list(&rules->system_paths);
    bool added = true;
    for (size_t i = 0; added && i < rules->system_paths.count; i++)
        added = add_readable(&rules->system, rules->system_paths.items[i]);
    for (size_t i = 0; added && i < COUNT_OF(WRITABLE_DEVICES); i++)
        added = add_grant(&rules->system, WRITABLE_DEVICES[i], MAY_WRITE);
    return added;
}

void file_rules_close(FileRules *rules)
{
    close_grants(&rules->system);
    close_grants(&rules->packages);
    strings_free(&rules->system_paths);
}

void file_rules_add_packages(FileRules *rules, const Strings *paths)
{
    /* Each is held open, and a launch needs descriptors too. */
    size_t most = paths->count > 0 ? (size_t)host_descriptor_limit() / 2 : 0;
    for (size_t i = 0; i < paths->count && rules->packages.count < most; i++)
        if (!paths_find_holder(&rules->system_paths, paths->items[i]))
            add_grant(&rules->packages, paths->items[i], MAY_READ);
}

static bool add_extra(const FileRules *rules, Grants *grants, const char *given)
{
    char *path = realpath(given, NULL);
    if (!path)
        return errno == ENOENT || errno == ENOTDIR || errno == EACCES;
    bool is_covered = paths_find_holder(&rules->system_paths, path) &&
                      !path_is_within(path, programs_directory());
    bool added = is_covered || add_readable(grants, path);
    free(path);
    return added;
}

static bool add_own(const FileRules *rules, const Order *order, Grants *grants)
{
    for (size_t i = 0; i < order->readable.count; i++)
        if (!add_extra(rules, grants, order->readable.items[i]))
            return false;
    if (!order->directory)
        return true;
    int directory = open(order->directory, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (directory >= 0)
        LIST_ADD(grants, (Grant){directory, true, order->header.is_build ? MAY_WRITE : MAY_READ});
    return directory >= 0;
}

static bool grant_all(int ruleset, int version, const Grants *grants)
{
    for (size_t i = 0; i < grants->count; i++)
        if (!landlock_grant(ruleset, version, grants->items[i]))
            return false;
    return true;
}

static bool grant_own(int ruleset, const FileRules *rules, const Order *order,
                      const WorkArea *scratch)
{
    Grants own = {0};
    bool granted =
        add_own(rules, order, &own) && grant_all(ruleset, rules->version, &own) &&
        (!order->header.wants_package_files ||
         grant_all(ruleset, rules->version, &rules->packages)) &&
        landlock_grant(ruleset, rules->version, (Grant){scratch->descriptor, true, MAY_WRITE});
    close_grants(&own);
    return granted;
}

int file_rules_for(const FileRules *rules, const Order *order, const WorkArea *scratch,
                   ProcessExit *failure)
{
    int ruleset = landlock_open_ruleset(rules->version);
    if (ruleset < 0 || !grant_all(ruleset, rules->version, &rules->system))
        fail_step(failure, STEP_OF_LANDLOCK);
    else if (!grant_own(ruleset, rules, order, scratch))
        fail_step(failure, "opening the program's files");
    else
        return ruleset;
    if (ruleset >= 0)
        close(ruleset);
    return -1;
}
