/* Landlock: the kernel's way for a process to give up all files but those that it names. */
#pragma once

#include <stdbool.h>

/* The versions that brought each guard. */
enum {
    LANDLOCK_WITH_FILES = 1,
    LANDLOCK_WITH_RENAMING = 2,
    LANDLOCK_WITH_TRUNCATION = 3,
    LANDLOCK_WITH_TCP = 4,
    LANDLOCK_WITH_DEVICES = 5,
    LANDLOCK_WITH_SIGNALS = 6,
};

typedef enum { MAY_READ, MAY_WRITE, MAY_LIST } Permission;

typedef struct {
    int descriptor;
    bool is_folder;
    Permission permission; /* to read is also to list and run; to write is also to read */
} Grant;

/* The kernel's, held down to $REFEREE_LANDLOCK_ABI if that is set. 0 means none. */
int landlock_version(void);

/* These fail with errno set. The first gives a descriptor, or -1. */
int landlock_open_ruleset(int version);
bool landlock_grant(int ruleset, int version, Grant grant);
bool landlock_enter(int ruleset);
