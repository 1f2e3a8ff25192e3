#include "run/hand_in/open_links.h"

#include <stdlib.h>
#include <unistd.h>

#include "uploads/deadline.h"
#include "uploads/enrolment.h"
#include "uploads/links_file.h"
#include "uploads/version_files.h"

static bool list_other_names(const Setup *setup, Words *names, Error *error)
{
    const Entries *entries = &setup->folder.tournament.entries;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (!entry_was_uploaded_here(entry))
            LIST_ADD(names, entry->name);
        else if (entries_find(&setup->changes.named, entry->name))
            return fail_usage(error,
                              "%s hands in by a link, and their uploads stand. To grade other "
                              "files for them, name those beside `referee grade --from`",
                              entry->name);
    }
    return true;
}

static bool enrol(const Setup *setup, Uploads *uploads, Error *error)
{
    Roster roster;
    Words reserved = {0};
    Strings warnings = {0};
    bool is_done = entry_students_read_roster(&setup->changes.students, &roster, error) &&
                   list_other_names(setup, &reserved, error) &&
                   uploads_enrol(uploads, &roster, &reserved, &warnings, error);
    for (size_t i = 0; i < warnings.count; i++)
        setup->options->notifier->warn("%s", warnings.items[i]);
    strings_free(&warnings);
    free(reserved.items);
    roster_free(&roster);
    return is_done;
}

/* A slip in --deadline must not undo what students were told is stored. */
static void set_deadline(const RunOptions *options, Uploads *uploads)
{
    if (!options->has_deadline || options->deadline == uploads->deadline)
        return;
    uploads->deadline = options->deadline;
    int later = 0;
    for (size_t i = 0; i < uploads->entries.count; i++)
        for (size_t j = 0; j < uploads->entries.items[i].versions.count; j++)
            later +=
                uploads_are_closed(uploads, uploads->entries.items[i].versions.items[j]->received);
    if (later > 0)
        options->notifier->warn("the new deadline is before %d upload%s that the old one let in. "
                                "What was taken still counts.",
                                later, plural(later));
}

bool open_links(const Setup *setup, const char *url, Uploads *uploads, Error *error)
{
    const RunOptions *options = setup->options;
    int lock = links_lock(options->out, error);
    bool is_open = lock >= 0 && links_load(options->out, uploads, error) &&
                   versions_load(uploads, error) && enrol(setup, uploads, error);
    if (is_open) {
        if (uploads->url && !string_equal(uploads->url, url))
            options->notifier->warn("the links began with %s, and now with %s. Those that you "
                                    "have sent work only where the old address still leads here.",
                                    uploads->url, url);
        string_replace(&uploads->url, url);
        set_deadline(options, uploads);
        versions_remove_unfinished(uploads);
        is_open = links_store(uploads, error);
    }
    if (lock >= 0)
        close(lock);
    return is_open;
}
