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
    bool is_measured;
    int64_t used;
    Index used_by_entry; /* in this run, by a hash of the name */
} LogFolder;

struct EngineLogs {
    char *folder;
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
    for (size_t i = 0; i < COUNT_OF(logs->folders); i++)
        index_free(&logs->folders[i].used_by_entry);
    free(logs->folder);
    free(logs);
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

static bool measure(LogFolder *kept, const char *folder, const char *name)
{
    Error ignored;
    char *path = path_join(folder, name);
    DIR *directory = directory_make(path, &ignored) ? opendir(path) : NULL;
    free(path);
    if (!directory)
        return false;
    for (const struct dirent *file; (file = readdir(directory));) {
        struct stat status;
        if (fstatat(dirfd(directory), file->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            kept->used += size_on_disk(status.st_size);
    }
    closedir(directory);
    kept->is_measured = true;
    return true;
}

void engine_logs_keep(EngineLogs *logs, LogName name, const char *entry, size_t entry_count,
                      bool faulted, const Text *log)
{
    LogFolder *kept = &logs->folders[faulted];
    if (log->length == 0 ||
        !(kept->is_measured || measure(kept, logs->folder, folder_kinds[faulted].directory)))
        return;
    uint64_t key = hash_string(entry);
    size_t entry_used = 0;
    index_find(&kept->used_by_entry, key, &entry_used);
    int64_t budget = folder_kinds[faulted].budget;
    int64_t size = size_on_disk((int64_t)log->length);
    if (kept->used + size > budget || entry_used >= (size_t)budget / entry_count)
        return;

    Error ignored;
    char *path = log_path(logs->folder, faulted, name);
    if (file_write(path, log->data, log->length, &ignored)) {
        kept->used += size;
        index_set(&kept->used_by_entry, key, entry_used + (size_t)size);
    } else {
        unlink(path);
    }
    free(path);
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
