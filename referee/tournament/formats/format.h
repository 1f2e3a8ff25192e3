/* A format says who meets whom, and how the entries rank. It is given facts and keeps none. */
#pragma once

#include "tournament/formats/placing.h"
#include "tournament/scores.h"
#include "tournament/stages.h"

struct Format {
    const char *name;  /* as --format has it, and `standings --json` */
    const char *kind;  /* in tournament.json */
    const char *title; /* within a sentence */
    bool is_drawn;     /* its pairs follow from results, so each stage goes into the log */
    bool settles_ties; /* a level pair plays the spare rounds, until one leads */

    /* `field` is how many entries compete. */
    int (*stage_count)(const Tournament *tournament, size_t field);
    int64_t (*pair_count)(const Tournament *tournament, size_t field);
    /* Openings that it needs beyond those of a pair's `rounds`. */
    int (*spare_rounds)(int rounds);
    /* Once all games of the stages so far are played. Only a drawn format is given the scores. */
    Stage (*next_stage)(const Tournament *tournament, const Stages *so_far, const Scores *scores);
    /* At any point. It fills a zeroed placing for each entry. */
    void (*rank)(const Tournament *tournament, const Stages *so_far, const Scores *scores,
                 Placing placings[]);
};

extern const Format round_robin_format, against_format, swiss_format, knockout_format;

/* NULL follows the last. */
extern const Format *const formats[];

/* NULL for one that we do not know. */
const Format *format_of_kind(const char *kind);
/* The argument of --format. */
const Format *format_parse(const char *text, Error *error);

/* How often the field can be halved, rounding up, until one is left. */
static inline int halvings(size_t field)
{
    int count = 0;
    while (((size_t)1 << count) < field)
        count++;
    return count;
}
