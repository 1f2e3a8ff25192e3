#include "player/program.h"

#include <stdlib.h>

static Strings copy_all(const Strings *strings)
{
    Strings copy = {0};
    for (size_t i = 0; i < strings->count; i++)
        strings_add(&copy, strings->items[i]);
    return copy;
}

Program program_copy(const Program *program)
{
    return (Program){
        .argv = copy_all(&program->argv),
        .environment = copy_all(&program->environment),
        .directory = string_copy(program->directory),
        .readable = copy_all(&program->readable),
        .handed_in = copy_all(&program->handed_in),
        .language = program->language,
        .file = string_copy(program->file),
        .only_defines = program->only_defines,
        .needs_no_runtime = program->needs_no_runtime,
        .heap = program->heap,
        .broken = fault_copy(&program->broken),
    };
}

void program_free(Program *program)
{
    strings_free(&program->argv);
    strings_free(&program->environment);
    free(program->directory);
    free(program->file);
    strings_free(&program->readable);
    strings_free(&program->handed_in);
    fault_free(&program->broken);
    *program = (Program){0};
}
