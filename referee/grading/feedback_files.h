/* Writes the folder of feedback pages, and their zip. */
#pragma once

#include "grading/feedback.h"
#include "grading/feedback_zip.h"

/* For each entry with no game unplayed; `feedback.grade` is not used. It removes our pages of any
 * others. `roster` is as for feedback_zip_make. */
bool feedback_files_write(Feedback feedback, const Text *roster, FeedbackZip *zip, Error *error);
