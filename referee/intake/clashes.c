#include "intake/clashes.h"

#include <stdlib.h>
#include <string.h>

#include "base/index.h"
#include "intake/entry_name.h"
#include "submission/bundle.h"

enum { SUFFIX_DIGITS = 6 };

char *name_with_suffix(const char *name, const char *key)
{
    char *ending = string_format("-%.*s", SUFFIX_DIGITS, digest_of(key, strlen(key)).text);
    char *marked = entry_name_from(name, ending);
    free(ending);
    return marked;
}

void add_unused_suffix(char **name, const char *key, Strings *taken)
{
    char *marked = name_with_suffix(*name, key);
    for (int attempt = 2; strings_contain(taken, marked); attempt++) {
        char *other_key = string_format("%s/%d", key, attempt);
        free(marked);
        marked = name_with_suffix(*name, other_key);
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
    Index by_name = {0};
    for (size_t i = 0; i < all->count; i++) {
        const char *name = all->items[i].entry.name;
        uint64_t hash = hash_string(name);
        size_t other = 0;
        if (index_find(&by_name, hash, &other))
            clashes[i] = clashes[other] = true;
        index_set(&by_name, hash, i);
        strings_add(&taken, name);
    }
    index_free(&by_name);
    for (size_t i = 0; i < all->count; i++) {
        Submission *submission = &all->items[i];
        bool is_plain_folder =
            !submission->system && string_equal(submission->key, submission->entry.name);
        if (clashes[i] && !is_plain_folder)
            add_unused_suffix(&submission->entry.name, submission->key, &taken);
    }
    strings_free(&taken);
    free(clashes);
}
