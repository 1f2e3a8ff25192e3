#include "intake/submission_name.h"

#include <ctype.h>
#include <stdlib.h>

#include "os/files.h"
#include "submission/file_name.h"

/* Where a download fits two equally well, the earlier row wins. */
static const CourseSystem systems[] = {
    {"moodle", .parse = parse_moodle, .account_kind = ID_PARTICIPANT, .account_needs_name = true},
    {"brightspace", .parse = parse_brightspace, .account_kind = ID_USER_NUMBER,
     .account_needs_name = true, .has_attempts = true},
    {"blackboard", .parse = parse_blackboard, .read_receipt = read_blackboard_receipt,
     .account_kind = ID_LOGIN, .has_attempts = true, .runs_on_into_login = true},
    {"gradescope", .parse = parse_gradescope, .account_kind = ID_LOGIN, .has_attempts = true},
    {"sakai", .parse = parse_sakai, .read_receipt = read_sakai_receipt, .account_kind = ID_LOGIN,
     .names_entry_by_folder = true, .lists_everyone = true, .needs_outer_folder = true},
    {"canvas", .parse = parse_canvas, .account_kind = ID_USER_NUMBER, .marks_reuploads = true,
     .squashes_names = true},
};

_Static_assert(COUNT_OF(systems) == SYSTEM_COUNT, "SYSTEM_COUNT counts the rows");

const CourseSystem *course_system_named(const char *name)
{
    for (size_t i = 0; i < SYSTEM_COUNT; i++)
        if (string_equal(systems[i].name, name))
            return &systems[i];
    return NULL;
}

void course_systems_list(Text *out)
{
    for (size_t i = 0; i < SYSTEM_COUNT; i++)
        text_format(out, "%s%c%s", i ? ", " : "", toupper(*systems[i].name), systems[i].name + 1);
}

/* By hand, the name at the top is the student's. */
static bool parse_by_hand(const char *name, const char *below, NameParts *parsed)
{
    parsed->owner = string_copy(name);
    parsed->file = path_in_submission(*below ? "" : name, below);
    return true;
}

static bool parse_as(const CourseSystem *system, const char *path, SubmissionName *parsed)
{
    size_t length = strcspn(path, "/");
    char *name = string_copy_part(path, length);
    const char *below = path + length + (path[length] == '/');
    *parsed = (SubmissionName){.system = system};
    bool fits = (system ? system->parse : parse_by_hand)(name, below, &parsed->parts);
    free(name);
    return fits;
}

void system_counts_add(SystemCounts *counts, const char *path)
{
    for (size_t i = 0; i < SYSTEM_COUNT; i++) {
        SubmissionName parsed;
        counts->paths[i] += parse_as(&systems[i], path, &parsed) && !parsed.parts.is_doubtful;
        submission_name_free(&parsed);
    }
}

SystemCounts system_counts_of(const CourseSystem *system)
{
    SystemCounts counts = {0};
    counts.paths[system - systems] = 1;
    return counts;
}

SubmissionName submission_name_parse(const char *path, const SystemCounts *counts)
{
    SubmissionName best;
    parse_as(NULL, path, &best);
    for (size_t i = 0; i < SYSTEM_COUNT; i++) {
        if (best.system && counts->paths[i] <= counts->paths[best.system - systems])
            continue;
        SubmissionName parsed;
        bool fits = parse_as(&systems[i], path, &parsed) &&
                    (!parsed.parts.is_doubtful || counts->paths[i] > 0);
        submission_name_free(fits ? &best : &parsed);
        if (fits)
            best = parsed;
    }
    return best;
}

void submission_name_free(SubmissionName *name)
{
    free(name->parts.owner);
    free(name->parts.person);
    free(name->parts.account);
    free(name->parts.file);
    free(name->parts.feedback_prefix);
    *name = (SubmissionName){0};
}

bool path_is_from_course_system(const char *path)
{
    SubmissionName parsed = submission_name_parse(path, &(SystemCounts){0});
    bool is_known = parsed.system != NULL;
    submission_name_free(&parsed);
    return is_known;
}

static bool is_receipt(const char *path)
{
    bool found = false;
    for (size_t i = 0; !found && i < SYSTEM_COUNT; i++) {
        SubmissionName parsed = {0};
        found = systems[i].read_receipt && parse_as(&systems[i], path, &parsed) &&
                parsed.parts.is_receipt;
        submission_name_free(&parsed);
    }
    return found;
}

bool path_may_be_receipt(const char *path)
{
    const char *name = path_name(path);
    const char *slash = name > path ? memrchr(path, '/', (size_t)(name - path - 1)) : NULL;
    return word_is_among(file_name_extension(name), "txt") &&
           (is_receipt(name) || is_receipt(slash ? slash + 1 : path));
}
