/* Which files a launch may use, as a Landlock ruleset. */
#pragma once

#include "warden/landlock.h"
#include "warden/message.h"
#include "warden/work_area.h"

typedef LIST_OF(Grant) Grants;

typedef struct {
    int version;
    Strings system_paths, hidden; /* the second are folders beneath the first */
    Grants system, packages;      /* opened once, for launch after launch */
} FileRules;

/* False, with errno set. Call file_rules_close either way. */
bool file_rules_open(FileRules *rules, const Mechanisms *mechanisms);
void file_rules_close(FileRules *rules);
/* For each launch from now on that wants them. What cannot be opened stays closed. */
void file_rules_add_packages(FileRules *rules, const Strings *paths);

/* A new ruleset's descriptor, or -1 with `failure` set. */
int file_rules_for(const FileRules *rules, const Order *order, const WorkArea *scratch,
                   ProcessExit *failure);
