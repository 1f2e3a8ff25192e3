#include "tournament/entry.h"

#include <stdlib.h>
#include <string.h>

#include "base/json_write.h"
#include "base/unicode.h"

typedef enum { FIELD_STRING, FIELD_FLAG, FIELD_KIND, FIELD_STUDENTS } FieldType;

/* When a new entry keeps the value of the stored one that it replaces. */
typedef enum {
    KEPT_NEVER,
    KEPT_IF_UNSET,
    KEPT_IF_SAME_VERSION,
    KEPT_IF_BY_HAND, /* a file that mends a download's submission is still that student's */
} Inheritance;

typedef struct {
    const char *key;
    size_t offset;
    FieldType type;
    Inheritance kept;
} EntryField;

static const EntryField fields[] = {
    {"name", offsetof(Entry, name), FIELD_STRING, KEPT_NEVER},
    {"kind", offsetof(Entry, kind), FIELD_KIND, KEPT_NEVER},
    {"fingerprint", offsetof(Entry, fingerprint), FIELD_STRING, KEPT_NEVER},
    {"own_fingerprint", offsetof(Entry, own_fingerprint), FIELD_STRING, KEPT_NEVER},
    {"source", offsetof(Entry, source), FIELD_STRING, KEPT_NEVER},
    {"directory", offsetof(Entry, directory), FIELD_STRING, KEPT_NEVER},
    {"refusal", offsetof(Entry, refusal), FIELD_STRING, KEPT_NEVER},
    {"taken_from", offsetof(Entry, taken_from), FIELD_STRING, KEPT_NEVER},
    {"from_class", offsetof(Entry, from_class), FIELD_FLAG, KEPT_NEVER},
    {"late", offsetof(Entry, late), FIELD_FLAG, KEPT_NEVER},
    {"submitted", offsetof(Entry, submitted), FIELD_STRING, KEPT_NEVER},
    {"course_system", offsetof(Entry, course_system), FIELD_STRING, KEPT_IF_BY_HAND},
    {"submitters", offsetof(Entry, submitters), FIELD_STUDENTS, KEPT_IF_BY_HAND},
    {"user_id", offsetof(Entry, user_id), FIELD_STRING, KEPT_IF_BY_HAND},
    {"feedback_prefix", offsetof(Entry, feedback_prefix), FIELD_STRING, KEPT_IF_BY_HAND},
    {"members", offsetof(Entry, members), FIELD_STUDENTS, KEPT_IF_BY_HAND},
    {"match", offsetof(Entry, match), FIELD_STRING, KEPT_IF_BY_HAND},
    {"display_name", offsetof(Entry, display_name), FIELD_STRING, KEPT_IF_BY_HAND},
    {"student_id", offsetof(Entry, student_id), FIELD_STRING, KEPT_IF_BY_HAND},
    {"opponent", offsetof(Entry, is_opponent), FIELD_FLAG, KEPT_IF_UNSET},
    {"in_rubric", offsetof(Entry, in_rubric), FIELD_STRING, KEPT_IF_UNSET},
    {"language", offsetof(Entry, language), FIELD_STRING, KEPT_IF_SAME_VERSION},
    {"program", offsetof(Entry, program), FIELD_STRING, KEPT_IF_SAME_VERSION},
    {"problem", offsetof(Entry, problem), FIELD_STRING, KEPT_IF_SAME_VERSION},
    {"evidence", offsetof(Entry, evidence), FIELD_STRING, KEPT_IF_SAME_VERSION},
    {"waits_for", offsetof(Entry, waits_for), FIELD_STRING, KEPT_IF_SAME_VERSION},
};

#define END_OF_FIELDS (fields + COUNT_OF(fields))

static const char *const kind_names[] = {
    [ENTRY_FILES] = "files", [ENTRY_BUILTIN] = "builtin", [ENTRY_COMMAND] = "command"};

static char **string_in(const Entry *entry, const EntryField *field)
{
    return (char **)((char *)entry + field->offset);
}

static bool *flag_in(const Entry *entry, const EntryField *field)
{
    return (bool *)((char *)entry + field->offset);
}

static Students *students_in(const Entry *entry, const EntryField *field)
{
    return (Students *)((char *)entry + field->offset);
}

void entry_set_members(Entry *entry, Students members)
{
    students_free(&entry->members);
    free(entry->display_name);
    free(entry->student_id);
    entry->members = members;
    entry->display_name = students_join_names(&members);
    entry->student_id = students_join_ids(&members);
}

Entry entry_copy(const Entry *entry)
{
    Entry copy = *entry;
    for (const EntryField *field = fields; field < END_OF_FIELDS; field++)
        if (field->type == FIELD_STRING)
            *string_in(&copy, field) = string_copy(*string_in(entry, field));
        else if (field->type == FIELD_STUDENTS)
            *students_in(&copy, field) = students_copy(students_in(entry, field));
    copy.unknown_members = string_copy(entry->unknown_members);
    return copy;
}

void entry_free(Entry *entry)
{
    for (const EntryField *field = fields; field < END_OF_FIELDS; field++)
        if (field->type == FIELD_STRING)
            free(*string_in(entry, field));
        else if (field->type == FIELD_STUDENTS)
            students_free(students_in(entry, field));
    free(entry->unknown_members);
    *entry = (Entry){0};
}

static bool is_kept(const EntryField *field, const Entry *entry, const Entry *stored)
{
    if (field->kept == KEPT_IF_UNSET)
        return field->type == FIELD_STRING ? !*string_in(entry, field) : !*flag_in(entry, field);
    if (field->kept == KEPT_IF_SAME_VERSION)
        return string_equal(entry->fingerprint, stored->fingerprint);
    return field->kept == KEPT_IF_BY_HAND && !entry->course_system;
}

