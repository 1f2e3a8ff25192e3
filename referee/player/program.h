/* An entry made ready to run. */
#pragma once

#include "base/memory.h"
#include "match/fault.h"

/* Room for Python with a library such as numpy, and for our search beside it. */
#define RULES_MEMORY GIB

typedef struct {
    Strings argv;        /* argv[0] is an absolute path */
    Strings environment; /* "NAME=value", beside what every engine gets */
    char *directory;     /* where it runs; it may read this */
    Strings readable;    /* other files and folders that it may read and run, beyond the system's */
    Strings handed_in;   /* files and folders in which a student chose the names */
    /* A name from submission/language.c, "command" or "built-in" */
    const char *language;
    char *file;            /* the submission's file that it was made from, or NULL */
    bool only_defines;     /* that file seems to have functions, and no loop that calls them */
    bool needs_no_runtime; /* so it starts sooner, without the rules for packages' files */
    bool runs_rules;       /* it is ours, and searches by a rules file: see player_start */
    int64_t heap;          /* the most that we let its runtime's heap take, or 0 */
    char *build_folder;    /* the folder that we made for it, or NULL */
    int64_t file_count;    /* program_count_files, when it was built */
    /* When `detail` is set, it cannot run, and this is how it forfeits its games. */
    Fault broken;
} Program;

static inline bool program_is_broken(const Program *program)
{
    return program->broken.detail != NULL;
}

/* Those in its folder, and the others that it names. */
int64_t program_count_files(const Program *program);
/* In a build's folder, which may be NULL or gone. */
int64_t count_built_files(const char *path);
/* False once somebody has removed any of them. */
bool program_is_whole(const Program *program);

Program program_copy(const Program *program);
void program_free(Program *program);
