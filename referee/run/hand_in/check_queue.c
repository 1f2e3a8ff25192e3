#include "run/hand_in/check_queue.h"

#include <stdlib.h>
#include <sys/param.h>

#include "os/host.h"

typedef struct {
    CheckQueue *queue;
    int core;
    UploadCheck *check; /* NULL while it is free */
    size_t entry;
    Version *version;
} CheckJob;

struct CheckQueue {
    CheckPlace place;
    Uploads *uploads;
    CheckQueueRules rules;
    LIST_OF(size_t) waiting; /* entries */
    CheckJob *jobs;
    int running;
};

static bool is_waiting(const CheckQueue *queue, const Versions *versions, const Version *version)
{
    bool lacks_result = !version->result.conditions && !queue->rules.only_what_decides;
    return !version->is_put_off && !version->is_being_checked &&
           (lacks_result || versions_await_check(versions, version, queue->place.conditions.text));
}

static Version *next_version(const CheckQueue *queue, size_t entry)
{
    const Versions *versions = &queue->uploads->entries.items[entry].versions;
    for (size_t i = versions->count; i-- > 0;)
        if (is_waiting(queue, versions, versions->items[i]))
            return versions->items[i];
    return NULL;
}

/* The length of the queue, if it is not in it. */
static size_t turn_of(const CheckQueue *queue, size_t entry)
{
    size_t turn = 0;
    while (turn < queue->waiting.count && queue->waiting.items[turn] != entry)
        turn++;
    return turn;
}

static void line_up(CheckQueue *queue, size_t entry)
{
    for (int i = 0; i < queue->rules.jobs; i++)
        if (queue->jobs[i].check && queue->jobs[i].entry == entry)
            return;
    if (turn_of(queue, entry) == queue->waiting.count && next_version(queue, entry))
        LIST_ADD(&queue->waiting, entry);
}

static void on_checked(void *owner, CheckResult *result, const Error *error);

static void start_next(CheckQueue *queue, CheckJob *job)
{
    size_t *waiting = queue->waiting.items;
    job->entry = waiting[0];
    memmove(waiting, waiting + 1, --queue->waiting.count * sizeof *waiting);
    job->version = next_version(queue, job->entry);
    if (!job->version)
        return;
    job->version->is_being_checked = true;
    job->check = upload_check_start(&queue->place, queue->uploads, job->entry, job->version,
                                    job->core, on_checked, job);
    queue->running++;
}

static void fill_jobs(CheckQueue *queue)
{
    for (int i = 0; i < queue->rules.jobs; i++)
        while (!queue->jobs[i].check && queue->waiting.count > 0)
            start_next(queue, &queue->jobs[i]);
    queue->rules.on_moved(queue->rules.owner, queue->running);
}

static void put_off(const CheckJob *job, const Error *error)
{
    const char *cause = error->lacking_tool ?: WAITS_FOR_A_FIX;
    bool is_news = !string_equal(cause, job->version->waits_for);
    string_replace(&job->version->waits_for, cause);
    job->version->is_put_off = true;
    job->queue->rules.on_failure(job->queue->rules.owner, job->entry, job->version, error, is_news);
}

/* A result that cannot be kept is not shown, since a restart could come to another. */
static void take_result(const CheckJob *job, CheckResult *result)
{
    const CheckQueueRules *rules = &job->queue->rules;
    Version checked = *job->version;
    checked.result = *result;
    Error error;
    if (rules->on_result(rules->owner, job->entry, &checked, &error)) {
        check_result_free(&job->version->result);
        job->version->result = *result;
        job->version->is_in_doubt = false;
        string_replace(&job->version->waits_for, NULL);
    } else {
        check_result_free(result);
        put_off(job, &error);
    }
}

static void on_checked(void *owner, CheckResult *result, const Error *error)
{
    CheckJob *job = owner;
    CheckQueue *queue = job->queue;
    if (result)
        take_result(job, result);
    else
        put_off(job, error);
    job->version->is_being_checked = false;
    upload_check_close(job->check);
    job->check = NULL;
    queue->running--;
    line_up(queue, job->entry);
    fill_jobs(queue);
}

CheckQueue *check_queue_open(CheckPlace place, Uploads *uploads, const CheckQueueRules *rules)
{
    const Settings *settings = &place.tournament->settings;
    place.drills = drill_find_starts(settings->game, &settings->options);
    CheckQueue *queue = allocate(1, sizeof *queue);
    *queue = (CheckQueue){place, uploads, *rules,
                          .jobs = allocate((size_t)rules->jobs, sizeof(CheckJob))};
    /* From the last, as the dispatcher lends them. */
    Cores cores = host_cores();
    for (int i = 0; i < rules->jobs; i++)
        queue->jobs[i] =
            (CheckJob){queue, .core = cores.items[(size_t)(rules->jobs - 1 - i) % cores.count]};
    free(cores.items);
    return queue;
}

void check_queue_close(CheckQueue *queue)
{
    for (int i = 0; i < queue->rules.jobs; i++)
        if (queue->jobs[i].check)
            upload_check_close(queue->jobs[i].check);
    free(queue->place.drills.items);
    free(queue->place.intake.items);
    free(queue->waiting.items);
    free(queue->jobs);
    free(queue);
}

void check_queue_add(CheckQueue *queue, size_t entry)
{
    line_up(queue, entry);
    fill_jobs(queue);
}

static int compare_arrivals(const void *left, const void *right, void *queue)
{
    Nanos a = next_version(queue, *(const size_t *)left)->received;
    Nanos b = next_version(queue, *(const size_t *)right)->received;
    return (a > b) - (a < b);
}

void check_queue_add_all(CheckQueue *queue)
{
    const Uploads *uploads = queue->uploads;
    size_t before = queue->waiting.count;
    for (size_t i = 0; i < uploads->links.count; i++) {
        const Link *link = &uploads->links.items[i];
        const Versions *versions = &uploads->entries.items[link->entry].versions;
        for (size_t j = 0; j < versions->count; j++)
            versions->items[j]->is_put_off = false;
        if (link->is_on_roster)
            line_up(queue, link->entry);
    }
    if (queue->waiting.count > before)
        qsort_r(queue->waiting.items + before, queue->waiting.count - before, sizeof(size_t),
                compare_arrivals, queue);
    fill_jobs(queue);
}

/* Each later version of its own takes a turn first, and with it at most all who wait now. */
size_t check_queue_place(const CheckQueue *queue, size_t entry, const Version *version)
{
    const Versions *versions = &queue->uploads->entries.items[entry].versions;
    if (!is_waiting(queue, versions, version))
        return 0;
    size_t turn = turn_of(queue, entry);
    size_t place = turn + 1;
    for (size_t i = versions->count; i-- > 0 && versions->items[i] != version;)
        if (is_waiting(queue, versions, versions->items[i]))
            place += MAX(queue->waiting.count, turn + 1);
    return place;
}
