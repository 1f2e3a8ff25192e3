/* Who made a submission, as far as the download says, and so what its entry is called. */
#pragma once

#include "intake/submission.h"

/* From the name of one of its files, or from a receipt. */
void authors_from_name(Submission *submission, const NameParts *parts);

/* What all the attempts of these students have in common, or NULL when they have no ids. */
char *authors_key(const Students *students);

/* Once all the files are in: settles the logins, and names the entries. Names may still clash. */
void authors_name_entries(Submissions *all);
