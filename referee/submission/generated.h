/* Folders that package managers and builds fill, such as node_modules. A submission that is within
 * the limits keeps them, since its program may need them. One that is not loses them first. */
#pragma once

#include "submission/bundle.h"

/* For files that are listed and not yet admitted: adds to `bundle->dropped` the folders that have
 * to go, the largest first. */
void bundle_drop_generated(Bundle *bundle, const Files *listed);
bool bundle_has_dropped(const Bundle *bundle, const char *path);

/* The length of the path up to the end of the first folder in it that can only hold packages, or 0.
 * A listing need not go on once such a folder has more files than a submission may. */
size_t package_folder_length(const char *path);
/* Stands in a listing for all that is in such a folder, and is never admitted. */
File file_for_overfull_folder(const char *path, size_t folder_length);
