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
} Holding;

typedef LIST_OF(Holding) Holdings;

typedef struct {
    int64_t memory, disk, files;
} HeldTotals;

/* False if the process hides its descriptors. */
bool holdings_add_open(Holdings *holdings, const Job *job, pid_t pid);
void holdings_add_mapped(Holdings *holdings, const Job *job, pid_t pid);
/* Counts each thing once, however many hold it. */
HeldTotals holdings_total(Holdings *holdings);
