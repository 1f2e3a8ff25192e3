#include "uploads/versions.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

void version_free(Version *version)
{
    if (!version)
        return;
    free(version->file_name);
    free(version->fingerprint);
    free(version->refusal);
    free(version->waits_for);
    check_result_free(&version->result);
    free(version);
}

void versions_free(Versions *versions)
{
    for (size_t i = 0; i < versions->count; i++)
        version_free(versions->items[i]);
    free(versions->items);
    *versions = (Versions){0};
}

const char *version_status(const Version *version)
{
    if (!version->result.conditions)
        return "checking";
    return check_result_has_passed(&version->result) ? "passed" : "failed";
}

Version *versions_find(const Versions *versions, int number)
{
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i]->number == number)
            return versions->items[i];
    return NULL;
}

/* Two uploads may reach the disk in another order than they came in. */
void versions_add(Versions *versions, Version *version)
{
    assert(!versions_find(versions, version->number));
    LIST_ADD(versions, version);
    size_t place = versions->count - 1;
    for (; place > 0 && versions->items[place - 1]->number > version->number; place--)
        versions->items[place] = versions->items[place - 1];
    versions->items[place] = version;
}

void versions_remove(Versions *versions, Version *version)
{
    size_t kept = 0;
    for (size_t i = 0; i < versions->count; i++)
        if (versions->items[i] != version)
            versions->items[kept++] = versions->items[i];
    versions->count = kept;
    version_free(version);
}

const Version *versions_playing(const Versions *versions)
{
    const Version *latest = NULL;
    for (size_t i = versions->count; i-- > 0;) {
        const Version *version = versions->items[i];
        if (check_result_has_passed(&version->result))
            return version;
        latest = !latest && version->fingerprint ? version : latest;
    }
    return latest;
}

bool versions_await_check(const Versions *versions, const Version *version, const char *conditions)
{
    for (size_t i = versions->count; i-- > 0;) {
        const CheckResult *result = &versions->items[i]->result;
        bool is_current =
            string_equal(result->conditions, conditions) && !versions->items[i]->is_in_doubt;
        if (versions->items[i] == version)
            return !is_current;
        if (is_current && check_result_has_passed(result))
            break;
    }
    return false;
}

Version *versions_find_spare(const Versions *versions)
{
    const Version *playing = versions_playing(versions);
    for (size_t i = 0; i + 1 < versions->count; i++) {
        Version *version = versions->items[i];
        if (version != playing && !version->is_being_checked &&
            (version->result.conditions || version->waits_for))
            return version;
    }
    return NULL;
}

Nanos versions_wait_for_rate(const Versions *versions, size_t sender, int pending, Nanos now)
{
    int count = pending;
    Nanos since_last = pending > 0 ? 0 : RATE_PERIOD;
    for (size_t i = 0; i < versions->count; i++) {
        const Version *version = versions->items[i];
        Nanos age = now - version->received; /* negative once the clock has been put back */
        if (version->sender == sender && age >= 0 && age < RATE_PERIOD) {
            count++;
            since_last = MIN(since_last, age);
        }
    }
    return count < MOST_UPLOADS_IN_A_PERIOD ? 0 : MAX(SLOW_RATE_GAP - since_last, 0);
}
