/* One program under the warden, from its start to its end. */
#pragma once

#include "warden/limits.h"
#include "warden/work_area.h"

#include <sys/types.h>

typedef struct {
    pid_t group; /* also its first process; 0 when nothing is running */
    bool confined;
    int landlock_version;
    uid_t user; /* that it runs as, if it is confined */
    gid_t user_group;
    uid_t file_owner; /* with no Landlock, the user that it runs as: see ownership.h. Else 0 */
    Limits limits;
    WorkArea scratch; /* emptied and kept from one job to the next */
    WorkArea build;
    /* It asked for so much at once that the answer was no. That explains a crash. */
    bool was_refused_memory, was_refused_disk;
} Job;

static inline bool job_may_write(const Job *job, const char *path)
{
    return work_area_holds(&job->scratch, path) || work_area_holds(&job->build, path);
}
