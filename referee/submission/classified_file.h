/* What each file of a submission is. */
#pragma once

#include "submission/bundle.h"

typedef enum {
    ROLE_OTHER,
    ROLE_SOURCE,
    ROLE_SCRIPT, /* for a shell, or for whatever its `#!` line names */
    ROLE_MAKEFILE,
    ROLE_CMAKE,
    ROLE_CARGO,
    ROLE_NATIVE, /* an executable for this machine */
    ROLE_JAR,    /* with a Main-Class */
    ROLE_CLASS,  /* with a main method */
    ROLE_FOR_WINDOWS,
    ROLE_FOR_MACOS,
    ROLE_FOR_OTHER_PROCESSOR,
} FileRole;

typedef struct {
    const File *file;
    FileRole role;
    const char *language; /* as in Program */
} ClassifiedFile;

typedef LIST_OF(ClassifiedFile) ClassifiedFiles;

ClassifiedFile classify_file(const File *file);
/* The caller frees the items. */
ClassifiedFiles classify_files(const Files *files);
const ClassifiedFile *classified_files_find(const ClassifiedFiles *all, const char *path);

static inline const char *file_text(const ClassifiedFile *classified)
{
    return text_string(&classified->file->bytes);
}

/* Whether it tells a build system what to make. */
static inline bool file_is_project(const ClassifiedFile *classified)
{
    return classified->role >= ROLE_MAKEFILE && classified->role <= ROLE_CARGO;
}

static inline bool file_is_foreign(const ClassifiedFile *classified)
{
    return classified->role >= ROLE_FOR_WINDOWS;
}

/* "game/Main", from a class file with a main method; otherwise NULL. */
char *class_file_main_name(const Text *bytes);
