/* Who a confined program runs as. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Under root, a user id that no other program has. Otherwise 0: the program stays who we are. */
uid_t account_choose(void);

/* Makes the calling thread set aside, or take up again, all powers but those that it needs to look
 * into a program's processes. */
bool account_set_powers_aside(bool is_aside);

/* For a child before exec: takes the id, unless it is 0, and gives up root's powers. The power to
 * pass file permissions stays, since an interpreter may live under /root; Landlock decides what is
 * open. False, with errno set. */
bool account_assume(uid_t user);
