#include "builder/builtin_program.h"

#include "builder/game_programs.h"
#include "rules_file/rules_file.h"
#include "tournament/builtin.h"

bool builtin_program(const Settings *settings, const char *builtin, Program *program, Error *error)
{
    *program = (Program){0};
    bool is_random = string_equal(builtin, "random");
    if (!builtin_check(builtin, error) ||
        !engine_program(settings->game, !is_random, program, error)) {
        program_free(program);
        return false;
    }
    if (is_random)
        strings_add(&program->argv, settings->game->source ? FROM_LEGAL_OPTION : "--random");
    if (builtin_depth(builtin)) {
        strings_add(&program->argv, "--depth");
        strings_add(&program->argv, builtin_depth(builtin));
    }
    return true;
}
