#include "intake/attempts.h"

#include "base/units.h"
#include "intake/written_time.h"

static int compare_uploads(const void *a, const void *b)
{
    const SubmittedFile *first = a;
    const SubmittedFile *second = b;
    if (first->attempt != second->attempt)
        return first->attempt < second->attempt ? -1 : 1;
    return (first->listed > second->listed) - (first->listed < second->listed);
}

/* Where it starts among the sorted files. An attempt with only a comment in it replaces nothing. */
static size_t find_latest_attempt(const Submission *submission)
{
    const SubmittedFile *files = submission->files.items;
    size_t start = submission->files.count - 1;
    while (start > 0 && !files[start].path)
        start--;
    while (start > 0 && files[start - 1].attempt == files[start].attempt)
        start--;
    return start;
}

const SubmittedFile *keep_latest_attempt(Submission *submission, Strings *notes)
{
    LIST_SORT(&submission->files, compare_uploads);
    SubmittedFile *files = submission->files.items;
    bool has_attempts = submission->system && submission->system->has_attempts;
    size_t start = has_attempts ? find_latest_attempt(submission) : 0;
    int64_t dropped = 0;
    for (size_t i = 0; i < start; i++) {
        dropped += files[i].path != NULL;
        string_replace(&files[i].path, NULL);
    }
    for (size_t i = start; i < submission->files.count && !submission->entry.submitted; i++)
        if (files[i].attempt == files[start].attempt)
            submission->entry.submitted = time_in_utc(files[i].time);
    if (dropped > 0)
        strings_add_owned(
            notes, string_format("%s: took the latest attempt, and left out %lld earlier file%s.",
                                 submission->entry.name, (long long)dropped, plural(dropped)));
    size_t first = start;
    while (first < submission->files.count && !files[first].path)
        first++;
    return &files[first < submission->files.count ? first : start];
}
