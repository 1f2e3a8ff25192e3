/* Each command gets its own name as argv[0], and returns the exit code. */
#pragma once

#include "base/error.h"

Status command_run(int argc, char **argv);
Status command_resume(int argc, char **argv);
Status command_serve(int argc, char **argv);
Status command_link(int argc, char **argv);
Status command_grade(int argc, char **argv);
Status command_standings(int argc, char **argv);
Status command_replay(int argc, char **argv);
Status command_void(int argc, char **argv);
Status command_merge(int argc, char **argv);
Status command_report(int argc, char **argv);
Status command_check(int argc, char **argv);
Status command_starter(int argc, char **argv);
Status command_play(int argc, char **argv);
Status command_rules(int argc, char **argv);
Status command_engine(int argc, char **argv);
Status command_doctor(int argc, char **argv);
