/* Release 1.0 stored only a `user_id`, and wrote its matches over the download's names and ids. */
#pragma once

#include "tournament/entry.h"

/* Gives such an entry the `course_system` and `submitters` that its download had. */
void recover_submitters(Entry *entry);
