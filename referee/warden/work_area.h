/* A folder that a confined program may write in: its scratch folder, or a build's own. */
#pragma once

#include <stdbool.h>

typedef struct {
    char *path; /* with no links; NULL when there is none */
    int descriptor;
} WorkArea;

/* These two are false, with errno set, on failure. */
bool work_area_open(WorkArea *area, const char *path);
bool work_area_make(WorkArea *area);
void work_area_close(WorkArea *area);
/* Closes it too. */
void work_area_remove(WorkArea *area);

/* False when there is none, or when something that tidies /tmp has removed it. */
bool work_area_exists(const WorkArea *area);
/* Whether `path` lies beneath it. The folder itself does not. */
bool work_area_holds(const WorkArea *area, const char *path);
bool work_area_disk_is_full(const WorkArea *area);
