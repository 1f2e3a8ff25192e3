#include "player/doubt.h"

#include <assert.h>
#include <signal.h>
#include <sys/param.h>

#include "os/host.h"
#include "player/complaints.h"

#define PROGRAM_CODE (64 * MIB) /* with its libraries and its stack */
/* Node, whose heap is not reserved at its start, takes under half of this. */
#define BESIDE_A_HEAP (2 * GIB)

enum {
    MOST_TRIES = 3,
    FAILURES_THAT_CONVICT = 2, /* once could be a shortage that passed before we looked */
    TASKS_BESIDE = 32,         /* wardens, and an opponent */
};

static void ask_for_all(Doubt *doubt, Resource resource)
{
    doubt->asked.amounts[resource] = doubt->allowed.amounts[resource];
}

static void suspect(Doubt *doubt, Resource resource)
{
    doubt->host = MAX(doubt->host, HOST_SUSPECTED);
    ask_for_all(doubt, resource);
    /* A thread needs room for its stack. */
    if (resource == RESOURCE_MEMORY || resource == RESOURCE_TASKS)
        ask_for_all(doubt, RESOURCE_ADDRESS_SPACE);
}

/* Returns the first resource that it suspects, or RESOURCE_COUNT. */
static Resource suspect_by_words(Doubt *doubt, const char *output)
{
    Resource first = RESOURCE_COUNT;
    for (Resource each = 0; each < RESOURCE_COUNT; each++) {
        if (output_complains_of(output, each)) {
            suspect(doubt, each);
            first = MIN(first, each);
        }
    }
    return first;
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
        ask_for_all(doubt, RESOURCE_STACK);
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

Doubt doubt_for_lost_files(bool may_be_its_doing)
{
    Doubt doubt = {.host = may_be_its_doing ? HOST_SUSPECTED : HOST_CERTAIN, .lacks_files = true};
    error_set(
        &doubt.trouble, STATUS_HOST,
        "a program's files were removed while it was in use. Leave builds/ alone during a run");
    return doubt;
}

Doubt doubt_about(const Incident *incident)
{
    if (!program_is_whole(incident->program))
        return doubt_for_lost_files(incident->is_unconfined && !incident->trouble);
    if (incident->is_measured)
        return (Doubt){.host = HOST_BLAMELESS};

    Doubt doubt = {.host = incident->trouble ? HOST_CERTAIN : HOST_POSSIBLE,
                   .allowed = incident->allowed,
                   .asked = silent_demand(incident)};
    /* A full heap is told in the words of a shortage, but only a ulimit can shrink it. */
    const char *said = incident->has_full_heap ? "" : incident->output;
    if (incident->has_full_heap)
        doubt.asked.amounts[RESOURCE_ADDRESS_SPACE] += BESIDE_A_HEAP;
    Resource named = suspect_by_words(&doubt, incident->trouble ? incident->trouble : said);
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
static bool may_be_crowded(const Doubt *doubt, int at_once, Error *lack)
{
    const int64_t *allowed = doubt->allowed.amounts;
    Demand shared = {
        .amounts =
            {[RESOURCE_DISK] = allowed[RESOURCE_DISK], [RESOURCE_TASKS] = allowed[RESOURCE_TASKS]},
        .folder = doubt->allowed.folder};
    return shortage_is_in_figures(&shared, at_once, lack);
}

static bool may_be_silently_short(const Doubt *doubt, int at_once, Error *lack)
{
    return shortage_is_in_figures(&doubt->asked, 1, lack) || may_be_crowded(doubt, at_once, lack);
}

bool doubt_is_reasonable(const Doubt *doubt, int at_once, bool has_failed_alone)
{
    if (doubt->host == HOST_BLAMELESS || doubt->host == HOST_CERTAIN)
        return doubt->host == HOST_CERTAIN;
    if (doubt->host == HOST_SUSPECTED)
        return !has_failed_alone || shortage_is_possible(&doubt->asked, at_once);
    Error ignored;
    return !has_failed_alone && may_be_silently_short(doubt, at_once, &ignored);
}

/* No figure tells of a busy core, so the figures cannot speak against an estimate. */
bool doubt_has_only_signs(const Doubt *doubt, int at_once)
{
    return doubt->host == HOST_SUSPECTED && doubt->asked.amounts[RESOURCE_CORE] == 0 &&
           !doubt->lacks_files && !shortage_is_possible(&doubt->asked, at_once);
}

void doubt_name_limit(Doubt *doubt, int at_once)
{
    Error lack;
    if (doubt->host == HOST_POSSIBLE && may_be_silently_short(doubt, at_once, &lack))
        error_append(&doubt->trouble, "; %s", lack.message);
}

Settlement doubt_settle(Doubt *doubt, Tries *tries)
{
    assert(doubt->host != HOST_BLAMELESS && tries->made < MOST_TRIES);
    if (++tries->made == 1)
        return NEEDS_ANOTHER_TRY;
    if (!shortage_is_found(&doubt->asked, &tries->lack) && doubt->host != HOST_CERTAIN &&
        ++tries->on_healthy_host == FAILURES_THAT_CONVICT)
        return PROGRAM_HAS_FAILED;
    if (*tries->lack.message)
        error_append(&doubt->trouble, "; %s", tries->lack.message);
    return tries->made < MOST_TRIES ? NEEDS_ANOTHER_TRY : HOST_HAS_FAILED;
}
