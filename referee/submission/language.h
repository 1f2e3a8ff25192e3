/* The languages that are built without a Makefile or a script, each one row of a table. */
#pragma once

#include <stdbool.h>

/* The host's programs; builder/toolchain.c finds them. */
typedef enum {
    TOOL_PYTHON,
    TOOL_SBCL,
    TOOL_NODE,
    TOOL_JAVA,
    TOOL_JAVAC,
    TOOL_CC,
    TOOL_CXX,
    TOOL_MAKE,
    TOOL_CMAKE,
    TOOL_RUSTC,
    TOOL_CARGO,
    TOOL_GO,
    TOOL_COUNT,
} ToolKind;

typedef unsigned ToolSet;
#define TOOL_BIT(kind) (1U << (unsigned)(kind))

typedef enum {
    STEP_NONE,
    STEP_MAKE,
    STEP_CMAKE,
    STEP_CARGO,
    STEP_REHEARSE, /* a script that compiles runs once, with no input, while it may write */
    STEP_COMPILE_C,
    STEP_COMPILE_JAVA,
    STEP_COMPILE_RUST,
    STEP_COMPILE_GO,
    STEP_CHECK_PYTHON,
    STEP_CHECK_LISP,
    STEP_CHECK_JAVASCRIPT,
    STEP_COUNT,
} Step;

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

/* What shows that a source file is a program, and not a library. */
typedef enum {
    ENTRY_POINT_ANY,
    ENTRY_POINT_STATEMENT,
    ENTRY_POINT_FORM,
    ENTRY_POINT_MAIN_FUNCTION,
    ENTRY_POINT_MAIN_METHOD
} EntryPoint;

/* Its lists are words with spaces between them. */
typedef struct {
    const char *name; /* as in Program */
    const char *extensions;
    const char *interpreters, *compilers; /* as a script or a #! line calls them */
    EntryPoint entry_point;
    Step step;
    Runner runner;
    ToolSet to_run, to_build;
    const char *sample; /* in engines/samples; a language that is the host's to supply has one */
    ToolKind tool;      /* with `sample`: the one that the language is known by */
    /* Its files are tried after the others, so that a stored tournament keeps its programs. */
    bool is_tried_last;
} Language;

/* Ends with a NULL name. */
extern const Language all_languages[];

typedef unsigned LanguageSet;
#define LANGUAGE_BIT(language) (1U << (unsigned)((language)-all_languages))

/* For any other name, the row of "unknown". */
const Language *language_named(const char *name);
