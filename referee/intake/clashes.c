#include "intake/clashes.h"

#include <stdlib.h>
#include <string.h>

#include "os/files.h"

enum { SUFFIX_DIGITS = 6 };

static char *with_suffix(const char *name, const char *key)
{
    char *ending = string_format("-%.*s", SUFFIX_DIGITS, digest_of(key, strlen(key)).text);
    char *marked = entry_name_from(name, ending);
    free(ending);
    return marked;
}

/* A marked name can be taken too, and of two entries with one name only one would play. */
static void add_unused_suffix(char **name, const char *key, Strings *taken)
{
    char *marked = with_suffix(*name, key);
    for (int attempt = 2; strings_contain(taken, marked); attempt++) {
        char *other_key = string_format("%s/%d", key, attempt);
        free(marked);
        marked = with_suffix(*name, other_key);
        free(other_key);
    }
    string_replace(name, marked);
    strings_add_owned(taken, marked);
}

/* All who clash are marked, so that a name never passes from one student to another. */
void settle_clashes(Submissions *all)
{
    bool *clashes = allocate(all->count, sizeof *clashes);
    Strings taken = {0};
    for (size_t i = 0; i < all->count; i++) {
        strings_add(&taken, all->items[i].entry.name);
        for (size_t j = 0; j < i; j++)
            if (string_equal(all->items[i].entry.name, all->items[j].entry.name))
                clashes[i] = clashes[j] = true;
    }
    for (size_t i = 0; i < all->count; i++) {
        Submission *submission = &all->items[i];
        bool is_plain_folder = submission->system == SYSTEM_NONE &&
                               string_equal(submission->key, submission->entry.name);
        if (clashes[i] && !is_plain_folder)
            add_unused_suffix(&submission->entry.name, submission->key, &taken);
    }
    strings_free(&taken);
    free(clashes);
}

static bool is_with_suffix(const char *name, const char *plain, const char *key)
{
    char *marked = with_suffix(plain, key);
    bool is_same = string_equal(name, marked);
    free(marked);
    return is_same;
}

/* The name that the same file had before a clash came or went, or NULL. */
static const char *earlier_name(const Entries *stored, const Entry *submission)
{
    const char *file = path_name(submission->source);
    const char *earlier = NULL;
    for (size_t i = 0; i < stored->count; i++) {
        const Entry *entry = &stored->items[i];
        if (!entry->from_class || !entry->source || !string_equal(path_name(entry->source), file))
            continue;
        if (string_equal(entry->name, submission->name))
            return NULL;
        if (is_with_suffix(entry->name, submission->name, file) ||
            is_with_suffix(submission->name, entry->name, file))
            earlier = entry->name;
    }
    return earlier;
}

void keep_stored_names(const Entries *stored, Entries *submissions)
{
    Strings kept = {0};
    Strings taken = {0};
    for (size_t i = 0; i < submissions->count; i++) {
        const char *earlier = earlier_name(stored, &submissions->items[i]);
        if (earlier)
            strings_add(&kept, earlier);
        strings_add(&taken, earlier ? earlier : submissions->items[i].name);
    }
    Entries named = {0};
    for (size_t i = 0; i < submissions->count; i++) {
        Entry entry = submissions->items[i];
        const char *earlier = earlier_name(stored, &entry);
        if (earlier)
            string_replace(&entry.name, earlier);
        else if (strings_contain(&kept, entry.name))
            add_unused_suffix(&entry.name, path_name(entry.source), &taken);
        entries_put(&named, entry);
    }
    free(submissions->items);
    *submissions = named;
    strings_free(&kept);
    strings_free(&taken);
}
