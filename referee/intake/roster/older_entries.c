#include "intake/roster/older_entries.h"

#include <stdlib.h>
#include <string.h>

#include "intake/roster/spelling.h"
#include "os/files.h"

/* Canvas's and Moodle's entries are named PERSON_NUMBER. NULL for any other. */
static char *person_in_name(const Entry *entry)
{
    char *ending = string_format("_%s", entry->user_id);
    const char *end = NULL;
    for (const char *at = entry->name; (at = strstr(at, ending)); at++)
        end = at;
    free(ending);
    if (!end || !looks_like_number(entry->user_id))
        return NULL;
    char *person = string_copy_part(entry->name, (size_t)(end - entry->name));
    for (char *gap = person; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return person;
}

/* A file that was named by hand may since have replaced the download's. Then Canvas shows by its
 * names, which have no capitals. */
static const char *system_of_numbered(const Entry *entry, const char *person)
{
    bool is_moodle = entry->from_class && entry->source
                         ? strstr(path_name(entry->source), "_assignsubmission_") != NULL
                         : strpbrk(person, " ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL;
    return is_moodle ? "moodle" : "canvas";
}

/* The addresses are the download's own. The names and ids beside them are kept only while they
 * still pair off, and matching goes by an address first. */
static void recover_gradescope(Entry *entry)
{
    Students stored = students_split(entry->display_name, entry->student_id);
    Students listed = students_split(NULL, entry->user_id);
    for (size_t i = 0; i < listed.count; i++) {
        char *id = listed.items[i].student_id;
        Student submitter = stored.count == listed.count ? stored.items[i] : (Student){0};
        if (strchr(id, '@') || submitter.student_id)
            submitter.account = id;
        else
            submitter.student_id = id;
        students_add(&entry->submitters, &submitter);
    }
    students_free(&stored);
    students_free(&listed);
}

void recover_submitters(Entry *entry)
{
    if (entry->course_system || !entry->user_id)
        return;
    char *person = person_in_name(entry);
    Student submitter = {.display_name = person, .account = entry->user_id};
    if (person) {
        entry->course_system = string_copy(system_of_numbered(entry, person));
        students_add(&entry->submitters, &submitter);
    } else if (string_starts_with(entry->name, entry->user_id)) {
        entry->course_system = string_copy("blackboard");
        submitter.display_name = entry->display_name; /* the receipt is gone */
        students_add(&entry->submitters, &submitter);
    } else {
        entry->course_system = string_copy("gradescope");
        recover_gradescope(entry);
    }
    free(person);
}
