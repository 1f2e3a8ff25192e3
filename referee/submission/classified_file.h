/* What each file of a submission is. */
#pragma once

#include "submission/bundle.h"

typedef enum {
    PART_OTHER,
    PART_SOURCE,
    PART_SCRIPT, /* for a shell, or for whatever its `#!` line names */
    PART_MAKEFILE,
    PART_NATIVE, /* an executable for this machine */
    PART_JAR,    /* with a Main-Class */
    PART_CLASS,  /* with a main method */
    PART_FOR_WINDOWS,
    PART_FOR_MACOS,
    PART_FOR_OTHER_PROCESSOR,
} PartKind;

typedef struct {
    const File *file;
    PartKind kind;
    const char *language; /* as in Program */
} Part;

typedef LIST_OF(Part) Parts;

Part part_of(const File *file);

static inline const char *part_text(const Part *part)
{
    return text_string(&part->file->bytes);
}

static inline bool part_is_foreign(const Part *part)
{
    return part->kind >= PART_FOR_WINDOWS;
}

/* "game/Main", from a class file with a main method; otherwise NULL. */
char *class_file_main_name(const Text *bytes);
