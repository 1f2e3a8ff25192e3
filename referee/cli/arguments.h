/* Reading a command's arguments with argp, and the options that several commands share. */
#pragma once

#include <argp.h>

#include "base/memory.h"
#include "match/settings.h"

/* On bad usage it prints the cause and exits with 2. */
void arguments_parse(const struct argp *argp, int argc, char **argv, void *input);

/* For an argp parser: reports the error as the fault of `option`, such as "--time", and exits. */
void arguments_reject(const struct argp_state *state, const char *option, const Error *error);

/* Child parsers, whose input is a GivenSettings: the limits with --set, and the other settings. */
extern const struct argp limits_argp, tournament_settings_argp;

/* For the commands whose first argument is a tournament's folder: exits when it is NULL. */
void arguments_need_folder(const struct argp_state *state, const char *folder);
