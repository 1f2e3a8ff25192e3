/* A Swiss or a knockout whose results are made up. They go through the lines of a log, as real
 * ones do. */
#pragma once

#include "base/random.h"
#include "tournament/standings.h"

typedef struct Simulation Simulation;

/* The winning seat, or 0 for a draw. */
typedef int (*Outcome)(Simulation *simulation, const Pairing *game);

struct Simulation {
    Tournament tournament;
    Ledger ledger;
    Stages stages;
    Schedule schedule;
    Random random;
    double *ratings; /* by place; normal, with a deviation of 350 Elo */
};

Simulation simulation_open(const Format *format, int entries, int stages, uint64_t seed);
void simulation_close(Simulation *simulation);

void simulation_add_line(Simulation *simulation, const char *line);
void simulation_reschedule(Simulation *simulation);
/* False when no stage is left. */
bool simulation_draw(Simulation *simulation);
/* All games of the stages so far, further ones too. */
void simulation_play(Simulation *simulation, Outcome outcome);
void simulation_finish(Simulation *simulation, Outcome outcome);
/* By place. Free it. */
Placing *simulation_placings(const Simulation *simulation);

int outcome_by_ratings(Simulation *simulation, const Pairing *game);

/* How well the ranking has found the ratings. */
typedef struct {
    double correlation; /* Spearman's */
    double best_in_top; /* the share of the best eight that are in the top sixteen */
} Accuracy;

Accuracy simulation_accuracy(const Simulation *simulation);
