/* Visits all that is in a folder, by descriptors and without following a link. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* As deep as a build's folder can be, and more. */
enum { WHOLE_TREE = 128 };

/* `name` is in `folder`. False, with errno set, ends the walk. */
typedef bool (*TreeVisitor)(int folder, const char *name, const struct stat *status, void *context);

/* A folder's contents come before it, down to `depth` levels. The top is not visited. Nothing else
 * may be changing the tree. False, with errno set. */
bool tree_walk(int parent, const char *top, int depth, TreeVisitor visit, void *context);
