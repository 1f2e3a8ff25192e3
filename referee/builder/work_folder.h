/* The folder that a submission is built in, and its files as the builder last saw them. */
#pragma once

#include "builder/invocation.h"
#include "submission/classified_file.h"

typedef struct {
    char *path;
    Files files;
    ClassifiedFiles all;
    ClassifiedFiles made;  /* those of them that a build wrote */
    Strings course_paths;  /* those that are the course's */
    Strings empty_folders; /* to be made with them */
    int64_t file_count;    /* once the program is whole in it, or else 0 */
} WorkFolder;

/* From the stored copies of the entry and of the course's files. */
bool work_folder_load(WorkFolder *work, const BuildContext *context, const Entry *entry,
                      Error *error);
void work_folder_load_sample(WorkFolder *work, const Language *language);
/* Into an empty folder. */
bool work_folder_write(const WorkFolder *work, Error *error);
/* After a step that may have changed anything. */
bool work_folder_read(WorkFolder *work, Error *error);
/* For what a build made. A Makefile may forget its chmod, and a linker's does nothing where the
 * warden cannot be asked. `folder` is "" or ends in a slash. */
void work_folder_make_runnable(const WorkFolder *work, const char *folder, const char *file);

/* Whether the folder, or a file that was last seen or counted in it, is gone. */
bool work_folder_has_lost_files(const WorkFolder *work);

void work_folder_free(WorkFolder *work);
