/* What the log earns each entry under a rubric. No grade depends on another entry's games. */
#pragma once

#include "grading/rubric.h"
#include "tournament/standings.h"

typedef struct {
    int asked, right;
    int faults; /* among those that were not right */
} LevelScore;

typedef struct {
    double points;
    Score score; /* of an opponent part */
} PartGrade;

/* The pointers are into the tournament, its schedule and its ledger. */
typedef struct {
    const Entry *entry;
    size_t place;
    PlayedGames games, answers; /* in the schedule's order */
    size_t unplayed;            /* while there are any, the figures below are no grade */
    int game_faults, exam_faults;
    FaultKinds fault_kinds;               /* of both, the commonest first */
    LevelScore levels[DEEPEST_LEVEL + 1]; /* from 1 */
    int lookahead;                        /* the deepest level passed, along with all below it */
    PartGrade parts[MAX_PARTS];           /* as in the rubric */
    double late_penalty, grade;
} Grade;

typedef struct {
    const Rubric *rubric;
    const Tournament *tournament;
    const Entry *opponents[MAX_PARTS]; /* of each opponent part */
    LIST_OF(Grade) rows;               /* in the order of the entries, with none for an opponent */
} Grades;

/* Fails if the rubric asks for other games than are scheduled. Call grades_free in any case. */
bool grades_make(const Rubric *rubric, const Tournament *tournament, const Schedule *schedule,
                 const Ledger *ledger, Grades *grades, Error *error);
void grades_free(Grades *grades);

/* The shallowest with a wrong move, as opposed to a fault; 0 if there is none. */
int grade_first_wrong_level(const Grade *grade);
/* Whether it gets too much right from that level on for a search that is merely shallow. */
bool grade_suggests_a_bug(const Grade *grade);

/* What each level that has positions is worth, and the share of that which a score earns. */
double level_out_of(const Part *lookahead, const Grade *grade);
double level_share(LevelScore level);
/* "92.5": to two decimals, with no needless zeros. */
Label grade_label(double points);
/* "@depth2", or the name of the instructor's own. Free it. */
char *opponent_title(const Entry *opponent);
/* "lookahead", "against @depth2". Free it. */
char *part_title(const Grades *grades, size_t place);
