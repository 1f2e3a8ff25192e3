/* All that one entry's students have handed in, and the rules for which of it plays. */
#pragma once

#include "base/units.h"
#include "uploads/check_result.h"

#define MAX_UPLOAD_BYTES (16 * MIB)
#define RATE_PERIOD (5 * MINUTE)
/* Past the most for a period. A longer wait could lock a student out until the deadline. */
#define SLOW_RATE_GAP (30 * SECOND)
enum { MOST_UPLOADS_IN_A_PERIOD = 10, MOST_UPLOADS_AT_ONCE = 2 }; /* for each student */
enum { KEPT_VERSIONS = 20 };                                      /* for each entry */

typedef struct {
    int number;     /* from 1 */
    Nanos received; /* the time of day at which its last byte came */
    char *file_name;
    int64_t size;
    size_t sender; /* a place among the links */
    int copy_of;   /* the version that it goes back to, or 0 */

    char *fingerprint; /* NULL until it has been taken in */
    char *refusal;     /* as an entry's */
    CheckResult result;

    /* These are not stored. */
    char *waits_for;  /* as an entry's, while the host cannot check it */
    bool is_in_doubt; /* its result stands, but only until it has been checked again */
    bool is_put_off;  /* until the host is tried again */
    bool is_being_checked;
} Version;

/* The oldest first. A version stays where it is in memory. */
typedef LIST_OF(Version *) Versions;

void version_free(Version *version);
void versions_free(Versions *versions);

/* "checking", "passed" or "failed". */
const char *version_status(const Version *version);

/* NULL if it is not kept. */
Version *versions_find(const Versions *versions, int number);
/* Takes it over. */
void versions_add(Versions *versions, Version *version);
/* Frees it. */
void versions_remove(Versions *versions, Version *version);

/* The latest that passed, or else the latest that has been taken in. NULL if there is none. */
const Version *versions_playing(const Versions *versions);

/* Whether which one plays still depends on checking this one under these conditions. */
bool versions_await_check(const Versions *versions, const Version *version, const char *conditions);

/* The oldest that does not play and is not in the queue, or NULL. Never the latest. */
Version *versions_find_spare(const Versions *versions);

/* How long that sender must wait before the next upload, with `pending` more on their way. */
Nanos versions_wait_for_rate(const Versions *versions, size_t sender, int pending, Nanos now);
