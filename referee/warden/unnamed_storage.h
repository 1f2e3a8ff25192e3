/* Storage that processes hold with no name in any folder: deleted files, memory files, shared
 * mappings and pipes. Neither a look at the scratch folder nor their resident size shows it. */
#pragma once

#include "base/memory.h"
#include "warden/job.h"

typedef struct {
    dev_t device;
    ino_t inode;
    int64_t bytes;
    bool is_on_disk;
    bool is_estimate;
} UnnamedFile;

typedef LIST_OF(UnnamedFile) UnnamedStorage;

typedef struct {
    int64_t memory, disk, files;
} UnnamedTotals;

/* False if the process hides its descriptors. */
bool unnamed_storage_add_open(UnnamedStorage *storage, const Job *job, pid_t pid);
void unnamed_storage_add_mapped(UnnamedStorage *storage, const Job *job, pid_t pid);
/* Counts each thing once, however many hold it. */
UnnamedTotals unnamed_storage_total(UnnamedStorage *storage);
