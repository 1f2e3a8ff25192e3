/* Usage: formats ENTRIES STAGES RUNS
 * Simulates a Swiss. For each run it prints the accuracy, and the seconds of its slowest draw. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "../../unit/support/simulation.h"
#include "os/now.h"

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    for (long run = 0; run < strtol(argv[3], NULL, 10); run++) {
        Simulation simulation = simulation_open(&swiss_format, (int)strtol(argv[1], NULL, 10),
                                                (int)strtol(argv[2], NULL, 10), (uint64_t)run);
        double slowest = 0;
        for (Nanos began = monotonic_now(); simulation_draw(&simulation); began = monotonic_now()) {
            slowest = fmax(slowest, (double)(monotonic_now() - began) / SECOND);
            simulation_play(&simulation, outcome_by_ratings);
        }
        Accuracy accuracy = simulation_accuracy(&simulation);
        printf("%f %f %f\n", accuracy.correlation, accuracy.best_in_top, slowest);
        simulation_close(&simulation);
    }
    return 0;
}
