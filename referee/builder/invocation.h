/* The command lines that build and run a recipe. */
#pragma once

#include "builder/recipe.h"
#include "player/program.h"
#include "tournament/entry.h"

/* What all the builds of one tournament share. */
typedef struct {
    char *store; /* absolute */
    Toolchain *toolchain;
    int64_t memory;
    bool confined;
    char *course_files; /* these three are as in BuildOptions */
    Strings readable;
    bool starts_each;
} BuildContext;

/* `work` is the absolute path of the folder that the submission is built in. */
bool invoke_engine(const BuildContext *context, const Recipe *recipe, const char *work,
                   Program *program, Error *error);

/* With `main_only`, a compiler leaves out the other sources: one of them may be an old draft. */
bool invoke_step(const BuildContext *context, const Recipe *recipe, const char *work,
                 bool main_only, Program *program, Error *error);

bool invoke_command(const BuildContext *context, const Entry *entry, Program *program,
                    Error *error);
