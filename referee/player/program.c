#include "player/program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"
#include "os/untrusted_tree.h"
#include "warden/limits.h"

int64_t count_built_files(const char *path)
{
    DiskUse use = {0};
    int folder = path ? open(path, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        untrusted_tree_measure(folder, BUILD_FILES, &use);
        close(folder);
    }
    return use.files;
}

int64_t program_count_files(const Program *program)
{
    int64_t count = count_built_files(program->build_folder);
    for (size_t i = 0; i < program->readable.count; i++)
        count += path_exists(program->readable.items[i]);
    return count + (program->argv.count > 0 && access(program->argv.items[0], X_OK) == 0);
}

bool program_is_whole(const Program *program)
{
    return program->file_count == 0 || program_count_files(program) >= program->file_count;
}

static Strings copy_all(const Strings *strings)
{
    Strings copy = {0};
    strings_add_all(&copy, strings);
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
        .runs_rules = program->runs_rules,
        .heap = program->heap,
        .build_folder = string_copy(program->build_folder),
        .file_count = program->file_count,
        .broken = fault_copy(&program->broken),
    };
}

void program_free(Program *program)
{
    strings_free(&program->argv);
    strings_free(&program->environment);
    free(program->directory);
    free(program->file);
    free(program->build_folder);
    strings_free(&program->readable);
    strings_free(&program->handed_in);
    fault_free(&program->broken);
    *program = (Program){0};
}
