/* The positions that measure how far a program looks ahead. docs/reference/grades.md has what they
 * promise. */
#pragma once

#include "base/json_read.h"
#include "base/memory.h"

enum { DEEPEST_LEVEL = 12, MOST_QUESTIONS_A_LEVEL = 100 };

/* Lines of play are as history_write has them. */
typedef struct {
    int level;     /* the plies that it takes to see: a win if odd, and a loss to avoid if even */
    int seat;      /* of the player to move */
    char *line;    /* to the position */
    Strings right; /* every move that counts as right; the best is first */
    /* Lines from the position to the end of the game. At an odd level, one: the win by the best
     * move. At an even level, one for each wrong move: how it loses. */
    Strings proofs;
    /* Every correct search from `level` up to this depth plays a right move. 0 for any depth. */
    int proven_to;
    bool is_easy; /* our search of one ply less gets it right too */
} Question;

typedef LIST_OF(Question) Questions;

/* All zeros is none. */
typedef struct {
    int plies, positions; /* as the rubric asked: the deepest level, and the size of each */
    Questions questions;  /* by level. A small game may have too few for some, or none */
} Exam;

size_t exam_level_size(const Exam *exam, int level);
/* Its members, in the manner of json_write.h. Call questions_free whether reading fails or not. */
void exam_write(const Exam *exam, Text *out);
bool exam_read(const cJSON *object, Exam *exam, Error *error);

/* One JSON object, in the manner of json_write.h. */
void question_write(const Question *question, Text *out);
/* Call question_free whether it fails or not. */
bool question_read(const cJSON *object, Question *question, Error *error);
void question_free(Question *question);
void questions_free(Questions *questions);
