/* What tournament.json holds: who plays whom, from which openings, under which settings. */
#pragma once

#include "match/settings.h"
#include "tournament/entry.h"
#include "tournament/exam.h"
#include "tournament/openings.h"

enum { FORMAT_VERSION = 1, MAX_ROUNDS = 50000, MAX_STAGES = 100, MAX_GAMES = 5000000 };

enum { MAX_SHARDS = 100000 };

/* Part `number`, from 1, of `count`. All zeros is the whole. */
typedef struct {
    int number, count;
} Shard;

/* What a folder of grades has, beside its rubric. All zeros for any other tournament. */
typedef struct {
    bool is_on;
    Exam exam;
    bool has_given_games; /* --games stands in for the rubric's number */
    char *column;         /* from --column, or NULL */
    char *roster_ending;  /* ".csv": of the file that --roster last named, or NULL */
    char *unknown_members;
} Grading;

typedef struct Format Format;

typedef struct {
    Settings settings;
    const Format *drawn_format; /* Swiss or knockout; or NULL. tournament_format() knows the rest */
    int stages;                 /* of a Swiss; 0 leaves it to the size of the field */
    Strings seeding;            /* from --from: names, the best first */
    int top;                    /* from --top, or 0 */
    int rounds;                 /* each pair plays each round's opening from both seats */
    Strings openings;       /* a line of play for each round, and then the format's spare ones */
    Strings given_openings; /* from --openings; empty when they come from the seed */
    Shard shard;            /* the part that this folder plays */
    bool is_by_lot; /* the order of play, from the first game on; it once followed the names */
    Grading grading;
    Entries entries;
    Students missing;      /* on the roster, with no submission */
    Strings matches;       /* as --match gave them: "ENTRY=STUDENT" */
    char *course_files;    /* the fingerprint of what --with gave, or NULL */
    Strings readable;      /* from --allow-read: absolute paths */
    Strings guards;        /* the sandbox's guards that were in force for every run so far */
    char *unknown_members; /* JSON from a later release, written back unchanged */
    char *unknown_settings;
    char *unknown_schedule;
} Tournament;

/* Sets `rounds` and `openings`. Rounds that it already has keep their openings. */
void tournament_set_rounds(Tournament *tournament, int rounds);

/* With opponents, or for grades, the other entries do not meet. Else everyone plays everyone. */
bool tournament_has_opponents(const Tournament *tournament);
const Format *tournament_format(const Tournament *tournament);
/* If every entry plays, and no tie needs further games. */
int64_t tournament_game_count(const Tournament *tournament);
/* The exam's positions, counted once for each entry that is graded. */
int64_t tournament_question_count(const Tournament *tournament);

/* Refuses more than MAX_ENTRIES or MAX_GAMES. */
bool tournament_check_size(const Tournament *tournament, Error *error);

/* Opens the rules file of that name and hash, which is stored beside a tournament. */
typedef struct {
    const Game *(*open)(const void *context, const char *name, const char *hash, Error *error);
    const void *context;
} StoredRules;

void tournament_write(const Tournament *tournament, Text *out);
bool tournament_read(const char *json, size_t length, StoredRules rules, Tournament *tournament,
                     Error *error);
void tournament_free(Tournament *tournament);
