#include "warden/file_rules.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "os/host.h"
#include "warden/language_settings.h"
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

static bool is_above_any(const Strings *hidden, const char *path)
{
    for (size_t i = 0; i < hidden->count; i++)
        if (path_is_within(hidden->items[i], path) && !string_equal(hidden->items[i], path))
            return true;
    return false;
}

/* Landlock only allows. To leave out a folder, we allow all that lies beside the way to it. */
static bool add_readable(Grants *grants, const char *path, const Strings *hidden)
{
    if (!is_above_any(hidden, path))
        return add_grant(grants, path, MAY_READ);
    int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!folder)
        return errno == EACCES || errno == ENOTDIR;
    bool added = true;
    for (const struct dirent *item = NULL; added && (item = readdir(folder));) {
        if (string_equal(item->d_name, ".") || string_equal(item->d_name, ".."))
            continue;
        char *child = path_join(path, item->d_name);
        added = strings_contain(hidden, child) || add_readable(grants, child, hidden);
        free(child);
    }
    closedir(folder);
    return added;
}

/* Our programs can be hidden only when they have a folder of their own. */
static void hide_our_programs(Strings *hidden)
{
    if (!string_equal(programs_directory(), "/usr/bin"))
        strings_add(hidden, programs_directory());
}

bool file_rules_open(FileRules *rules, const Mechanisms *mechanisms)
{
    *rules = (FileRules){.version = mechanisms->level[USES_LANDLOCK]};
    system_paths_list(&rules->system_paths);
    language_settings_list("", &rules->system_paths);
    if (mechanisms_rely_on_rules(mechanisms))
        system_paths_list_accounts(&rules->system_paths);
    system_paths_list_withheld(&rules->hidden);
    hide_our_programs(&rules->hidden);
    bool added = true;
    for (size_t i = 0; added && i < rules->system_paths.count; i++)
        added = add_readable(&rules->system, rules->system_paths.items[i], &rules->hidden);
    for (size_t i = 0; added && i < COUNT_OF(WRITABLE_DEVICES); i++)
        added = add_grant(&rules->system, WRITABLE_DEVICES[i], MAY_WRITE);
    return added;
}

static bool is_covered(const FileRules *rules, const char *path)
{
    return paths_find_holder(&rules->system_paths, path) &&
           !paths_find_holder(&rules->hidden, path);
}

void file_rules_close(FileRules *rules)
{
    close_grants(&rules->system);
    close_grants(&rules->packages);
    strings_free(&rules->system_paths);
    strings_free(&rules->hidden);
}

void file_rules_add_packages(FileRules *rules, const Strings *paths)
{
    /* Each is held open, and a launch needs descriptors too. */
    size_t most = paths->count > 0 ? (size_t)host_descriptor_limit() / 2 : 0;
    for (size_t i = 0; i < paths->count && rules->packages.count < most; i++)
        if (!is_covered(rules, paths->items[i]))
            add_grant(&rules->packages, paths->items[i], MAY_READ);
}

static bool add_extra(const FileRules *rules, Grants *grants, const char *given)
{
    char *path = realpath(given, NULL);
    if (!path)
        return errno == ENOENT || errno == ENOTDIR || errno == EACCES;
    Strings hidden = {0};
    hide_our_programs(&hidden);
    bool is_open = is_covered(rules, path) && !is_above_any(&rules->hidden, path);
    bool added = is_open || add_readable(grants, path, &hidden);
    strings_free(&hidden);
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
