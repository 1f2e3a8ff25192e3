/* The command lines of `run`, `resume`, `serve` and `grade`. The strings point into argv. */
#pragma once

#include "run/run_options.h"
#include "site/http/server.h"

typedef struct {
    RunOptions run;
    const char *rubric, *column;
} GradeArguments;

RunOptions run_options_parse(int argc, char **argv);
RunOptions resume_options_parse(int argc, char **argv);
RunOptions serve_options_parse(int argc, char **argv, ServerOptions *server);
GradeArguments grade_arguments_parse(int argc, char **argv);
void run_options_free(RunOptions *options);
