/* Which of the course's files may be the driver of one student's code. Whatever else the course
 * supplies must never play in that student's name. */
#pragma once

#include "submission/classified_file.h"

/* Takes the other source files out of `course`. */
void keep_drivers(ClassifiedFiles *course, const ClassifiedFiles *own);
