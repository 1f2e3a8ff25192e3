#include "warden/confinement.h"

#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

#include "os/files.h"
#include "os/proc_file.h"
#include "warden/account.h"
#include "warden/broker.h"
#include "warden/private_shm.h"
#include "warden/small_filters.h"

static bool start_filter(Confinement *confinement)
{
    int version = confinement->files.version;
    FilterOptions options = {
        .can_ask = small_filter_can_ask(),
        .truncation_is_guarded = version >= LANDLOCK_WITH_TRUNCATION,
        .signals_are_guarded = version >= LANDLOCK_WITH_SIGNALS || confinement->user != 0,
    };
    if (getrandom(&options.key, sizeof options.key, 0) != sizeof options.key ||
        !filtered_thread_start(&confinement->starter, options))
        return false;
    broker_prepare(confinement->starter.questions);
    return true;
}

Confinement *confinement_open(ProcessExit *failure)
{
    Confinement *confinement = allocate(1, sizeof *confinement);
    confinement->user = account_choose();
    /* Children inherit this: should memory run out, the kernel ends them and not the user's work.
     */
    proc_write("/proc/self/oom_score_adj", "1000");
    if (!file_rules_open(&confinement->files))
        fail_step(failure, "preparing Landlock's rules");
    else if (!start_filter(confinement))
        fail_step(failure, "installing the system-call filter");
    else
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

void confinement_start(Confinement *confinement, Child *child, const WorkArea *scratch)
{
    FilterOptions options = confinement->starter.options;
    Restraints restraints = {
        .filters_own_signals =
            !options.signals_are_guarded && !options.can_ask && syscall_filter_is_available(),
        .landlock_version = confinement->files.version,
        .user = confinement->user,
        .key = options.key,
        .has_private_shm = gets_private_shm(confinement, child->order, scratch),
    };
    file_rules_add_packages(&confinement->files, &child->order->package_files);
    restraints.ruleset = file_rules_for(&confinement->files, child->order, scratch);
    if (restraints.ruleset < 0) {
        fail_step(&child->failure, "opening the program's files");
        return;
    }
    child->restraints = &restraints;
    filtered_thread_run(&confinement->starter, start_child, child);
    child->restraints = NULL;
    close(restraints.ruleset);
}
