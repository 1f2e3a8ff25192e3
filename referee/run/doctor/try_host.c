#include "run/doctor/try_host.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "builder/build_queue.h"
#include "os/files.h"
#include "player/guards.h"
#include "player/shortage.h"
#include "player/warden_client.h"
#include "run/doctor/try_clock.h"
#include "run/doctor/try_languages.h"

static void try_guards(const GuardedPaths *paths, HostReport *report)
{
    Guards guards;
    Error refusal;
    bool can_run = guards_try(paths, &guards, &refusal);
    for (size_t i = 0; i < guards.all.count; i++) {
        const Guard *guard = &guards.all.items[i];
        host_report_add(report,
                        string_equal(guard->name, "schedstat") ? TOPIC_CLOCK : TOPIC_SANDBOX,
                        guard->name, guard->holds ? HEALTH_OK : HEALTH_LACKING, guard->advice, "%s",
                        guard->purpose);
    }
    if (!can_run)
        host_report_add(report, TOPIC_SANDBOX, "sandbox", HEALTH_FAILED, refusal.message,
                        "cannot keep engines apart");
    /* Without a sandbox, the rest is still worth knowing. A folder in a wrong place is no bar. */
    report->is_confined = !paths->is_unconfined && (can_run || refusal.status == STATUS_USAGE);
    guards_free(&guards);
}

/* Where the results would be, since that disk may be full, or refuse to run programs. */
static char *make_store_at(const char *results, Error *error)
{
    char *inside = path_join(results, ".");
    bool is_under_a_file = access(inside, F_OK) != 0 && errno == ENOTDIR;
    free(inside);
    if (is_under_a_file) {
        error_set(error, STATUS_HOST, "a file is in the way of %s. Give another --out", results);
        return NULL;
    }
    /* With no Landlock, a run changes the folder's mode to let engines in. We change nothing. */
    char *wanted = path_join(results, wardens_rely_on_modes() ? ".." : ".");
    char *nearest = nearest_existing_folder(wanted);
    free(wanted);
    char *store = nearest ? path_join(nearest, ".referee-doctor-XXXXXX") : NULL;
    if (!store || !mkdtemp(store)) {
        error_set(error, STATUS_HOST, "cannot write in %s: %m. Give another --out",
                  nearest ? nearest : results);
        string_replace(&store, NULL);
    }
    free(nearest);
    return store;
}

static char *make_store(const char *results, HostReport *report)
{
    Error error;
    char *store = results ? make_store_at(results, &error) : directory_make_temporary(&error);
    if (!store)
        host_report_add(report, TOPIC_LIMITS, "folder", HEALTH_FAILED, error.message,
                        "cannot be made, so no engine was tried");
    return store;
}

static void try_limits(int64_t memory, const char *store, HostReport *report)
{
    Strings lacks = {0};
    shortages_list(memory, &lacks);
    Demand disk = {.folder = store};
    disk.amounts[RESOURCE_DISK] = demand_of_build(memory, store).amounts[RESOURCE_DISK];
    /* One disk is named once, although a build asks more of it than a game. */
    Demand game_disk = {.amounts[RESOURCE_DISK] =
                            demand_of_game(memory, ANY_CORE).amounts[RESOURCE_DISK]};
    Error lack;
    if (!shortage_is_found(&game_disk, &lack) && shortage_is_found(&disk, &lack))
        strings_add(&lacks, lack.message);
    for (size_t i = 0; i < lacks.count; i++)
        host_report_add(report, TOPIC_LIMITS, "allowance", HEALTH_LACKING, lacks.items[i],
                        "an engine may get less than its due");
    if (lacks.count == 0)
        host_report_add(report, TOPIC_LIMITS, "allowance", HEALTH_OK, NULL,
                        "there is enough disk, memory, CPU and processes");
    strings_free(&lacks);
}

bool try_host(const Settings *settings, const char *results, const Words *classes,
              HostReport *report, Error *error)
{
    *report = (HostReport){0};
    EventLoop loop;
    if (!build_queue_check_threads(error) || !event_loop_open(&loop, error))
        return false;
    event_loop_catch_signals(&loop);
    try_guards(&(GuardedPaths){.results = results,
                               .classes = *classes,
                               .is_unconfined = !settings->sandbox},
               report);
    Settings possible = *settings;
    possible.sandbox = report->is_confined;

    /* Folders that were refused would only fail every trial for the same reason. */
    bool are_folders_fit = host_report_can_run(report);
    char *store = make_store(are_folders_fit ? results : NULL, report);
    try_limits(settings->memory, store, report);
    bool is_tried =
        !store || (try_clock(&loop, &possible, report, error) &&
                   try_languages(&loop, &possible, store, are_folders_fit ? classes : &(Words){0},
                                 report, error));
    event_loop_close(&loop); /* after which no thread writes in the store */
    if (store)
        tree_remove(store);
    free(store);
    return is_tried;
}
