/* Reading a command's arguments with argp, and the options that several commands share. */
#pragma once

#include <argp.h>
#include <stddef.h>

#include "base/memory.h"
#include "match/settings.h"

#define GAME_HELP "GAME is link4, croquet, othello, kalah, or the path of a rules file (.py)."

/* On bad usage it prints the cause and exits with 2. */
void arguments_parse(const struct argp *argp, int argc, char **argv, void *input);

/* For an argp parser: reports the error as the fault of `option`, such as "--time", and exits. */
void arguments_reject(const struct argp_state *state, const char *option, const Error *error);

/* An option that only stores its argument, or sets a flag, needs no code: give it this key, and
 * have the parser leave it to arguments_store. */
#define STORED_IN(Input, member) (STORES(((Input *)NULL)->member) + (int)offsetof(Input, member))
#define STORES(place)                                                                              \
    _Generic(place, const char * : STORES_TEXT, bool : STORES_FLAG, Words : STORES_WORD)
enum { STORES_TEXT = 0x10000, STORES_FLAG = 0x20000, STORES_WORD = 0x30000 };
error_t arguments_store(int key, const char *text, const struct argp_state *state);

/* Child parsers, whose input is a GivenSettings: the limits with --set, and the other settings. */
extern const struct argp limits_argp, tournament_settings_argp;

/* For the commands whose first argument is a tournament's folder: exits when it is NULL. */
void arguments_need_folder(const struct argp_state *state, const char *folder);
