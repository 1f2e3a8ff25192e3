#include "run/hand_in/upload_entries.h"

#include <stdlib.h>

#include "base/index.h"
#include "intake/course_files.h"
#include "intake/roster/person.h"
#include "intake/roster/spelling.h"
#include "intake/written_time.h"
#include "os/files.h"
#include "os/untrusted_tree.h"
#include "tournament/folder_paths.h"
#include "uploads/version_files.h"

/* The students on the roster by name, as a roster's matching finds them. */
static Index index_names(const Uploads *uploads)
{
    Index names = {0};
    for (size_t i = 0; i < uploads->links.count; i++) {
        const Link *link = &uploads->links.items[i];
        if (!link->is_on_roster)
            continue;
        NameKeys keys = person_name_keys(&(Person){.student = link->student});
        for (size_t j = 0; j < keys.count; j++)
            lookup_add(&names, keys.items[j], i);
        free(keys.items);
    }
    return names;
}

/* What another export of the class may find them by: their login too, but no shared name. */
static Student as_submitter(const Link *link, const Index *names)
{
    const Strings *logins = &link->ids[ID_LOGIN];
    Student student = link->student;
    student.account = student.account ?: logins->count > 0 ? logins->items[0] : NULL;
    if (lookup_find(names, name_key(student.display_name)) == SEVERAL)
        student.display_name = NULL;
    return student_copy(&student);
}

static Entry entry_of(const Uploads *uploads, size_t place, const Version *version,
                      const Index *names)
{
    Entry entry = {
        .name = string_copy(uploads->entries.items[place].name),
        .kind = ENTRY_FILES,
        .fingerprint = string_copy(version->fingerprint),
        .source = version_upload_path(uploads->folder, place, version->number),
        .refusal = string_copy(version->refusal),
        .submitted = time_in_utc(version->received / SECOND),
        .course_system = string_copy(UPLOADS_SYSTEM),
        .match = string_copy("id"),
    };
    Students members = {0};
    for (size_t i = 0; i < uploads->links.count; i++) {
        if (!link_is_member(&uploads->links.items[i], place))
            continue;
        students_add(&members, &uploads->links.items[i].student);
        LIST_ADD(&entry.submitters, as_submitter(&uploads->links.items[i], names));
    }
    entry_set_members(&entry, members);
    return entry;
}

void upload_entries_update(const Uploads *uploads, EntryChanges *changes)
{
    Words present = {0};
    Index names = index_names(uploads);
    for (size_t i = 0; i < uploads->entries.count; i++) {
        const Version *playing = versions_playing(&uploads->entries.items[i].versions);
        Entry entry = playing ? entry_of(uploads, i, playing, &names) : (Entry){0};
        if (entry.members.count > 0) {
            LIST_ADD(&present, uploads->entries.items[i].name);
            entry_changes_join(changes, entry);
        } else {
            entry_free(&entry);
        }
    }
    const Entries *entries = &changes->tournament->entries;
    for (size_t i = entries->count; i-- > 0;) {
        const Entry *entry = &entries->items[i];
        if (entry_was_uploaded_here(entry) && !words_contain(&present, entry->name))
            entry_changes_leave(changes, entry->name);
    }
    free(present.items);
    index_free(&names);
}

static bool is_in_use(const Uploads *uploads, const Tournament *tournament, const char *fingerprint)
{
    for (size_t i = 0; i < uploads->entries.count; i++)
        for (size_t j = 0; j < uploads->entries.items[i].versions.count; j++)
            if (string_equal(uploads->entries.items[i].versions.items[j]->fingerprint, fingerprint))
                return true;
    for (size_t i = 0; i < tournament->entries.count; i++)
        if (string_equal(entry_own_fingerprint(&tournament->entries.items[i]), fingerprint))
            return true;
    return string_equal(tournament->course_files, fingerprint);
}

static void remove_files_of(const char *fingerprint, const Tournament *tournament,
                            const char *store)
{
    Entry entry = {.kind = ENTRY_FILES, .fingerprint = string_copy(fingerprint)};
    course_files_lay_over(tournament->course_files, &entry);
    char *copy = stored_copy_path(store, fingerprint);
    char *build = string_format("%s/" BUILDS_FOLDER "/%s", store, entry.fingerprint);
    tree_remove(copy);
    untrusted_tree_remove(build);
    free(build);
    free(copy);
    entry_free(&entry);
}

void upload_entries_prune(Uploads *uploads, const Tournament *tournament, const char *store)
{
    for (size_t i = 0; i < uploads->entries.count; i++) {
        Versions *versions = &uploads->entries.items[i].versions;
        for (Version *spare;
             versions->count > KEPT_VERSIONS && (spare = versions_find_spare(versions));) {
            char *fingerprint = string_copy(spare->fingerprint);
            version_delete(uploads->folder, i, spare->number);
            versions_remove(versions, spare);
            if (fingerprint && !is_in_use(uploads, tournament, fingerprint))
                remove_files_of(fingerprint, tournament, store);
            free(fingerprint);
        }
    }
}
