/* A rules file, as it goes into the Python starter and the tester. */
#pragma once

#include "base/text.h"

/* The text before the line `# not for students`, in whole lines. The caller frees it. */
char *student_rules_cut(const char *rules);

/* Whether the rules can share a module with the starter: they use none of its names, print
 * nothing, and do not care which module they are in. */
bool student_rules_are_plain(const char *rules);

/* Adds the rules as a Python string, and ends the line. */
void student_rules_quote(const char *rules, Text *out);
