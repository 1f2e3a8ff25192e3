/* A small /dev/shm of a program's own. Python's multiprocessing keeps its locks there, and the
 * machine's one is out of reach. It takes a mount namespace, which not every system allows. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SHM_FOLDER "/dev/shm"

/* Tries it in a child. `key` is the system-call filter's. */
bool private_shm_is_possible(uint64_t key);
/* For a child before exec. False, with errno set. */
bool private_shm_mount(uint64_t key);
