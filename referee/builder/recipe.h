/* How one submission is built and run. Its paths are relative, so a stored one can be moved. */
#pragma once

#include "builder/toolchain.h"
#include "match/fault.h"

typedef enum {
    RUN_NATIVE,
    RUN_SCRIPT,
    RUN_PYTHON,
    RUN_LISP,
    RUN_NODE,
    RUN_CLASS,
    RUN_JAR,
    RUNNER_COUNT,
} Runner;

typedef enum {
    STEP_NONE,
    STEP_MAKE,
    STEP_REHEARSE, /* a script that compiles runs once, with no input, while it may write */
    STEP_COMPILE_C,
    STEP_COMPILE_JAVA,
    STEP_CHECK_PYTHON,
    STEP_CHECK_LISP,
    STEP_CHECK_JAVASCRIPT,
} Step;

/* What our own steps make, under names that no student's file has. */
#define NATIVE_PRODUCT ".referee-engine"
#define CLASSES_PRODUCT ".referee-classes"
#define BYTECODE_PRODUCT ".referee-main.pyc"

typedef struct {
    const char *language; /* as in Program */
    char *folder;         /* within the submission, where it runs: "" or "code/" */
    Runner runner;
    char *main;         /* a path from `folder`, or the name of a Java class */
    char *class_path;   /* for Java */
    char *shell;        /* for a script whose own `#!` line would not start it */
    bool is_rehearsed;  /* its script has compiled already, so compilers do nothing now */
    bool is_unbuffered; /* its `#!` line asks Python for that */
    bool is_in_package; /* Python, with relative imports */
    ToolSet needs;      /* to run */
    ToolSet wants;      /* a script names these, but may not use them */
    Fault broken;

    /* The build. These are not stored. */
    Step step;
    ToolSet step_needs;
    Strings sources;     /* from `folder`; the main one is first */
    Strings cxx_sources; /* those of them that are C++ */
    char *spare;         /* an executable that came with them, should they not compile */
} Recipe;

void recipe_free(Recipe *recipe);

typedef enum {
    CAUSE_REFUSED,
    CAUSE_NO_PROGRAM,
    CAUSE_AMBIGUOUS,
    CAUSE_FOREIGN_BINARY,
    CAUSE_UNSUPPORTED_LANGUAGE,
    CAUSE_BUILD_FAILED,
    CAUSE_BUILD_TIMEOUT,
    CAUSE_BUILD_OVER_LIMIT,
    CAUSE_COUNT,
} BuildCause;

/* `detail` is in our words only. `evidence` may be NULL; it is cleaned and cut short. */
Fault build_fault(BuildCause cause, const char *detail, const char *evidence);

/* These give the constant for a stored name, or NULL for one that we do not know. */
const char *build_cause_constant(const char *name);
const char *language_constant(const char *name);
