/* The latest attempt counts. */
#pragma once

#include "intake/submission.h"

/* Takes the path from each file of an earlier attempt, and sets when the entry was submitted.
 * Returns the first file of the attempt that counts, and of the work if there is any. */
const SubmittedFile *keep_latest_attempt(Submission *submission, Strings *notes);
