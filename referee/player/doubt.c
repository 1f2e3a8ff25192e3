#include "player/doubt.h"

#include <assert.h>
#include <signal.h>
#include <string.h>
#include <sys/param.h>

#include "os/host.h"

#define PROGRAM_CODE (64 * MIB) /* with its libraries and its stack */

enum {
    MOST_TRIES = 3,
    FAILURES_THAT_CONVICT = 2, /* once could be a shortage that passed before we looked */
    TASKS_BESIDE = 32,         /* wardens, and an opponent */
};

/* What the C library and each language say when they are refused. */
static const struct {
    const char *words;
    Resource resource;
} signs[] = {
    {"No space left", RESOURCE_DISK},
    {"quota exceeded", RESOURCE_DISK},
    {"File too large", RESOURCE_DISK},
    {"File size limit", RESOURCE_DISK},
    {"disk is full", RESOURCE_DISK},
    {"Input/output error", RESOURCE_DISK},
    {"Text file busy", RESOURCE_DISK},
    {"Resource temporarily unavailable", RESOURCE_TASKS},
    {"EAGAIN", RESOURCE_TASKS},
    {"Cannot fork", RESOURCE_TASKS},
    {"can't start new thread", RESOURCE_TASKS},
    {"native thread", RESOURCE_TASKS},
    {"OS thread", RESOURCE_TASKS},
    {"thread_create", RESOURCE_TASKS},
    {"not allocate", RESOURCE_MEMORY},
    {"not reserve", RESOURCE_MEMORY},
    {"failed to reserve", RESOURCE_MEMORY},
    {"failed to allocate", RESOURCE_MEMORY},
    {"failed to map", RESOURCE_MEMORY},
    {"allocation failed", RESOURCE_MEMORY},
    {"memory allocation of", RESOURCE_MEMORY},
    {"memory exhausted", RESOURCE_MEMORY},
    {"insufficient memory", RESOURCE_MEMORY},
    {"out of memory", RESOURCE_MEMORY},
    {"MemoryError", RESOURCE_MEMORY},
    {"bad_alloc", RESOURCE_MEMORY},
    {"ENOMEM", RESOURCE_MEMORY},
    {"Fatal process OOM", RESOURCE_MEMORY},
    {"Killed", RESOURCE_MEMORY},
    {"Killed", RESOURCE_CPU_TIME},
    {"CPU time limit", RESOURCE_CPU_TIME},
    {"Too many open files", RESOURCE_OPEN_FILES},
};

static void suspect(Doubt *doubt, Resource resource)
{
    doubt->host = MAX(doubt->host, HOST_SUSPECTED);
    doubt->asked.amounts[resource] = doubt->allowed.amounts[resource];
    /* A thread needs room for its stack. */
    if (resource == RESOURCE_MEMORY || resource == RESOURCE_TASKS)
        doubt->asked.amounts[RESOURCE_ADDRESS_SPACE] =
            doubt->allowed.amounts[RESOURCE_ADDRESS_SPACE];
}

/* Returns the first resource that it suspects, or RESOURCE_COUNT. */
static Resource suspect_by_words(Doubt *doubt, const char *output)
{
    Resource first = RESOURCE_COUNT;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (strcasestr(output, signs[i].words)) {
            suspect(doubt, signs[i].resource);
            first = MIN(first, signs[i].resource);
        }
    }
    return first;
}

bool output_suggests_shortage(const char *output)
{
    return suspect_by_words(&(Doubt){0}, output) != RESOURCE_COUNT;
}

/* No mistake in a program brings these signals. */
static void suspect_by_exit(Doubt *doubt, const ProcessExit *process_exit)
{
    if (process_died_of(process_exit, SIGKILL) || process_died_of(process_exit, SIGTERM))
        suspect(doubt, RESOURCE_MEMORY);
    if (process_died_of(process_exit, SIGKILL) || process_died_of(process_exit, SIGXCPU))
        suspect(doubt, RESOURCE_CPU_TIME);
    if (process_died_of(process_exit, SIGXFSZ))
        suspect(doubt, RESOURCE_DISK);
    if (process_exit->has_overflowed_stack)
        doubt->asked.amounts[RESOURCE_STACK] = doubt->allowed.amounts[RESOURCE_STACK];
}

/* What a program can be refused without a word: a little more than it was seen to take. It has
 * started no more tasks than the whole machine has. */
