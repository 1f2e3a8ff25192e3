/* Folders on the disk. No link in one is followed. */
#pragma once

#include <sys/stat.h>

#include "submission/bundle.h"

/* Lists what is beneath `root`, sorted and unread, without ignored files, tournament folders, or
 * the folder `skipped`, which may be NULL. It stops once it has more than `most` files. */
bool disk_tree_list(const char *root, const char *skipped, size_t most, Files *files, Error *error);
/* The same, with one file in place of each folder of packages that no submission has room for. */
bool disk_tree_list_handed_in(const char *root, const char *skipped, size_t most, Files *files,
                              Error *error);

File file_from_status(const char *path, const struct stat *status);

typedef enum { READ_DONE, READ_CHANGED, READ_DENIED, READ_HOST_FAILED } ReadResult;

/* Reads a listed file. READ_CHANGED means that it is no longer as listed. */
ReadResult disk_tree_read(const char *root, const File *file, Text *bytes, Error *error);

/* Lists and reads all the regular files of a folder that we wrote. */
bool disk_tree_load(const char *root, Files *files, Error *error);

/* Writes one file, and its folders. Its time is long past, so that what a build makes stands out.
 */
bool disk_tree_write(const char *root, const File *file, mode_t mode, Error *error);
bool disk_tree_is_as_written(const File *listed);
