/* Who a confined program runs as. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { MOST_GROUPS = 16 };

typedef enum {
    PASSES_NEVER,
    PASSES_TO_START, /* for one of our own programs, which may lie in root's home */
    PASSES_ALWAYS,   /* Landlock decides what is open, so an interpreter may lie there too */
} PassesModes;

typedef struct {
    uid_t user; /* also its group; 0 to stay who we are */
    gid_t groups[MOST_GROUPS];
    size_t group_count;
    PassesModes passes_modes; /* whether it keeps root's power to pass file permissions */
} Account;

/* Whether we are root, with the powers and the ids to run programs as other users. */
bool account_can_change(bool has_landlock);
/* A user id that no other program has. */
uid_t account_own_user(void);

/* Makes the calling thread set aside, or take up again, all powers but those that it needs to look
 * into a program's processes. */
bool account_set_powers_aside(bool is_aside);
/* Makes the calling thread use files as that user would, or as root again for 0. No signal of that
 * user's can reach it. */
bool account_use_files_as(uid_t user);

/* For a child before exec: takes the ids and gives up root's powers. False, with errno set. */
bool account_assume(const Account *account);
