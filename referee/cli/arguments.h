/* Reading a command's arguments with argp, and the options that several commands share. */
#pragma once

#include <argp.h>

#include "base/memory.h"
#include "match/settings.h"

/* On bad usage it prints the cause and exits with 2. */
void arguments_parse(const struct argp *argp, int argc, char **argv, void *input);

/* For an argp parser: reports the error as the fault of `option`, such as "--time", and exits. */
void arguments_reject(const struct argp_state *state, const char *option, const Error *error);

/* --time, --margin, --startup, --memory, --set and --no-sandbox. All zeros is none of them. */
typedef struct {
    bool has_time, has_margin, has_startup, has_memory, no_sandbox;
    Nanos time, margin, startup;
    int64_t memory;
    const char *assignments[16];
    size_t assignment_count;
} LimitArguments;

/* A child parser, whose input is a LimitArguments. */
extern const struct argp limit_arguments_argp;

/* Changes what was given, and checks the result. */
bool limit_arguments_apply(const LimitArguments *arguments, Settings *settings, Error *error);
