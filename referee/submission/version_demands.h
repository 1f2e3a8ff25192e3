/* An IDE or a package manager writes its own version into a new project, as the least that can
 * build it. A beginner's program hardly ever needs that, so we let the host's tools try. */
#pragma once

#include "submission/bundle.h"

/* Changes a CMakeLists.txt, a go.mod, a Cargo.toml or a Cargo.lock, and no other file. */
void relax_version_demands(File *file);
