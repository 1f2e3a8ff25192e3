/* All that a warden makes ready once, for every confined launch. */
#pragma once

#include "warden/child.h"
#include "warden/file_rules.h"
#include "warden/filtered_thread.h"
#include "warden/job.h"

typedef struct {
    Mechanisms mechanisms;
    FileRules files; /* empty with no Landlock */
    FilteredThread starter;
    uid_t user;
    bool has_tried_shm, can_mount_shm;
} Confinement;

/* NULL on failure. */
Confinement *confinement_open(const Mechanisms *mechanisms, ProcessExit *failure);
void confinement_close(Confinement *confinement);
/* Like child_start. */
void confinement_start(Confinement *confinement, Child *child, Job *job);
