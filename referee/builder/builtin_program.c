#include "builder/builtin_program.h"

#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"
#include "tournament/builtin.h"

bool builtin_program(const Settings *settings, const char *builtin, Program *program, Error *error)
{
    *program = (Program){.language = "built-in", .needs_no_runtime = true};
    if (!builtin_check(builtin, error))
        return false;
    char *path = game_engine_path(settings->game->name);
    if (access(path, X_OK) != 0) {
        error_set(error, STATUS_HOST, "cannot run %s: %m. Build it with `make`", path);
        free(path);
        return false;
    }
    /* It reads no file, so it runs in a folder that every engine may read anyway. */
    program->directory = string_copy("/usr");
    strings_add(&program->readable, path);
    strings_add_owned(&program->argv, path);
    program->file_count = program_count_files(program);
    if (string_equal(builtin, "random"))
        strings_add(&program->argv, "--random");
    if (builtin_depth(builtin)) {
        strings_add(&program->argv, "--depth");
        strings_add(&program->argv, builtin_depth(builtin));
    }
    return true;
}
