/* How one submission is built and run. Its paths are relative, so a stored one can be moved. */
#pragma once

#include "builder/toolchain.h"
#include "match/fault.h"

/* What our own steps make, under names that no student's file has. */
#define PROJECT_PRODUCTS ".referee-build"
#define NATIVE_PRODUCT ".referee-engine"
#define CLASSES_PRODUCT ".referee-classes"
#define BYTECODE_PRODUCT ".referee-main.pyc"

typedef struct {
    const char *language; /* as in Program */
    char *file;           /* as in Program */
    char *folder;         /* within the submission, where it runs: "" or "code/" */
    Runner runner;
    char *main;         /* a path from `folder`, or the name of a Java class */
    char *class_path;   /* for Java */
    char *shell;        /* for a script whose own `#!` line would not start it */
    char *commands;     /* words that its Makefile or scripts may call */
    bool only_defines;  /* as in Program */
    bool is_rehearsed;  /* its script has compiled already, so compilers do nothing now */
    bool is_unbuffered; /* its `#!` line asks Python for that */
    bool is_in_package; /* Python, with relative imports */
    ToolSet needs;      /* to run */
    ToolSet wants;      /* a script names these, but may not use them */
    Fault broken;

    /* The build. These are not stored. */
    Step step;
    ToolSet step_needs;
    Strings sources;      /* from `folder`; the main one is first */
    Strings cxx_sources;  /* those of them that are C++ */
    bool has_second_main; /* the first one, which is the course's, counts */
    Strings header_folders;
    char *source_root; /* for Java: where the folders of its packages start */
} Recipe;

void recipe_free(Recipe *recipe);
/* For each command of its build. */
Nanos recipe_time_limit(const Recipe *recipe, Nanos usual);

typedef enum {
    CAUSE_REFUSED,
    CAUSE_NO_PROGRAM,
    CAUSE_AMBIGUOUS,
    CAUSE_FOREIGN_BINARY,
    CAUSE_UNSUPPORTED_LANGUAGE,
    CAUSE_BUILD_FAILED,
    CAUSE_BUILD_TIMEOUT,
    CAUSE_BUILD_OVER_LIMIT,
    CAUSE_MISSING_DEPENDENCY,
    CAUSE_DENIED_READ,
    CAUSE_COUNT,
} BuildCause;

/* `detail` is in our words only. `evidence` may be NULL; it is cleaned and cut short. */
Fault build_fault(BuildCause cause, const char *detail, const char *evidence);

/* The constant for a stored name, or NULL for one that we do not know. */
const char *build_cause_constant(const char *name);
