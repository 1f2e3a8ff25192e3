/* The files that `referee starter` prints. Their sources are in engines/starters. */
#pragma once

#include "rules/game.h"

typedef struct {
    const char *name;      /* "python" */
    const char *file_name; /* a good name to save it under */
    bool is_engine;        /* the tester and the rubric are not */
    /* Under engines/starters. For a rules file, `source` is in the second. */
    const char *folder, *rules_file_folder;
    const char *source; /* NULL for the rubric */
} StarterKind;

/* Ends with a NULL name. */
extern const StarterKind starter_kinds[];

const StarterKind *starter_kind_find(const char *name);

/* The whole file, for the caller to free. NULL for an unknown kind, or one that lacks the game. */
char *starter_text(const Game *game, const char *kind);
