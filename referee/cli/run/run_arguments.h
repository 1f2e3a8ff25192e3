/* The command lines of `run`, `resume` and `serve`. The strings point into argv. */
#pragma once

#include "run/run_options.h"
#include "site/http/server.h"

RunOptions run_options_parse(int argc, char **argv);
RunOptions resume_options_parse(int argc, char **argv);
RunOptions serve_options_parse(int argc, char **argv, ServerOptions *server);
void run_options_free(RunOptions *options);
