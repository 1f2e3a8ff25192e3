/* The teams of a --teams file. */
#pragma once

#include "intake/roster/roster.h"

/* Puts the students into their teams, in place of any that the roster gave them. With an empty
 * roster, it adds the students too. One who cannot be placed is left out, and `mistakes` gets the
 * row and the reason. It fails if the sheet is no list of teams. */
bool teams_read(const Sheet *sheet, Roster *roster, Strings *mistakes, Error *error);
