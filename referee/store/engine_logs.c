#include "store/engine_logs.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/index.h"
#include "base/memory.h"
#include "os/files.h"
#include "tournament/folder_paths.h"

#define DISK_BLOCK (4 * KIB)

/* Logs of faults have a budget of their own, so chatter in clean games cannot crowd them out. */
static const struct {
    const char *directory;
    int64_t budget;
} folder_kinds[] = {{ENGINE_LOGS_FOLDER, 32 * MIB}, {FAULT_LOGS_FOLDER, 96 * MIB}};

typedef struct {
    char *path;
    uint64_t entry; /* a hash of its name; 0 for a log of an earlier run */
    int64_t size;
    time_t written;
} KeptLog;

typedef struct {
    bool is_measured;
    int64_t used;
    Index used_by_entry;    /* in this run, by a hash of the name */
    LIST_OF(KeptLog) files; /* the oldest first; only where the latest are kept */
} LogFolder;

struct EngineLogs {
    char *folder;
    bool keeps_latest;
    LogFolder folders[COUNT_OF(folder_kinds)];
};

EngineLogs *engine_logs_open(const char *folder)
{
    EngineLogs *logs = allocate(1, sizeof *logs);
    logs->folder = string_copy(folder);
    return logs;
}

void engine_logs_close(EngineLogs *logs)
{
    for (LogFolder *kept = logs->folders; kept < logs->folders + COUNT_OF(logs->folders); kept++) {
        index_free(&kept->used_by_entry);
        for (size_t i = 0; i < kept->files.count; i++)
            free(kept->files.items[i].path);
        free(kept->files.items);
    }
    free(logs->folder);
    free(logs);
}

void engine_logs_keep_latest(EngineLogs *logs)
{
    logs->keeps_latest = true;
}

static char *log_path(const char *folder, size_t kept, LogName name)
{
    return string_format("%s/%s/%s-%d-%d.log", folder, folder_kinds[kept].directory,
                         game_id_label(name.id).text, name.attempt, name.seat);
}

static int64_t size_on_disk(int64_t length)
{
    return (length + DISK_BLOCK - 1) / DISK_BLOCK * DISK_BLOCK;
}

static int compare_ages(const void *left, const void *right)
{
    time_t a = ((const KeptLog *)left)->written;
    time_t b = ((const KeptLog *)right)->written;
    return (a > b) - (a < b);
}

/* Takes the path over. */
static void count_log(const EngineLogs *logs, LogFolder *kept, KeptLog log)
{
    kept->used += log.size;
    index_add_to_count(&kept->used_by_entry, log.entry, (int)log.size);
    if (logs->keeps_latest)
        LIST_ADD(&kept->files, log);
    else
        free(log.path);
}

static bool measure(const EngineLogs *logs, LogFolder *kept, const char *name)
{
    Error ignored;
    char *path = path_join(logs->folder, name);
    DIR *directory = directory_make(path, &ignored) ? opendir(path) : NULL;
    for (const struct dirent *file; directory && (file = readdir(directory));) {
        struct stat status;
        if (fstatat(dirfd(directory), file->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            count_log(logs, kept,
                      (KeptLog){path_join(path, file->d_name), 0, size_on_disk(status.st_size),
                                status.st_mtime});
    }
    free(path);
    if (!directory)
        return false;
    closedir(directory);
    LIST_SORT(&kept->files, compare_ages);
    kept->is_measured = true;
    return true;
}

/* Of that entry, or with 0 of any. False when there is none that may go. */
static bool drop_oldest(LogFolder *kept, uint64_t entry)
{
    for (KeptLog *log = kept->files.items; log < kept->files.items + kept->files.count; log++) {
        if (entry && log->entry != entry)
            continue;
        unlink(log->path);
        free(log->path);
        kept->used -= log->size;
        index_add_to_count(&kept->used_by_entry, log->entry, -(int)log->size);
        size_t later = --kept->files.count - (size_t)(log - kept->files.items);
        memmove(log, log + 1, later * sizeof *log);
        return true;
    }
    return false;
}

static bool make_room(LogFolder *kept, const KeptLog *log, int64_t budget, size_t entry_count)
{
    while (index_count_of(&kept->used_by_entry, log->entry) >= (size_t)budget / entry_count)
        if (!drop_oldest(kept, log->entry))
            return false;
    while (kept->used + log->size > budget)
        if (!drop_oldest(kept, 0))
            return false;
    return true;
}

void engine_logs_keep(EngineLogs *logs, LogName name, const char *entry, size_t entry_count,
                      bool faulted, const Text *log)
{
    LogFolder *kept = &logs->folders[faulted];
    KeptLog new = {.entry = hash_string(entry), .size = size_on_disk((int64_t)log->length)};
    if (log->length == 0 ||
        !(kept->is_measured || measure(logs, kept, folder_kinds[faulted].directory)) ||
        !make_room(kept, &new, folder_kinds[faulted].budget, entry_count))
        return;

    Error ignored;
    new.path = log_path(logs->folder, faulted, name);
    if (file_write(new.path, log->data, log->length, &ignored)) {
        count_log(logs, kept, new);
    } else {
        unlink(new.path);
        free(new.path);
    }
}

bool engine_logs_read(const char *folder, LogName name, Text *log)
{
    bool is_found = false;
    for (size_t kept = COUNT_OF(folder_kinds); !is_found && kept-- > 0;) {
        Error ignored;
        char *path = log_path(folder, kept, name);
        is_found = file_read(path, MIB, log, &ignored);
        free(path);
    }
    return is_found;
}
