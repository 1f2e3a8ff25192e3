#include "os/proc_file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ProcPath proc_path(pid_t pid, const char *name)
{
    ProcPath path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", pid, name);
    return path;
}

ProcPath proc_descriptor_path(int descriptor)
{
    ProcPath path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

bool proc_read(const char *path, Text *contents)
{
    text_truncate(contents, 0);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    char chunk[4096];
    ssize_t count = 0;
    while ((count = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk))) > 0)
        text_add_bytes(contents, chunk, (size_t)count);
    close(descriptor);
    return count == 0;
}

int64_t proc_field(const Text *contents, const char *label)
{
    const char *found = strstr(text_string(contents), label);
    return found ? strtoll(found + strlen(label), NULL, 10) : 0;
}

int proc_next_number(DIR *folder)
{
    for (const struct dirent *item = readdir(folder); item; item = readdir(folder))
        if (isdigit((unsigned char)item->d_name[0]))
            return (int)strtol(item->d_name, NULL, 10);
    return -1;
}

bool proc_write(const char *path, const char *line)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool written = write(descriptor, line, strlen(line)) >= 0;
    close(descriptor);
    return written;
}