static Demand silent_demand(const Incident *incident)
{
    enum { A_FEW_FILES = 64 };
    const Demand *allowed = &incident->allowed;
    int64_t tasks = TASKS_BESIDE + host_tasks_started_since(incident->first_process);
    return (Demand){
        .amounts = {[RESOURCE_DISK] = incident->process_exit->disk_used + MIB,
                    [RESOURCE_TASKS] = MIN(tasks, allowed->amounts[RESOURCE_TASKS]),
                    [RESOURCE_ADDRESS_SPACE] =
                        allowed->amounts[RESOURCE_ADDRESS_SPACE] - RUNTIME_RESERVES + PROGRAM_CODE,
                    [RESOURCE_OPEN_FILES] = A_FEW_FILES},
        .folder = allowed->folder,
        .core = allowed->core};
}

Doubt doubt_for_lost_files(void)
{
    Doubt doubt = {.host = HOST_CERTAIN, .lacks_files = true};
    error_set(
        &doubt.trouble, STATUS_HOST,
        "a program's files were removed while it was in use. Leave builds/ alone during a run");
    return doubt;
}

Doubt doubt_about(const Incident *incident)
{
    if (!program_is_whole(incident->program))
        return doubt_for_lost_files();
    if (incident->is_measured)
        return (Doubt){.host = HOST_BLAMELESS};

    Doubt doubt = {.host = incident->trouble ? HOST_CERTAIN : HOST_POSSIBLE,
                   .allowed = incident->allowed,
                   .asked = silent_demand(incident)};
    Resource named =
        suspect_by_words(&doubt, incident->trouble ? incident->trouble : incident->output);
    suspect_by_exit(&doubt, incident->process_exit);
    if (incident->is_estimated)
        suspect(&doubt, RESOURCE_CORE);

    if (incident->trouble)
        error_set(&doubt.trouble, STATUS_HOST, "%s", incident->trouble);
    else if (named != RESOURCE_COUNT)
        error_set(&doubt.trouble, STATUS_HOST, "a program says that it ran out of %s",
                  resource_name(named));
    else if (incident->is_estimated)
        error_set(&doubt.trouble, STATUS_HOST, "an engine was slow, and we could not measure why");
    else
        error_set(&doubt.trouble, STATUS_HOST,
                  "a program failed, perhaps for a limit of this machine");
    return doubt;
}

void doubt_merge(Doubt *doubt, const Doubt *other)
{
    Doubt lesser = other->host > doubt->host ? *doubt : *other;
    if (other->host > doubt->host)
        *doubt = *other;
    doubt->lacks_files |= lesser.lacks_files;
    for (Resource each = 0; each < RESOURCE_COUNT; each++)
        doubt->asked.amounts[each] = MAX(doubt->asked.amounts[each], lesser.asked.amounts[each]);
}

/* Whether those beside it could have left it short, each within its own allowance. */
static bool may_be_crowded(const Doubt *doubt, int at_once)
{
    const int64_t *allowed = doubt->allowed.amounts;
    Demand shared = {
        .amounts =
            {[RESOURCE_DISK] = allowed[RESOURCE_DISK], [RESOURCE_TASKS] = allowed[RESOURCE_TASKS]},
        .folder = doubt->allowed.folder};
    return shortage_is_possible(&shared, at_once);
}

bool doubt_is_reasonable(const Doubt *doubt, int at_once, bool has_failed_alone)
{
    if (doubt->host == HOST_BLAMELESS || doubt->host == HOST_CERTAIN)
        return doubt->host == HOST_CERTAIN;
    if (doubt->host == HOST_SUSPECTED)
        return !has_failed_alone || shortage_is_possible(&doubt->asked, at_once);
    return !has_failed_alone &&
           (may_be_crowded(doubt, at_once) || shortage_is_possible(&doubt->asked, 1));
}

Settlement doubt_settle(Doubt *doubt, Tries *tries)
{
    assert(doubt->host != HOST_BLAMELESS && tries->made < MOST_TRIES);
    if (++tries->made == 1)
        return NEEDS_ANOTHER_TRY;
    Error lack;
    if (shortage_is_found(&doubt->asked, &lack)) {
        Error failure = doubt->trouble;
        error_set(&doubt->trouble, STATUS_HOST, "%s; %s", failure.message, lack.message);
    } else if (doubt->host != HOST_CERTAIN && ++tries->on_healthy_host == FAILURES_THAT_CONVICT) {
        return PROGRAM_HAS_FAILED;
    }
    return tries->made < MOST_TRIES ? NEEDS_ANOTHER_TRY : HOST_HAS_FAILED;
}
