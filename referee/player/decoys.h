/* Files for the probe to aim at: a small store beside the real one, and a scratch folder. */
#pragma once

#include "player/program.h"

typedef struct {
    char *store, *scratch;
    Program probe;
} Decoys;

/* The store is made in `parent`, or under $TMPDIR for NULL. Call decoys_remove either way. */
bool decoys_make(Decoys *decoys, const char *parent, bool has_gates, Error *error);
void decoys_remove(Decoys *decoys);
