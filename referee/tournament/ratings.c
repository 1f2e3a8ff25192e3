/* The Bradley-Terry model: a player of skill a scores e^a / (e^a + e^b) against one of skill b.
 * Skills are in those natural units until the very end. */
#include "tournament/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "tournament/cholesky.h"

#define ELO_PER_UNIT (400 / M_LN10)
#define PRIOR_VARIANCE pow(PRIOR_DEVIATION_ELO / ELO_PER_UNIT, 2)
#define Z_95 1.959964 /* 95% of a normal distribution lies within this many deviations */

enum { MOST_STEPS = 100 };

typedef struct {
    size_t opponent; /* its place among the rated entries */
    double games, points;
} Encounter;

typedef struct {
    size_t place; /* among the caller's players */
    size_t encounter_count;
    Encounter *encounters;
    double skill, odds; /* odds = e^skill */
} RatedEntry;

/* The players who have games, those with the fewest opponents first. */
typedef LIST_OF(RatedEntry) RatedEntries;

static int compare_rated(const void *left, const void *right)
{
    const RatedEntry *a = left;
    const RatedEntry *b = right;
    if (a->encounter_count != b->encounter_count)
        return a->encounter_count < b->encounter_count ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static void list_encounters(const RatedEntries *rated, RatedEntry *entry, const RatedScore *scores)
{
    entry->encounters = allocate(entry->encounter_count, sizeof(Encounter));
    entry->encounter_count = 0;
    for (size_t i = 0; i < rated->count; i++) {
        RatedScore score = scores[rated->items[i].place];
        if (score.games > 0)
            entry->encounters[entry->encounter_count++] =
                (Encounter){i, score.games, score.half_points / 2.0};
    }
}

static RatedEntries rated_entries_make(const RatedScore *scores, size_t count)
{
    RatedEntries rated = {0};
    for (size_t place = 0; place < count; place++) {
        RatedEntry entry = {.place = place, .odds = 1};
        for (size_t other = 0; other < count; other++)
            entry.encounter_count += scores[place * count + other].games > 0;
        if (entry.encounter_count > 0)
            LIST_ADD(&rated, entry);
    }
    LIST_SORT(&rated, compare_rated);
    for (size_t i = 0; i < rated.count; i++)
        list_encounters(&rated, &rated.items[i], scores + rated.items[i].place * count);
    return rated;
}

static void rated_entries_free(RatedEntries *rated)
{
    for (size_t i = 0; i < rated->count; i++)
        free(rated->items[i].encounters);
    free(rated->items);
}

/* The log of how likely the results are under the present skills, with the prior. */
static double likelihood(const RatedEntries *rated)
{
    double sum = 0;
    for (size_t i = 0; i < rated->count; i++) {
        const RatedEntry *entry = &rated->items[i];
        sum -= entry->skill * entry->skill / (2 * PRIOR_VARIANCE);
        for (size_t k = 0; k < entry->encounter_count; k++) {
            const Encounter *met = &entry->encounters[k];
            if (met->points > 0)
                sum -= met->points * log1p(rated->items[met->opponent].odds / entry->odds);
        }
    }
    return sum;
}

/* The likelihood's gradient, and its matrix of second derivatives negated. */
static void differentiate(const RatedEntries *rated, double *gradient, Matrix *information)
{
    for (size_t i = 0; i < rated->count; i++) {
        const RatedEntry *entry = &rated->items[i];
        double *row = matrix_row(information, i);
        memset(row, 0, i * sizeof *row);
        row[i] = 1 / PRIOR_VARIANCE;
        gradient[i] = -entry->skill / PRIOR_VARIANCE;
        for (size_t k = 0; k < entry->encounter_count; k++) {
            const Encounter *met = &entry->encounters[k];
            double expected = entry->odds / (entry->odds + rated->items[met->opponent].odds);
            double weight = met->games * expected * (1 - expected);
            gradient[i] += met->points - met->games * expected;
            row[i] += weight;
            if (met->opponent < i)
                row[met->opponent] = -weight;
        }
    }
}

static void move_skills(RatedEntries *rated, const double *step, double share)
{
    for (size_t i = 0; i < rated->count; i++) {
        rated->items[i].skill += share * step[i];
        rated->items[i].odds = exp(rated->items[i].skill);
    }
}

/* Takes as much of a Newton step as does good. A short one always does. Returns its length. */
static double climb(RatedEntries *rated, const double *step)
{
    double length = 0;
    for (size_t i = 0; i < rated->count; i++)
        length = fmax(length, fabs(step[i]));
    const double safe_length = 0.5;
    double before = length > safe_length ? likelihood(rated) : 0;
    double share = 1;
    move_skills(rated, step, share);
    while (share * length > safe_length && !(likelihood(rated) > before)) {
        share /= 2;
        move_skills(rated, step, -share);
    }
    return length;
}

/* Leaves the factored information at the best fit. */
static void fit_skills(RatedEntries *rated, Matrix *information)
{
    double *step = allocate(rated->count, sizeof *step);
    for (int i = 0; i < MOST_STEPS; i++) {
        differentiate(rated, step, information);
        cholesky_factor(information);
        cholesky_solve(information, step);
        if (climb(rated, step) < 1e-4)
            break;
    }
    free(step);
}

/* What moving one player's skill, and no other, costs in likelihood; and two derivatives of it. */
typedef struct {
    double cost, slope, curvature;
} Shift;

static Shift shift_skill(const RatedEntries *rated, const RatedEntry *entry, double change)
{
    double odds = exp(entry->skill + change);
    Shift shift = {change * (entry->skill + change / 2) / PRIOR_VARIANCE,
                   (entry->skill + change) / PRIOR_VARIANCE, 1 / PRIOR_VARIANCE};
    for (size_t k = 0; k < entry->encounter_count; k++) {
        const Encounter *met = &entry->encounters[k];
        double other = rated->items[met->opponent].odds;
        double expected = odds / (odds + other);
        shift.cost +=
            met->games * log((odds + other) / (entry->odds + other)) - met->points * change;
        shift.slope += met->games * expected - met->points;
        shift.curvature += met->games * expected * (1 - expected);
    }
    return shift;
}

/* How far the skill can go, up (1) or down (-1), before a likelihood-ratio test rejects it. Unlike
 * "two deviations each way", that is lopsided after a sweep, as it should be. The test holds the
 * others still, so the distance is then corrected to `variance`, which allows for their doubt. */
static double reach(const RatedEntries *rated, const RatedEntry *entry, int direction,
                    double variance)
{
    double own_variance = 1 / shift_skill(rated, entry, 0).curvature;
    double change = direction * Z_95 * sqrt(own_variance);
    for (int i = 0; i < MOST_STEPS; i++) {
        Shift shift = shift_skill(rated, entry, change);
        double excess = (shift.cost - Z_95 * Z_95 / 2) / shift.slope;
        change -= excess;
        if (fabs(excess) < 1e-2 * fabs(change))
            break;
    }
    if (variance < own_variance)
        return fabs(change) * sqrt(variance / own_variance);
    return sqrt(change * change + Z_95 * Z_95 * (variance - own_variance));
}

void ratings_fit(const RatedScore *scores, size_t count, Rating *ratings)
{
    for (size_t i = 0; i < count; i++)
        ratings[i] = (Rating){NAN, NAN, NAN};
    RatedEntries rated = rated_entries_make(scores, count);
    Matrix information = matrix_make(rated.count);
    double *variances = allocate(rated.count, sizeof *variances);
    fit_skills(&rated, &information);
    cholesky_inverse_diagonal(&information, variances);

    for (size_t i = 0; i < rated.count; i++) {
        const RatedEntry *entry = &rated.items[i];
        /* A rating is relative to the average, so doubt about the average itself is left out. */
        double variance = variances[i] - PRIOR_VARIANCE / (double)rated.count;
        double elo = AVERAGE_ELO + ELO_PER_UNIT * entry->skill;
        ratings[entry->place] = (Rating){
            .elo = elo,
            .low = elo - ELO_PER_UNIT * reach(&rated, entry, -1, variance),
            .high = elo + ELO_PER_UNIT * reach(&rated, entry, 1, variance),
        };
    }
    free(variances);
    matrix_free(&information);
    rated_entries_free(&rated);
}
