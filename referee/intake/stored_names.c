#include "intake/stored_names.h"

#include <stdlib.h>
#include <string.h>

#include "base/index.h"
#include "intake/clashes.h"
#include "os/files.h"

static bool is_with_suffix(const char *name, const char *plain, const char *key)
{
    char *marked = name_with_suffix(plain, key);
    bool is_same = string_equal(name, marked);
    free(marked);
    return is_same;
}

/* What an entry's source says, if it is read as coming from that system. */
static SubmissionName parse_source(const Entry *entry, const CourseSystem *system)
{
    SystemCounts counts = system ? system_counts_of(system) : (SystemCounts){0};
    return submission_name_parse(path_name(entry->source), &counts);
}

/* The same for all of one student's uploads. By hand, it is the file's or the folder's name. */
static uint64_t owner_of(const Entry *entry, const CourseSystem *system)
{
    SubmissionName parsed = parse_source(entry, system);
    uint64_t owner = parsed.system == system ? hash_string(parsed.parts.owner) : 0;
    submission_name_free(&parsed);
    return owner;
}

/* The same whichever member of a team uploads, and whatever they are called. 0 without logins. */
static uint64_t logins_of(const Entry *entry, const CourseSystem *system)
{
    if (!system || system->account_kind != ID_LOGIN || !entry->from_class ||
        !string_equal(entry->course_system, system->name))
        return 0;
    uint64_t sum = 0;
    for (size_t i = 0; i < entry->submitters.count; i++) {
        if (!entry->submitters.items[i].account)
            return 0;
        sum += hash_string(entry->submitters.items[i].account);
    }
    return sum;
}

/* The stored entries of a class, as one system would read their sources. */
typedef struct {
    const Entries *entries;
    const CourseSystem *system;
    Index first_of_owner, by_logins;
    size_t *next_of_owner; /* SIZE_MAX after the last */
} Owners;

static void owners_free(Owners *owners)
{
    index_free(&owners->first_of_owner);
    index_free(&owners->by_logins);
    free(owners->next_of_owner);
}

static Owners find_owners(const Entries *stored, const CourseSystem *system)
{
    Owners owners = {stored, system, .next_of_owner = allocate(stored->count, sizeof(size_t))};
    for (size_t i = stored->count; i-- > 0;) {
        if (!stored->items[i].from_class || !stored->items[i].source)
            continue;
        uint64_t owner = owner_of(&stored->items[i], system);
        owners.next_of_owner[i] = SIZE_MAX;
        index_find(&owners.first_of_owner, owner, &owners.next_of_owner[i]);
        index_set(&owners.first_of_owner, owner, i);
        index_set(&owners.by_logins, logins_of(&stored->items[i], system), i);
    }
    return owners;
}

/* How surely a stored entry of the same owner is this submission; 0 for not at all. A release that
 * did not know the system made an entry of each file or attempt. */
static int likeness(const Entry *stored, const Entry *submission)
{
    const char *file = path_name(submission->source);
    if (string_equal(stored->name, submission->name))
        return 16;
    if (!submission->course_system)
        return is_with_suffix(stored->name, submission->name, file) ||
               is_with_suffix(submission->name, stored->name, file);
    return 1 + 8 * (stored->course_system != NULL) +
           4 * string_equal(path_name(stored->source), file) +
           2 * string_equal(entry_own_fingerprint(stored), submission->fingerprint);
}

/* The other name under which the submission is stored, or NULL. */
static const char *earlier_name(const Owners *owners, const Entry *submission)
{
    const char *earlier = NULL;
    int best = 0;
    uint64_t owner = owner_of(submission, owners->system);
    size_t place = SIZE_MAX;
    if (owner != 0)
        index_find(&owners->first_of_owner, owner, &place);
    for (; place != SIZE_MAX; place = owners->next_of_owner[place]) {
        const Entry *stored = &owners->entries->items[place];
        int like = likeness(stored, submission);
        if (like > best) {
            best = like;
            earlier = stored->name;
        }
    }
    uint64_t logins = logins_of(submission, owners->system);
    if (!earlier && logins != 0 && !entries_find(owners->entries, submission->name) &&
        index_find(&owners->by_logins, logins, &place))
        earlier = owners->entries->items[place].name;
    return string_equal(earlier, submission->name) ? NULL : earlier;
}

/* One for each submission. Each system's view of the stored entries is made once. */
static const char **find_earlier_names(const Entries *stored, const Entries *submissions)
{
    const char **earlier = allocate(submissions->count, sizeof *earlier);
    LIST_OF(Owners) views = {0};
    for (size_t i = 0; i < submissions->count; i++) {
        const CourseSystem *system = course_system_named(submissions->items[i].course_system);
        size_t view = 0;
        while (view < views.count && views.items[view].system != system)
            view++;
        if (view == views.count)
            LIST_ADD(&views, find_owners(stored, system));
        earlier[i] = earlier_name(&views.items[view], &submissions->items[i]);
    }
    for (size_t view = 0; view < views.count; view++)
        owners_free(&views.items[view]);
    free(views.items);
    return earlier;
}

void keep_stored_names(const Entries *stored, Entries *submissions)
{
    const char **earlier = find_earlier_names(stored, submissions);
    Index keeper = {0};
    Strings taken = {0};
    for (size_t i = 0; i < submissions->count; i++) {
        if (earlier[i] && index_find(&keeper, hash_string(earlier[i]), NULL))
            earlier[i] = NULL;
        if (earlier[i])
            index_set(&keeper, hash_string(earlier[i]), i);
        strings_add(&taken, earlier[i] ? earlier[i] : submissions->items[i].name);
    }
    Entries named = {0};
    for (size_t i = 0; i < submissions->count; i++) {
        Entry entry = submissions->items[i];
        if (earlier[i])
            string_replace(&entry.name, earlier[i]);
        else if (index_find(&keeper, hash_string(entry.name), NULL))
            add_unused_suffix(&entry.name, path_name(entry.source), &taken);
        entries_put(&named, entry);
    }
    free(submissions->items);
    *submissions = named;
    index_free(&keeper);
    strings_free(&taken);
    free(earlier);
}
