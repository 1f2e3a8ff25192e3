#include "warden/confinement.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/files.h"
#include "os/proc_file.h"
#include "warden/account.h"
#include "warden/broker.h"
#include "warden/build_access.h"
#include "warden/ownership.h"
#include "warden/private_shm.h"

static bool start_filter(Confinement *confinement, ProcessExit *failure)
{
    const int *level = confinement->mechanisms.level;
    bool has_modes_only = mechanisms_rely_on_modes(&confinement->mechanisms);
    FilterOptions options = {
        .is_on = level[USES_FILTER],
        .can_ask = level[USES_QUESTIONS],
        .files_are_guarded_by_modes = has_modes_only,
        .truncation_is_guarded = level[USES_LANDLOCK] >= LANDLOCK_WITH_TRUNCATION || has_modes_only,
        .signals_are_guarded =
            level[USES_LANDLOCK] >= LANDLOCK_WITH_SIGNALS || level[USES_OWN_USER],
    };
    if (getrandom(&options.key, sizeof options.key, 0) != sizeof options.key ||
        !filtered_thread_start(&confinement->starter, options))
        return fail_step(failure, confinement->starter.failure
                                      ? STEP_OF_FILTER
                                      : "preparing the system-call filter");
    broker_prepare(confinement->starter.questions);
    return true;
}

static bool prepare_files(Confinement *confinement, ProcessExit *failure)
{
    int version = confinement->mechanisms.level[USES_LANDLOCK];
    errno = ENOSYS;
    if (!mechanisms_can_confine(&confinement->mechanisms))
        return fail_step(failure, STEP_OF_LANDLOCK);
    /* When we use files as the program's user, root's groups must not come along. */
    if (version == 0)
        return syscall(SYS_setgroups, 0, NULL) == 0 || fail_step(failure, STEP_OF_OWN_USER);
    return file_rules_open(&confinement->files, &confinement->mechanisms) ||
           fail_step(failure, "preparing Landlock's rules");
}

Confinement *confinement_open(const Mechanisms *mechanisms, ProcessExit *failure)
{
    Confinement *confinement = allocate(1, sizeof *confinement);
    confinement->mechanisms = *mechanisms;
    confinement->user = mechanisms->level[USES_OWN_USER] ? account_own_user() : 0;
    /* Children inherit this: should memory run out, the kernel ends them and not the user's work.
     */
    proc_write("/proc/self/oom_score_adj", "1000");
    if (prepare_files(confinement, failure) && start_filter(confinement, failure))
        return confinement;
    file_rules_close(&confinement->files);
    free(confinement);
    return NULL;
}

void confinement_close(Confinement *confinement)
{
    if (!confinement)
        return;
    filtered_thread_stop(&confinement->starter);
    file_rules_close(&confinement->files);
    free(confinement);
}

static bool is_in_shm(const char *given)
{
    char *path = given ? realpath(given, NULL) : NULL;
    bool is_within = path && path_is_within(path, SHM_FOLDER);
    free(path);
    return is_within;
}

/* The new mount would cover whatever the program needs from the machine's own /dev/shm. */
static bool gets_private_shm(Confinement *confinement, const Order *order, const WorkArea *scratch)
{
    if (!order->header.wants_semaphores || is_in_shm(scratch->path) || is_in_shm(order->directory))
        return false;
    for (size_t i = 0; i < order->readable.count; i++)
        if (is_in_shm(order->readable.items[i]))
            return false;
    if (!confinement->has_tried_shm)
        confinement->can_mount_shm = private_shm_is_possible(confinement->starter.options.key);
    confinement->has_tried_shm = true;
    return confinement->can_mount_shm;
}

static void start_child(void *child)
{
    child_start(child);
}

static bool confine_by_landlock(Confinement *confinement, Child *child, const Job *job,
                                Restraints *restraints)
{
    restraints->account.passes_modes = PASSES_ALWAYS;
    file_rules_add_packages(&confinement->files, &child->order->package_files);
    restraints->ruleset =
        file_rules_for(&confinement->files, child->order, &job->scratch, &child->failure);
    return restraints->ruleset >= 0;
}

/* By its spelling alone: a student's link could lead to any file. */
static bool is_our_program(const char *path)
{
    char *ours = path_join(programs_directory(), path_name(path));
    bool is_ours = string_equal(path, ours);
    free(ours);
    return is_ours;
}

static bool confine_by_modes(Child *child, Job *job, Account *account)
{
    const Order *order = child->order;
    account->passes_modes = is_our_program(child->argv.items[0]) ? PASSES_TO_START : PASSES_NEVER;
    build_access_add_groups(child->directory, account);
    for (size_t i = 0; i < order->readable.count; i++)
        build_access_add_groups(order->readable.items[i], account);
    job->file_owner = account->user;
    return ownership_give(job->file_owner, job, order->stdio) ||
           fail_step(&child->failure, "handing its folders to the program's user");
}

void confinement_start(Confinement *confinement, Child *child, Job *job)
{
    FilterOptions options = confinement->starter.options;
    job->landlock_version = confinement->mechanisms.level[USES_LANDLOCK];
    job->user = confinement->user ? confinement->user : getuid();
    job->user_group = confinement->user ? confinement->user : getgid();
    Restraints restraints = {
        .needs_proc_rules = mechanisms_rely_on_rules(&confinement->mechanisms),
        .filters_own_signals = !options.signals_are_guarded && !options.can_ask && options.is_on,
        .ruleset = -1,
        .landlock_version = job->landlock_version,
        .account.user = confinement->user,
        .key = options.key,
        .has_private_shm = gets_private_shm(confinement, child->order, &job->scratch),
    };
    if (job->landlock_version > 0 ? !confine_by_landlock(confinement, child, job, &restraints)
                                  : !confine_by_modes(child, job, &restraints.account))
        return;
    child->restraints = &restraints;
    filtered_thread_run(&confinement->starter, start_child, child);
    child->restraints = NULL;
    if (restraints.ruleset >= 0)
        close(restraints.ruleset);
}
