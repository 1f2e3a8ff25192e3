#include "tournament/entry.h"

#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"

const char *const entry_kind_names[] = {"files", "builtin", "command"};

static const size_t string_offsets[] = {
    offsetof(Entry, name),         offsetof(Entry, fingerprint),     offsetof(Entry, source),
    offsetof(Entry, directory),    offsetof(Entry, refusal),         offsetof(Entry, user_id),
    offsetof(Entry, display_name), offsetof(Entry, student_id),      offsetof(Entry, language),
    offsetof(Entry, problem),      offsetof(Entry, unknown_members),
};

static char **string_at(Entry *entry, size_t index)
{
    return (char **)((char *)entry + string_offsets[index]);
}

Entry entry_copy(const Entry *entry)
{
    Entry copy = *entry;
    for (size_t i = 0; i < COUNT_OF(string_offsets); i++)
        *string_at(&copy, i) = string_copy(*string_at(&copy, i));
    return copy;
}

void entry_free(Entry *entry)
{
    for (size_t i = 0; i < COUNT_OF(string_offsets); i++)
        free(*string_at(entry, i));
    *entry = (Entry){0};
}

bool entry_name_check(const char *name, Error *error)
{
    size_t length = strlen(name);
    if (length == 0 || length > MAX_NAME_BYTES)
        return fail_usage(error, "an entry's name must have 1 to %d bytes. Name it with NAME=PATH",
                          MAX_NAME_BYTES);
    Text clean = {0};
    text_add_clean_line(&clean, name, length);
    bool is_clean = strcmp(text_string(&clean), name) == 0;
    if (!is_clean)
        error_set(error, STATUS_USAGE,
                  "the name '%s' holds a control character or is not UTF-8. "
                  "Give the entry another with NAME=PATH",
                  text_string(&clean));
    text_free(&clean);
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

void students_free(Students *students)
{
    for (size_t i = 0; i < students->count; i++) {
        free(students->items[i].display_name);
        free(students->items[i].student_id);
    }
    free(students->items);
    *students = (Students){0};
}
