/* `referee grade`: a run of what the rubric asks for. publish.c makes grades of it. */
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/grade/rubric_file.h"
#include "cli/run/run.h"
#include "grading/gradebook.h"

static GradingOptions needs_of(const RubricFile *file, const GradeArguments *arguments)
{
    const Rubric *rubric = &file->rubric;
    const Part *lookahead = rubric_find(rubric, PART_LOOKAHEAD) ?: &(Part){0};
    GradingOptions grading = {
        .rubric_path = arguments->rubric,
        .rubric = &file->bytes,
        .rounds = rubric->games / 2,
        .plies = lookahead->plies,
        .positions = lookahead->positions,
        .column = arguments->column,
        .find_heading = gradebook_find_heading,
    };
    for (size_t i = 0; i < rubric->parts.count; i++) {
        const Part *part = &rubric->parts.items[i];
        if (part->entry && !grading_names_opponent(&grading, part->entry))
            LIST_ADD(&grading.opponents, (RubricOpponent){part->entry, part->line});
    }
    return grading;
}

/* An opponent that earns no points would only cost time. */
static bool check_against(RunOptions *options, Error *error)
{
    size_t kept = 0;
    for (size_t i = 0; i < options->named.count; i++) {
        NamedEntry named = options->named.items[i];
        if (named.as != NAMED_OPPONENT)
            options->named.items[kept++] = named;
        else if (!grading_names_opponent(options->grading, named.argument))
            return fail_usage(error,
                              "the rubric names the opponents. In place of --against, add this to "
                              "its parts: - {part: opponent, entry: \"%.200s\", target: 50%%, "
                              "points: 20}",
                              named.argument);
    }
    options->named.count = kept;
    return true;
}

Status command_grade(int argc, char **argv)
{
    GradeArguments arguments = grade_arguments_parse(argc, argv);
    RunOptions *options = &arguments.run;
    RubricFile file;
    Error error;
    bool is_read = rubric_file_open(&file, arguments.rubric, options->out, options->game, &error);
    GradingOptions grading = needs_of(&file, &arguments);
    options->grading = &grading;
    Status status;
    if (is_read && check_against(options, &error)) {
        status = run_tournament(*options);
    } else {
        status = console_fail(&error);
        run_options_free(options);
    }
    free(grading.opponents.items);
    rubric_file_close(&file);
    return status;
}
