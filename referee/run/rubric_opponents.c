#include "run/rubric_opponents.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "intake/intake.h"
#include "os/files.h"
#include "tournament/builtin.h"

#define OPPONENT_SUFFIX "-opponent"

/* A path is tried beside the rubric first, so that the two can be kept and moved together. */
static char *argument_for(const GradingOptions *grading, const char *written)
{
    const char *equals = strchr(written, '=');
    const char *path = equals ? equals + 1 : written;
    char *folder = path_folder(grading->rubric_path ?: "");
    char *beside = string_format("%s%s", folder, path);
    char *argument = *path && *path != '/' && path_exists(beside)
                         ? string_format("%.*s%s", (int)(path - written), written, beside)
                         : string_copy(written);
    free(beside);
    free(folder);
    return argument;
}

/* Without --rubric, the folder's copy of an opponent plays, wherever its files have gone. A --cmd
 * entry is given by its name. */
static Entry *find_ready(const GradingOptions *grading, const Entries *entries, const char *written)
{
    Entry *stored = entries_find_in_rubric(entries, written);
    if (stored && !grading->rubric_path)
        return stored;
    Entry *named = entries_find(entries, written);
    return named && named->kind == ENTRY_COMMAND ? named : NULL;
}

static bool take(const EntryChanges *changes, RubricOpponent opponent, const char *store,
                 Entry *entry, Error *error)
{
    char *argument = argument_for(changes->options->grading, opponent.written);
    Strings notes = {0};
    bool is_taken = intake_argument(store, argument, entry, &notes, error) &&
                    (entry->kind != ENTRY_BUILTIN ||
                     builtin_check_depth(&changes->tournament->settings, entry->source, error));
    strings_free(&notes);
    free(argument);
    return is_taken || fail_within(error, "line %zu of the rubric", opponent.line);
}

static bool check_named(const EntryChanges *changes, const Entry *named, Error *error)
{
    const Entry *stored = entries_find(&changes->tournament->entries, named->name);
    if (!stored || !stored->is_opponent || string_equal(stored->in_rubric, named->name))
        return true;
    return fail_usage(error,
                      "'%s' is the name of an opponent in the rubric. To grade an entry, give it "
                      "another name, as in: other=%s%.200s",
                      named->name, named->kind == ENTRY_BUILTIN ? "@" : "", named->source);
}

bool rubric_opponents_check(const EntryChanges *changes, Error *error)
{
    const GradingOptions *grading = changes->options->grading;
    for (size_t i = 0; i < changes->named.count; i++)
        if (!check_named(changes, &changes->named.items[i], error))
            return false;
    for (size_t i = 0; i < grading->opponents.count; i++) {
        const char *written = grading->opponents.items[i].written;
        if (find_ready(grading, &changes->named, written) ||
            find_ready(grading, &changes->tournament->entries, written))
            continue;
        Entry entry = {0};
        bool is_fine = take(changes, grading->opponents.items[i], NULL, &entry, error);
        entry_free(&entry);
        if (!is_fine)
            return false;
    }
    return true;
}

/* It keeps the name that it had, and takes none from an entry that is graded, such as @depth2. */
static void choose_name(const Entries *entries, Entry *opponent)
{
    const Entry *stored = entries_find_in_rubric(entries, opponent->in_rubric);
    char *base = string_copy_part(
        opponent->name, utf8_fit(opponent->name, strlen(opponent->name), MAX_NAME_BYTES - 20));
    if (stored)
        string_replace(&opponent->name, stored->name);
    for (int number = 1; !stored && entries_find(entries, opponent->name); number++) {
        free(opponent->name);
        opponent->name = number == 1 ? string_format("%s" OPPONENT_SUFFIX, base)
                                     : string_format("%s" OPPONENT_SUFFIX "%d", base, number);
    }
    free(base);
}

static bool add_opponent(EntryChanges *changes, RubricOpponent opponent, const char *store,
                         Error *error)
{
    Entries *entries = &changes->tournament->entries;
    const char *written = opponent.written;
    Entry *ready = find_ready(changes->options->grading, entries, written);
    Entry entry = ready ? entry_copy(ready) : (Entry){0};
    if (!ready && !take(changes, opponent, store, &entry, error)) {
        entry_free(&entry);
        return false;
    }
    entry.is_opponent = true;
    string_replace(&entry.in_rubric, written);
    if (ready) {
        entries_put(entries, entry);
        return true;
    }
    choose_name(entries, &entry);
    entry_changes_join(changes, entry);
    return entries_find_in_rubric(entries, written) ||
           fail_usage(error, "--drop names the opponent %.200s. Take its part out of the rubric",
                      written);
}

bool rubric_opponents_update(EntryChanges *changes, const char *store, Error *error)
{
    const GradingOptions *grading = changes->options->grading;
    const Entries *entries = &changes->tournament->entries;
    for (size_t i = entries->count; i-- > 0;)
        if (entries->items[i].is_opponent &&
            !grading_names_opponent(grading, entries->items[i].in_rubric))
            entry_changes_leave(changes, entries->items[i].name);
    for (size_t i = 0; i < grading->opponents.count; i++)
        if (!add_opponent(changes, grading->opponents.items[i], store, error))
            return false;
    return true;
}

bool rubric_opponent_check(const Entry *entry, const char *problem, Error *error)
{
    return !entry->in_rubric || !problem ||
           fail_usage(error,
                      "the rubric's opponent %.200s cannot play, so nobody is graded. Mend it, and "
                      "give the rubric again with --rubric. %s",
                      entry->in_rubric, problem);
}

bool rubric_opponents_check_built(const Entries *entries, Error *error)
{
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!rubric_opponent_check(entry, entry_problem(entry), error))
            return false;
    }
    return true;
}
