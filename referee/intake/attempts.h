/* The latest attempt counts. */
#pragma once

#include "intake/layout.h"

/* Takes the path from each member that a later upload replaces, and sets whether it is late. */
void keep_latest_attempt(Submission *submission, Strings *notes);

/* Files that Canvas marks as late are a later attempt, whatever they are called. */
void drop_programs_before_late_one(const Submission *submission, Bundle *bundle, Strings *notes);

/* Takes off the `-1` that Canvas adds to a re-upload, unless another file asks for that name. */
void restore_reuploaded_names(Bundle *bundle);

/* Canvas does not say which files came together. So a later upload under another name wins only
 * where nothing else tells which is the program. */
void drop_earlier_of_equal_programs(const Submission *submission, Bundle *bundle, Strings *notes);
