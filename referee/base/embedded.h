/* Files built into the program: referee/site/web, engines/starters and engines/samples. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* as in the source tree: "referee/site/web/index.html" */
    const char *data; /* followed by a NUL */
    size_t size;
} EmbeddedFile;

/* Ends with an entry whose path is NULL. */
extern const EmbeddedFile embedded_files[];

const EmbeddedFile *embedded_find(const char *path);
