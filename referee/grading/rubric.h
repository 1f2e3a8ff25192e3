/* How a grade is made up. docs/reference/grades.md describes the file. */
#pragma once

#include "base/memory.h"
#include "base/units.h"

#define RUBRIC_FILE_LIMIT ((size_t)(16 * KIB))
enum { MAX_PARTS = 16, PRESET_GAMES = 30, PRESET_POSITIONS = 24 };

typedef enum { PART_RELIABLE, PART_LOOKAHEAD, PART_OPPONENT, PART_KINDS } PartKind;

typedef struct {
    PartKind kind;
    size_t line;
    double points;
    int plies, positions; /* of a lookahead part */
    char *entry;          /* of an opponent part, as it is written */
    double target;        /* the share of the games' points from which that pays in full */
} Part;

typedef struct {
    int games;
    double late; /* the share of the grade that is taken off */
    bool grades_missing;
    double missing; /* the grade of a student who handed nothing in */
    LIST_OF(Part) parts;
    double out_of;
} Rubric;

/* An error starts with the line, where there is one. Call rubric_free whether it fails or not. */
bool rubric_read(const char *bytes, size_t length, Rubric *rubric, Error *error);
void rubric_free(Rubric *rubric);

const char *part_name(PartKind kind);
/* The first of that kind, or NULL. */
const Part *rubric_find(const Rubric *rubric, PartKind kind);
