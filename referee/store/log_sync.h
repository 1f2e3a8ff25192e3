/* Gets the log onto the disk within a second of each write, without making the loop wait. */
#pragma once

#include <uv.h>

#include "store/folder.h"

typedef struct LogSync LogSync;

LogSync *log_sync_open(uv_loop_t *loop, const Folder *folder);
/* After each write. False when an earlier one did not reach the disk. */
bool log_sync_request(LogSync *sync, Error *error);
/* Waits for the disk. The loop must run on, to free it. */
bool log_sync_close(LogSync *sync, Error *error);
