/* The names in a tournament's folder; docs/reference/folder.md says what each holds. They are here
 * because intake, the builder and the store all write there. */
#pragma once

#include "base/memory.h"

#define TOURNAMENT_FILE "tournament.json"
#define LOG_FILE "games.jsonl"
#define RULES_COPY_FILE "rules.py"
#define ROSTER_FILE "roster.csv"
#define TEAMS_FILE "teams.csv"
#define RUBRIC_FILE "rubric.yaml"
#define GRADES_FILE "grades.csv"
#define GRADEBOOK_STEM "gradebook"
#define FEEDBACK_ZIP_FILE "feedback.zip"
#define PSEUDONYMS_FILE "pseudonyms.json"
#define PSEUDONYMS_KEY_FILE "pseudonyms.csv" /* for a person; we only write it */
#define LINKS_CSV_FILE "links.csv"           /* the same */
#define SOLUTIONS_FILE "solved.txt"
#define MERGE_DRAFT_FILE "merge.new"

#define ENTRIES_FOLDER "entries"
#define INCOMING_FOLDER ENTRIES_FOLDER "/.incoming"
#define BUILDS_FOLDER "builds"
#define SEEN_FOLDER BUILDS_FOLDER "/seen"
#define UPLOADS_FOLDER "uploads"
#define LINKS_FILE UPLOADS_FOLDER "/links.json"
#define ARRIVING_FOLDER UPLOADS_FOLDER "/arriving"
#define FEEDBACK_FOLDER "feedback"
#define ENGINE_LOGS_FOLDER "logs"
#define FAULT_LOGS_FOLDER ENGINE_LOGS_FOLDER "/faults"

static inline char *stored_copy_path(const char *folder, const char *fingerprint)
{
    return string_format("%s/" ENTRIES_FOLDER "/%s", folder, fingerprint);
}
