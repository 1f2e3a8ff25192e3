/* What engines wrote beside their replies, kept under logs/ within a budget. */
#pragma once

#include "tournament/identity.h"

typedef struct EngineLogs EngineLogs;

typedef struct {
    GameId id;
    int attempt;
    int seat;
} LogName;

EngineLogs *engine_logs_open(const char *folder);
void engine_logs_close(EngineLogs *logs);

/* Before the first log. The oldest then make room for new ones, which are otherwise dropped. */
void engine_logs_keep_latest(EngineLogs *logs);

/* A log that cannot be kept is dropped: no result depends on one. No entry gets more than its
 * share of the budget among `entry_count`. */
void engine_logs_keep(EngineLogs *logs, LogName name, const char *entry, size_t entry_count,
                      bool faulted, const Text *log);

/* False when none was kept. */
bool engine_logs_read(const char *folder, LogName name, Text *log);
