#include "builder/game_programs.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "builder/toolchain.h"
#include "os/files.h"
#include "rules_file/rules_file.h"

static Toolchain *toolchain;

static void open_toolchain(void)
{
    toolchain = toolchain_open();
}

/* It reads no file of its own, so it runs in a folder that every engine may read anyway. */
static Program plain_program(void)
{
    return (Program){.language = "built-in", .directory = string_copy("/usr")};
}

static const Tool *add_rules(const Game *game, Program *program, Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_toolchain);
    const Tool *python = toolchain_find(toolchain, TOOL_PYTHON, error);
    if (!python) {
        error_prefix(error, "the rules of %s are in Python", game->name);
        return NULL;
    }
    strings_add_all(&program->readable, &python->readable);
    Strings *variables = &program->environment;
    strings_add_owned(variables, string_format(RULES_NAME_VARIABLE "=%s", game->name));
    strings_add_owned(variables, string_format(RULES_SOURCE_VARIABLE "=%s", game->source));
    strings_add_owned(variables, string_format(RULES_PYTHON_VARIABLE "=%s", python->path));
    tool_add_environment(TOOL_PYTHON, variables);
    return python;
}

bool rules_server_program(const Game *game, Program *program, Error *error)
{
    *program = plain_program();
    const Tool *python = add_rules(game, program, error);
    if (!python)
        return false;
    strings_add(&program->argv, python->path);
    rules_add_python_words(&program->argv);
    return true;
}

bool engine_program(const Game *game, bool needs_rules, Program *program, Error *error)
{
    *program = plain_program();
    char *path = game_engine_path(game->source ? "rules" : game->name);
    strings_add(&program->readable, path);
    strings_add_owned(&program->argv, path);
    if (access(path, X_OK) != 0)
        return fail_host(error, "cannot run %s: %m. Build it with `make`", path);
    program->needs_no_runtime = !game->source || !needs_rules;
    program->runs_rules = !program->needs_no_runtime;
    if (program->runs_rules && !add_rules(game, program, error))
        return false;
    program->file_count = program_count_files(program);
    return true;
}

bool engine_read_failure(const Game *game, const char *output, Error *error)
{
    char *start = string_format(RULES_ENGINE_COMMAND ": ", game->name);
    const char *found = strstr(output, start);
    if (found) {
        found += strlen(start);
        error_set(error, STATUS_USAGE, "%.*s", (int)strcspn(found, "\n"), found);
    }
    free(start);
    return found != NULL;
}

bool engine_check_fault(const Game *game, const Program *program, const Fault *fault,
                        const char *output, Error *error)
{
    if (!program->runs_rules || !fault->detail)
        return true;
    if (!output || !engine_read_failure(game, output, error))
        error_set(error, STATUS_USAGE,
                  "our engine could not search by the rules. Test them with `referee rules FILE "
                  "--check`. What happened: %s",
                  fault->detail);
    error->is_of_rules = true;
    return false;
}
