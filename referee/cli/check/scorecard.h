/* What `referee check` prints: a line for each check as it is made, then the failures in full. */
#pragma once

#include "run/check_totals.h"

/* All zeros but `settings` is a new one. */
typedef struct {
    const Settings *settings;
    CheckTotals totals;
    Strings causes; /* each is explained once, however many checks it fails */
    Text explanations;
} Scorecard;

void scorecard_begin(const Scorecard *card, const char *name, const Program *program);
/* On a terminal, shows what we are waiting for until the next line replaces it. */
void scorecard_announce(const char *title);
void scorecard_withdraw(void);
void scorecard_add(Scorecard *card, const char *title, const Trial *trial);
void scorecard_skip(const char *title);
/* True when every check passed. */
bool scorecard_end(const Scorecard *card);
void scorecard_free(Scorecard *card);
