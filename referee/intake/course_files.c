#include "intake/course_files.h"

#include <stdlib.h>

#include "submission/bundle.h"

bool course_files_lay_over(const char *course_files, Entry *entry)
{
    if (entry->kind != ENTRY_FILES)
        return false;
    char *own = string_copy(entry_own_fingerprint(entry));
    char *both = string_format("%s\n%s\n", own, course_files ? course_files : "");
    Digest digest = digest_of(both, strlen(both));
    const char *fingerprint = course_files ? digest.text : own;
    bool is_changed = !string_equal(fingerprint, entry->fingerprint);
    string_replace(&entry->fingerprint, fingerprint);
    string_replace(&entry->own_fingerprint, course_files ? own : NULL);
    free(both);
    free(own);
    return is_changed;
}
