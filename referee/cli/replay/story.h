/* One game in words and pictures. Each function adds whole, clean lines. */
#pragma once

#include "analysis/replayed_game.h"
#include "store/folder.h"

typedef struct {
    const Folder *folder;
    const ReplayedGame *replay;
    const Analysis *analysis; /* may be NULL */
    int voided_attempt;       /* the latest, or 0 */
    const char *void_reason;  /* may be NULL */
} Story;

/* Which game it is, who played, and whether it counts. */
void story_add_heading(const Story *story, Text *out);

/* A move, with its time and notes, and the position after it. Ply 0 is the start. */
void story_add_ply(const Story *story, int ply, Text *out);

/* Who won, and why. */
void story_add_verdict(const Story *story, Text *out);

/* What follows the last move: the verdict, the analysis and the evidence. */
void story_add_ending(const Story *story, Text *out);

/* The engines' logs, where they were kept. */
void story_add_logs(const Story *story, Text *out);

/* What a program wrote, set off under a heading; nothing if it wrote nothing. */
void story_add_quoted(const char *title, const char *player, const Text *words, Text *out);
