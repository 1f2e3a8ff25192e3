#pragma once

#include "tournament/ledger.h"
#include "tournament/stages.h"

/* The ledger's stages, for this tournament's entries. Call stages_free whether it fails or not. */
bool stages_read(const Tournament *tournament, const Ledger *ledger, Stages *stages, Error *error);
