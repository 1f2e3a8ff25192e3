/* The uploads that wait to be checked. Entries take turns, with one version each, the latest first.
 * So nobody waits for more than one check of each other entry, however much those hand in. */
#pragma once

#include "run/hand_in/upload_check.h"

typedef struct CheckQueue CheckQueue;

typedef struct {
    int jobs;
    bool only_what_decides; /* which version plays */
    /* The version has a new result. The handler fails if it cannot keep that. */
    bool (*on_result)(void *owner, size_t entry, const Version *version, Error *error);
    /* The version is put off. `is_news` unless it was waiting for the same before. */
    void (*on_failure)(void *owner, size_t entry, const Version *version, const Error *error,
                       bool is_news);
    /* A check has begun or ended. */
    void (*on_moved)(void *owner, int running);
    void *owner;
} CheckQueueRules;

/* It finds the place's drills, and may wait for a rules file to do so. */
CheckQueue *check_queue_open(CheckPlace place, Uploads *uploads, const CheckQueueRules *rules);
/* Close the built entries too, before the loop runs on. */
void check_queue_close(CheckQueue *queue);

/* After an entry has got a new version. */
void check_queue_add(CheckQueue *queue, size_t entry);
/* At first, and to try those again that were put off. The earliest to arrive comes first. */
void check_queue_add_all(CheckQueue *queue);

/* From 1, for a version that waits for its turn; otherwise 0. */
size_t check_queue_place(const CheckQueue *queue, size_t entry, const Version *version);
