#include "uploads/admission.h"

#include <limits.h>
#include <stdlib.h>

#include "base/unicode.h"
#include "base/words.h"
#include "uploads/deadline.h"

enum { SHORT_WAIT_SECONDS = 5 };

bool admission_check_time(const Uploads *uploads, Nanos now, Receipt *refusal)
{
    return !uploads_are_closed(uploads, now) ||
           receipt_refuse(refusal, RECEIPT_TOO_LATE,
                          "The deadline was %s, so this was not stored. What you handed in before "
                          "it stands. Only your instructor can take a later version.",
                          local_moment_label(uploads->deadline).text);
}

bool admission_check_size(int64_t size, Receipt *refusal)
{
    return size <= MAX_UPLOAD_BYTES ||
           receipt_refuse(refusal, RECEIPT_TOO_LARGE,
                          "An upload may be at most %d MiB. Hand in only your source files and "
                          "their data, without folders such as .git, venv or node_modules.",
                          (int)(MAX_UPLOAD_BYTES / MIB));
}

bool admission_check_whole(int64_t size, Receipt *refusal)
{
    return size > 0 || receipt_refuse(refusal, RECEIPT_BAD_REQUEST,
                                      "The upload is empty. Save your file, and send it again; "
                                      "with curl, as --data-binary @FILE.");
}

bool admission_check_rate(const Uploads *uploads, size_t sender, int pending, Nanos now,
                          Receipt *refusal)
{
    const Versions *versions = &uploads->entries.items[uploads->links.items[sender].entry].versions;
    Nanos wait = versions_wait_for_rate(versions, sender, pending, now);
    int seconds = wait > 0 ? (int)(wait / SECOND) + 1 : SHORT_WAIT_SECONDS;
    if (wait > 0)
        receipt_refuse(refusal, RECEIPT_TOO_OFTEN,
                       "You have handed in %d times within %d minutes, so this one was not stored. "
                       "Try again in %s.",
                       MOST_UPLOADS_IN_A_PERIOD, (int)(RATE_PERIOD / MINUTE),
                       rough_duration_label(seconds * SECOND).text);
    else if (pending >= MOST_UPLOADS_AT_ONCE)
        receipt_refuse(refusal, RECEIPT_TOO_OFTEN,
                       "%d of your uploads are still on their way. Try again when one has ended.",
                       pending);
    else if (versions->count >= KEPT_VERSIONS && !versions_find_spare(versions))
        receipt_refuse(refusal, RECEIPT_TOO_OFTEN,
                       "%d versions are kept, and yours are all waiting to be checked. Try again "
                       "when one has its result.",
                       KEPT_VERSIONS);
    else
        return true;
    refusal->retry_seconds = seconds;
    return false;
}

char *admission_file_name(const char *given, Receipt *refusal)
{
    const char *name = given ?: "";
    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    char *clean = string_clean_line(name);
    if (!*name || word_is_among(name, ". .."))
        receipt_refuse(refusal, RECEIPT_BAD_REQUEST,
                       "The file's name tells its language. End the address with it, as in "
                       "?filename=engine.py");
    else if (strlen(name) > NAME_MAX || !string_equal(name, clean))
        receipt_refuse(refusal, RECEIPT_BAD_REQUEST,
                       "The file's name is too long, or has characters that cannot be shown. "
                       "Give it a plain one, such as engine.py.");
    else
        return clean;
    free(clean);
    return NULL;
}
