/* Reading /proc. */
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include "base/text.h"

typedef struct {
    char text[64];
} ProcPath;

/* "/proc/PID/NAME" */
ProcPath proc_path(pid_t pid, const char *name);
/* A path that leads to whatever one of our own descriptors is open on. */
ProcPath proc_descriptor_path(int descriptor);
/* Replaces `contents`. False, with errno set, when the file cannot be read. */
bool proc_read(const char *path, Text *contents);
/* The number after `label`, as in "\nVmRSS:", or 0 when there is no such line. */
int64_t proc_field(const Text *contents, const char *label);
/* The next name in the folder that is a number, or -1 at its end. */
int proc_next_number(DIR *folder);
/* False, with errno set. It allocates nothing, so a child may call it before exec. */
bool proc_write(const char *path, const char *line);
