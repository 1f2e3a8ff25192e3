/* What all the checks of one engine measured, in words for its author. */
#pragma once

#include "run/checker.h"

/* All zeros before the first check. */
typedef struct {
    int failed, moves;
    Nanos slowest_move, bank_used;
    int64_t peak_memory, chatter_lines;
} CheckTotals;

/* For one that passed: "12 moves", "35 ms", or "". */
Label trial_remark(const Trial *trial);

void check_totals_add(CheckTotals *totals, const Trial *trial);
/* `figures` gets lines such as "Peak memory: 9.1 MB", and `notes` what may yet go wrong. */
void check_totals_describe(const CheckTotals *totals, const Settings *settings, Strings *figures,
                           Strings *notes);
