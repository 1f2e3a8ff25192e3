/* Tells a file that is still being copied from one that is whole. */
#pragma once

#include "submission/bundle.h"

/* Whether it changed within `quiet`, or lately and its writer still has it open. Never, when
 * `quiet` is 0. The file's path is beneath `root`, or NULL for `root` itself. */
bool file_is_arriving(const char *root, const File *file, Nanos quiet);
