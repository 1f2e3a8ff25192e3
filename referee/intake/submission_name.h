/* Which course system made a path in a class, and what the path says. */
#pragma once

#include "intake/systems/parsers.h"
#include "tournament/student.h"

typedef struct {
    const char *name; /* as an entry's `course_system` */
    bool (*parse)(const char *name, const char *below, NameParts *parsed);
    void (*read_receipt)(const Text *bytes, NameParts *parsed);
    IdKind account_kind;
    bool account_needs_name;    /* it may be a team's number, or one that no export has */
    bool has_attempts;          /* a download may hold earlier ones too */
    bool marks_reuploads;       /* a file's name that it has seen before gets `-1` */
    bool squashes_names;        /* `uploaderlate`, which is not fit to show */
    bool runs_on_into_login;    /* nothing marks where the assignment's title ends */
    bool names_entry_by_folder; /* and not by the person and the account */
    bool lists_everyone;        /* also those who handed nothing in */
    bool needs_outer_folder;    /* around the feedback that it takes back */
} CourseSystem;

enum { SYSTEM_COUNT = 6 };

/* NULL when there is none of that name. */
const CourseSystem *course_system_named(const char *name);
/* Adds "Moodle, Brightspace, ...". */
void course_systems_list(Text *out);

/* How many of a download's paths each system could have made. Some paths fit two, as when a student
 * on Canvas gave a file a name like Blackboard's, and the rest of the download then decides. */
typedef struct {
    size_t paths[SYSTEM_COUNT];
} SystemCounts;

void system_counts_add(SystemCounts *counts, const char *path);
/* For a download that is known to be that system's. */
SystemCounts system_counts_of(const CourseSystem *system);

typedef struct {
    const CourseSystem *system; /* NULL by hand, or from GitHub Classroom */
    NameParts parts;
} SubmissionName;

/* `path` starts at the top of a class. Any bytes will do. */
SubmissionName submission_name_parse(const char *path, const SystemCounts *counts);
void submission_name_free(SubmissionName *name);

/* Whether some system made this path, for certain. */
bool path_is_from_course_system(const char *path);
/* Whether it may be a receipt, in a class that starts at any depth. */
bool path_may_be_receipt(const char *path);
