/* One entry's page. It holds nothing of another entry's, and of the exam only a few positions that
 * this one missed. */
#pragma once

#include "analysis/solutions.h"
#include "grading/grades.h"
#include "grading/page.h"
#include "store/folder.h"

typedef struct {
    const Folder *folder;
    const Grades *grades;
    const Solutions *solutions; /* about the lost games */
    const Grade *grade;         /* with no game unplayed */
} Feedback;

/* Call page_free whether it fails or not. */
bool feedback_write(const Feedback *feedback, Page *page, Error *error);
