#include "run/built_entries.h"

#include <assert.h>
#include <stdlib.h>

typedef LIST_OF(BuiltEntry *) BuiltEntryList;

typedef struct {
    const Entry *entry;
    BuildHandler on_built;
    void *owner;
} OtherBuild;

struct BuiltEntries {
    Tournament *tournament;
    BuildQueue *queue;
    BuiltHandler on_built;
    void *owner;
    BuiltEntryList all;
    BuiltEntryList current; /* in the order of the tournament's entries */
    size_t builds_left;
    LIST_OF(OtherBuild) others;
};

static bool is_version_of(const BuiltEntry *built, const Entry *entry)
{
    return string_equal(built->name, entry->name) &&
           string_equal(built->fingerprint, entry->fingerprint);
}

static BuiltEntry *built_entry_for(BuiltEntries *built_entries, const Entry *entry)
{
    for (size_t i = 0; i < built_entries->all.count; i++)
        if (is_version_of(built_entries->all.items[i], entry))
            return built_entries->all.items[i];
    BuiltEntry *built = allocate(1, sizeof *built);
    built->name = string_copy(entry->name);
    built->fingerprint = string_copy(entry->fingerprint);
    LIST_ADD(&built_entries->all, built);
    return built;
}

static void note_build(const Tournament *tournament, const BuiltEntry *built, Entry *entry)
{
    if (entry && built->state == BUILT && is_version_of(built, entry)) {
        string_replace(&entry->language, built->program.language);
        string_replace(&entry->program, built->program.file);
        string_replace(&entry->problem, built->program.broken.detail);
        string_replace(&entry->evidence,
                       tournament->drawn_format ? built->program.broken.evidence : NULL);
    }
}

/* If the tournament wants the same version, it gets the next answer, which is as good. */
static bool take_other(BuiltEntries *built_entries, const Entry *entry, OtherBuild *other)
{
    for (size_t i = 0; i < built_entries->others.count; i++) {
        *other = built_entries->others.items[i];
        if (string_equal(other->entry->name, entry->name) &&
            string_equal(other->entry->fingerprint, entry->fingerprint)) {
            built_entries->others.items[i] =
                built_entries->others.items[--built_entries->others.count];
            return true;
        }
    }
    return false;
}

static void on_entry_built(void *owner, const Entry *entry, Program *program, const Error *error)
{
    BuiltEntries *built_entries = owner;
    OtherBuild other;
    if (take_other(built_entries, entry, &other)) {
        other.on_built(other.owner, entry, program, error);
        return;
    }
    BuiltEntry *built = built_entry_for(built_entries, entry);
    built_entries->builds_left--;
    built->state = program ? BUILT : UNBUILT;
    if (program)
        built->program = *program;
    note_build(built_entries->tournament, built,
               entries_find(&built_entries->tournament->entries, entry->name));
    built_entries->on_built(built_entries->owner, built, program ? NULL : error);
}

BuiltEntries *built_entries_open(uv_loop_t *loop, const char *store, Tournament *tournament,
                                 int jobs, BuiltHandler on_built, void *owner)
{
    BuiltEntries *built_entries = allocate(1, sizeof *built_entries);
    *built_entries = (BuiltEntries){.tournament = tournament, .on_built = on_built, .owner = owner};
    built_entries->queue =
        build_queue_open(loop, store, &tournament->settings, jobs, on_entry_built, built_entries);
    built_entries_refresh(built_entries);
    return built_entries;
}

void built_entries_close(BuiltEntries *built_entries)
{
    build_queue_close(built_entries->queue);
    for (size_t i = 0; i < built_entries->all.count; i++) {
        BuiltEntry *built = built_entries->all.items[i];
        free(built->name);
        free(built->fingerprint);
        program_free(&built->program);
        free(built->own_causes.items);
        free(built);
    }
    free(built_entries->others.items);
    free(built_entries->all.items);
    free(built_entries->current.items);
    free(built_entries);
}

void built_entries_set_options(BuiltEntries *built_entries, const BuildOptions *options)
{
    build_queue_set_options(built_entries->queue, options);
}

void built_entries_refresh(BuiltEntries *built_entries)
{
    Entries *entries = &built_entries->tournament->entries;
    built_entries->current.count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        LIST_ADD(&built_entries->current, built_entry_for(built_entries, &entries->items[i]));
        note_build(built_entries->tournament, built_entries->current.items[i], &entries->items[i]);
    }
}

size_t built_entries_count(const BuiltEntries *built_entries)
{
    return built_entries->current.count;
}

BuiltEntry *built_entries_at(const BuiltEntries *built_entries, size_t place)
{
    assert(place < built_entries->current.count);
    return built_entries->current.items[place];
}

bool built_entries_has(const BuiltEntries *built_entries, const BuiltEntry *built)
{
    const Entry *entry = entries_find(&built_entries->tournament->entries, built->name);
    return entry && is_version_of(built, entry);
}

void built_entries_build(BuiltEntries *built_entries, size_t place)
{
    BuiltEntry *built = built_entries_at(built_entries, place);
    if (built->state != UNBUILT)
        return;
    built->state = BUILDING;
    built_entries->builds_left++;
    build_queue_add(built_entries->queue, &built_entries->tournament->entries.items[place]);
}

void built_entries_build_other(BuiltEntries *built_entries, const Entry *entry,
                               BuildHandler on_built, void *owner)
{
    LIST_ADD(&built_entries->others, (OtherBuild){entry, on_built, owner});
    build_queue_add(built_entries->queue, entry);
}

void built_entries_repair(BuiltEntries *built_entries)
{
    for (size_t i = 0; i < built_entries->current.count; i++) {
        BuiltEntry *built = built_entries->current.items[i];
        if (built->state != BUILT || program_is_whole(&built->program))
            continue;
        program_free(&built->program);
        built->state = UNBUILT;
        built_entries_build(built_entries, i);
    }
}

size_t built_entries_builds_left(const BuiltEntries *built_entries)
{
    return built_entries->builds_left;
}
