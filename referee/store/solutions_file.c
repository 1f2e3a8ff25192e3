#include "store/solutions_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "tournament/folder_paths.h"

enum { CHUNK_BYTES = 64 * 1024 };

SolutionsFile solutions_file_open(const char *folder)
{
    return (SolutionsFile){.path = path_join(folder, SOLUTIONS_FILE)};
}

void solutions_file_close(SolutionsFile *file)
{
    solutions_free(&file->solutions);
    line_splitter_free(&file->lines);
    text_free(&file->unsaved);
    free(file->path);
    *file = (SolutionsFile){0};
}

static void take_line(void *solutions, const char *line, size_t length, bool is_too_long)
{
    (void)is_too_long;
    solutions_add_line(solutions, line, length);
}

static void read_on(SolutionsFile *file, int descriptor, const struct stat *status)
{
    if (status->st_ino != file->inode || status->st_size < file->lines.taken) {
        line_splitter_free(&file->lines);
        file->lines = (LineSplitter){0};
        file->inode = status->st_ino;
    }
    char chunk[CHUNK_BYTES];
    for (ssize_t count; (count = pread(descriptor, chunk, sizeof chunk, file->lines.taken)) > 0;)
        line_splitter_feed(&file->lines, chunk, (size_t)count, take_line, &file->solutions);
}

void solutions_file_read(SolutionsFile *file)
{
    int descriptor = open(file->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        read_on(file, descriptor, &status);
    close(descriptor);
}

void solutions_file_add(SolutionsFile *file, PositionKey key, const Solution *solution)
{
    /* The file may end in a torn line, which must not take our first one with it. */
    if (file->unsaved.length == 0)
        text_add_char(&file->unsaved, '\n');
    solution_write_line(key, solution, &file->unsaved);
    solutions_add(&file->solutions, key, solution);
}

void solutions_file_save(SolutionsFile *file)
{
    Text *unsaved = &file->unsaved;
    if (unsaved->length > 0 &&
        !file_append(file->path, unsaved->data, unsaved->length, &file->failure))
        file->has_failed = true;
    text_truncate(unsaved, 0);
}