static void replace_students(Students *students, const Students *others)
{
    students_free(students);
    *students = students_copy(others);
}

void entry_inherit(Entry *entry, const Entry *stored)
{
    /* Decided first, since one field's rule may look at another. */
    bool kept[COUNT_OF(fields)];
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        kept[i] = is_kept(&fields[i], entry, stored);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (kept[i] && fields[i].type == FIELD_STRING)
            string_replace(string_in(entry, &fields[i]), *string_in(stored, &fields[i]));
        else if (kept[i] && fields[i].type == FIELD_STUDENTS)
            replace_students(students_in(entry, &fields[i]), students_in(stored, &fields[i]));
        else if (kept[i])
            *flag_in(entry, &fields[i]) = *flag_in(stored, &fields[i]);
    }
    string_replace(&entry->unknown_members, stored->unknown_members);
}

void entry_write(const Entry *entry, Text *out)
{
    json_open_object(out, NULL);
    for (const EntryField *field = fields; field < END_OF_FIELDS; field++) {
        if (field->type == FIELD_KIND)
            json_string(out, field->key, kind_names[entry->kind]);
        else if (field->type == FIELD_FLAG)
            json_bool(out, field->key, *flag_in(entry, field));
        else if (field->type == FIELD_STUDENTS && students_in(entry, field)->count > 0)
            students_write(students_in(entry, field), field->key, out);
        else if (field->type == FIELD_STRING && *string_in(entry, field))
            json_string(out, field->key, *string_in(entry, field));
    }
    json_close_object_with(out, entry->unknown_members);
}

static bool read_kind(const char *name, EntryKind *kind)
{
    for (*kind = 0; *kind < COUNT_OF(kind_names); ++*kind)
        if (string_equal(name, kind_names[*kind]))
            return true;
    return false;
}

/* A fingerprint names a folder, so it must not be able to point anywhere else. */
static bool is_fingerprint(const char *string)
{
    return string && *string && *string != '.' && !strpbrk(string, "/\n");
}

bool entry_read(cJSON *object, Entry *entry, Error *error)
{
    *entry = (Entry){0};
    bool has_kind = false;
    for (const EntryField *field = fields; field < END_OF_FIELDS; field++) {
        if (field->type == FIELD_KIND)
            has_kind = read_kind(json_get_string(object, field->key), &entry->kind);
        else if (field->type == FIELD_FLAG)
            *flag_in(entry, field) = json_get_bool(object, field->key);
        else if (field->type == FIELD_STUDENTS)
            *students_in(entry, field) = students_read(json_get(object, field->key));
        else
            *string_in(entry, field) = string_copy(json_get_string(object, field->key));
        json_remove(object, field->key);
    }
    if (!entry->name || !is_fingerprint(entry->fingerprint) ||
        !is_fingerprint(entry_own_fingerprint(entry)) || !has_kind)
        return fail_host(error, "it lacks a valid \"name\", \"fingerprint\" or \"kind\"");
    if ((entry->kind != ENTRY_FILES && !entry->source) ||
        (entry->kind == ENTRY_COMMAND && !entry->directory))
        return fail_host(error, "it lacks its \"source\" or \"directory\"");
    if (entry->members.count == 0 && (entry->student_id || !entry->course_system))
        entry->members = students_split(entry->display_name, entry->student_id); /* release 1.0 */
    entry->unknown_members = json_members_text(object);
    return entry_name_check(entry->name, error);
}

bool entry_name_check(const char *name, Error *error)
{
    size_t length = strlen(name);
    if (length == 0 || length > MAX_NAME_BYTES)
        return fail_usage(error, "an entry's name must have 1 to %d bytes. Name it with NAME=PATH",
                          MAX_NAME_BYTES);
    char *clean = string_clean_line(name);
    bool is_clean = strcmp(clean, name) == 0;
    if (!is_clean)
        error_set(error, STATUS_USAGE,
                  "the name '%s' holds a control character or is not UTF-8. "
                  "Give the entry another with NAME=PATH",
                  clean);
    free(clean);
    return is_clean;
}

/* Where an entry of that name is, or would go. */
static size_t place_for(const Entries *entries, const char *name)
{
    size_t low = 0;
    size_t high = entries->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(entries->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Entry *entries_find(const Entries *entries, const char *name)
{
    size_t place = place_for(entries, name);
    bool found = place < entries->count && strcmp(entries->items[place].name, name) == 0;
    return found ? &entries->items[place] : NULL;
}

Entry *entries_find_in_rubric(const Entries *entries, const char *written)
{
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].is_opponent && string_equal(entries->items[i].in_rubric, written))
            return &entries->items[i];
    return NULL;
}

void entries_put(Entries *entries, Entry entry)
{
    entries_remove(entries, entry.name);
    size_t place = place_for(entries, entry.name);
    LIST_ADD(entries, entry);
    Entry *slot = &entries->items[place];
    memmove(slot + 1, slot, (entries->count - 1 - place) * sizeof *slot);
    *slot = entry;
}

bool entries_remove(Entries *entries, const char *name)
{
    Entry *entry = entries_find(entries, name);
    if (!entry)
        return false;
    entry_free(entry);
    entries->count--;
    memmove(entry, entry + 1, (size_t)(entries->items + entries->count - entry) * sizeof *entry);
    return true;
}

void entries_free(Entries *entries)
{
    for (size_t i = 0; i < entries->count; i++)
        entry_free(&entries->items[i]);
    free(entries->items);
    *entries = (Entries){0};
}
