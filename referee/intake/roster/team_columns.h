/* What the columns of a teams file are. A row is a student or a whole team. */
#pragma once

#include "intake/roster/roster.h"

typedef struct {
    size_t first_row;
    size_t team;               /* the column of the teams' names, or MAX_COLUMNS */
    LIST_OF(Header) members;   /* for each student of a row, the columns that describe them */
    bool is_list[MAX_COLUMNS]; /* of any number of students */
} TeamColumns;

/* A HeadingCounter. */
int count_team_headings(const Strings *cells);

/* Without known headings, it goes by which cells are on the roster. Free `members.items`, whether
 * it fails or not. */
bool find_team_columns(const Sheet *sheet, const Roster *roster, TeamColumns *columns,
                       Error *error);
