/* Takes one upload in, builds it and checks it, as `referee check` would. */
#pragma once

#include "analysis/drills.h"
#include "run/built_entries.h"
#include "submission/bundle.h"
#include "uploads/uploads.h"

typedef struct UploadCheck UploadCheck;

/* What all checks share. It must outlast them. */
typedef struct {
    uv_loop_t *loop;
    const char *store;
    const Tournament *tournament; /* for its settings and the course's files */
    BuiltEntries *built_entries;
    DrillStarts drills;
    Digest conditions;
    /* One is taken in at a time: an archive is unpacked in memory, two uploads may become the same
     * copy, and the other threads must be free to sync new ones. */
    LIST_OF(UploadCheck *) intake;
} CheckPlace;

/* All that a check's result depends on, and that may change within one tournament. */
Digest check_conditions(const Tournament *tournament);

/* The owner takes the result over. When the host or the rules failed, it is NULL. Never called from
 * within upload_check_start. */
typedef void (*UploadCheckHandler)(void *owner, CheckResult *result, const Error *error);

/* The version gets its fingerprint and any refusal on the way, and must last until the close. */
UploadCheck *upload_check_start(CheckPlace *place, const Uploads *uploads, size_t entry,
                                Version *version, int core, UploadCheckHandler on_done,
                                void *owner);
/* From the handler; or before it, if all others and the built entries are closed too. The loop must
 * run on.
 */
void upload_check_close(UploadCheck *check);
