/* Lets a program's processes meet at a socket in its scratch folder, as Python's fork server does.
 * Landlock does not guard a socket's address, and the program could change one after we had read
 * it. So we bind or connect a socket of our own, and put it in the place of the caller's. */
#pragma once

#include "warden/caller.h"

/* Each answers the call of that name. */
int own_sockets_bind(const Caller *caller, const Job *job);
int own_sockets_connect(const Caller *caller, const Job *job);
