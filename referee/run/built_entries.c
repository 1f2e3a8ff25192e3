#include "run/built_entries.h"

#include <stdlib.h>

typedef LIST_OF(Contender *) Contenders;

struct Lineup {
    Tournament *tournament;
    Builder *builder;
    LineupHandler on_built;
    void *owner;
    Contenders all;
    Contenders current; /* in the order of the tournament's entries */
    size_t builds_left;
};

static bool is_version_of(const Contender *contender, const Entry *entry)
{
    return string_equal(contender->name, entry->name) &&
           string_equal(contender->fingerprint, entry->fingerprint);
}

static Contender *contender_for(Lineup *lineup, const Entry *entry)
{
    for (size_t i = 0; i < lineup->all.count; i++)
        if (is_version_of(lineup->all.items[i], entry))
            return lineup->all.items[i];
    Contender *contender = allocate(1, sizeof *contender);
    contender->name = string_copy(entry->name);
    contender->fingerprint = string_copy(entry->fingerprint);
    LIST_ADD(&lineup->all, contender);
    return contender;
}

static void note_build(const Contender *contender, Entry *entry)
{
    if (entry && contender->state == BUILT && is_version_of(contender, entry)) {
        string_replace(&entry->language, contender->program.language);
        string_replace(&entry->problem, contender->program.broken.detail);
    }
}

static void on_entry_built(void *owner, const Entry *entry, Program *program, const Error *error)
{
    Lineup *lineup = owner;
    Contender *contender = contender_for(lineup, entry);
    lineup->builds_left--;
    contender->state = program ? BUILT : UNBUILT;
    if (program)
        contender->program = *program;
    note_build(contender, entries_find(&lineup->tournament->entries, entry->name));
    lineup->on_built(lineup->owner, contender, program ? NULL : error);
}

Lineup *lineup_open(uv_loop_t *loop, const char *store, Tournament *tournament, int jobs,
                    LineupHandler on_built, void *owner)
{
    Lineup *lineup = allocate(1, sizeof *lineup);
    *lineup = (Lineup){.tournament = tournament, .on_built = on_built, .owner = owner};
    lineup->builder =
        builder_open(loop, store, &tournament->settings, jobs, on_entry_built, lineup);
    lineup_refresh(lineup);
    return lineup;
}

void lineup_close(Lineup *lineup)
{
    builder_close(lineup->builder);
    for (size_t i = 0; i < lineup->all.count; i++) {
        Contender *contender = lineup->all.items[i];
        free(contender->name);
        free(contender->fingerprint);
        program_free(&contender->program);
        free(contender);
    }
    free(lineup->all.items);
    free(lineup->current.items);
    free(lineup);
}

void lineup_keep_private(Lineup *lineup, const char *class_path)
{
    builder_keep_private(lineup->builder, class_path);
}

void lineup_refresh(Lineup *lineup)
{
    Entries *entries = &lineup->tournament->entries;
    lineup->current.count = 0;
    for (size_t i = 0; i < entries->count; i++) {
        LIST_ADD(&lineup->current, contender_for(lineup, &entries->items[i]));
        note_build(lineup->current.items[i], &entries->items[i]);
    }
}

Contender *lineup_contender(const Lineup *lineup, size_t place)
{
    return lineup->current.items[place];
}

bool lineup_has(const Lineup *lineup, const Contender *contender)
{
    const Entry *entry = entries_find(&lineup->tournament->entries, contender->name);
    return entry && is_version_of(contender, entry);
}

void lineup_build(Lineup *lineup, size_t place)
{
    Contender *contender = lineup_contender(lineup, place);
    if (contender->state != UNBUILT)
        return;
    contender->state = BUILDING;
    lineup->builds_left++;
    builder_add(lineup->builder, &lineup->tournament->entries.items[place]);
}

size_t lineup_builds_left(const Lineup *lineup)
{
    return lineup->builds_left;
}
