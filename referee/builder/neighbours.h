/* A student may start a program from its own folder or from the project's, and we cannot tell
 * which. So the folder that it runs in gets links to what the other has. */
#pragma once

#include "builder/recipe.h"

/* After the build, so that no compiler sees the links. What is there already stays. `links` gets
 * the new ones. */
void link_neighbours(const Recipe *recipe, const char *work, Strings *links);
/* Before another candidate is built. */
void unlink_neighbours(Strings *links);
