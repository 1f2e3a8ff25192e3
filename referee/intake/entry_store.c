#include "intake/entry_store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "intake/tidy.h"
#include "os/files.h"
#include "submission/disk_tree.h"
#include "tournament/folder_paths.h"

/* syncfs also waits for what other programs have written, so a few files go one by one. */
enum { MAX_SYNCED_SINGLY = 12, ABANDONED_AFTER_SECONDS = 3600 };

/* A run that was killed leaves its waiting copies behind. */
static void remove_abandoned(const char *folder)
{
    Files listed = {0};
    Error ignored;
    disk_tree_list(folder, NULL, SIZE_MAX, &listed, &ignored);
    for (size_t i = 0; i < listed.count; i++) {
        const File *file = &listed.items[i];
        if (strchr(file->path, '/') ||
            time(NULL) - file->changed / SECOND < ABANDONED_AFTER_SECONDS)
            continue;
        char *path = path_join(folder, file->path);
        tree_remove(path);
        free(path);
    }
    files_free(&listed);
}

static bool open_incoming(EntryStore *entry_store, Error *error)
{
    if (entry_store->incoming)
        return true;
    char *parent = path_join(entry_store->store, INCOMING_FOLDER);
    char *incoming = path_join(parent, "XXXXXX");
    bool opened = directory_make(parent, error) &&
                  (mkdtemp(incoming) || fail_host(error, "cannot make a folder in %s: %m", parent));
    if (opened) {
        remove_abandoned(parent);
        entry_store->incoming = string_copy(incoming);
    }
    free(incoming);
    free(parent);
    return opened;
}

static bool is_stored(const EntryStore *entry_store, const char *fingerprint, const Files *wanted)
{
    char *path = stored_copy_path(entry_store->store, fingerprint);
    Files stored = {0};
    Error ignored;
    bool is_whole = disk_tree_load(path, &stored, &ignored) && stored.count == wanted->count;
    for (size_t i = 0; is_whole && i < stored.count; i++) {
        const File *a = &stored.items[i];
        const File *b = &wanted->items[i];
        is_whole = string_equal(a->path, b->path) && a->bytes.length == b->bytes.length &&
                   memcmp(text_string(&a->bytes), text_string(&b->bytes), a->bytes.length) == 0;
    }
    files_free(&stored);
    free(path);
    return is_whole;
}

bool entry_store_put_files(EntryStore *entry_store, const Files *files, const char *fingerprint,
                           Error *error)
{
    if (strings_contain(&entry_store->waiting, fingerprint) ||
        is_stored(entry_store, fingerprint, files))
        return true;
    if (!open_incoming(entry_store, error))
        return false;
    char *root = path_join(entry_store->incoming, fingerprint);
    bool written = true;
    for (size_t i = 0; written && i < files->count; i++)
        written = disk_tree_write(root, &files->items[i], 0666, error);
    strings_add(&entry_store->waiting, fingerprint);
    free(root);
    return written;
}

bool entry_store_put(EntryStore *entry_store, Bundle *bundle, Entry *entry, Error *error)
{
    bundle_tidy(bundle);
    if (bundle->refusal) {
        Text key = {0};
        text_format(&key, "refused %d", (int)bundle->refusal);
        entry->refusal = string_copy(refusal_text(bundle->refusal));
        entry->fingerprint = string_copy(digest_of(key.data, key.length).text);
        text_free(&key);
        return true;
    }
    entry->fingerprint = string_copy(files_fingerprint(&bundle->files).text);
    return entry_store_put_files(entry_store, &bundle->files, entry->fingerprint, error);
}

static bool sync_path(const char *folder, const char *name, int (*sync)(int), Error *error)
{
    char *path = path_join(folder, name);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool synced = descriptor >= 0 && (sync(descriptor) == 0 || errno == EINVAL);
    if (!synced)
        error_set(error, STATUS_HOST, "cannot write %s: %m", path);
    if (descriptor >= 0)
        close(descriptor);
    free(path);
    return synced;
}

static bool sync_incoming(const char *incoming, Error *error)
{
    Files listed = {0};
    bool synced = disk_tree_list(incoming, NULL, MAX_SYNCED_SINGLY, &listed, error);
    if (listed.count > MAX_SYNCED_SINGLY)
        synced = sync_path(incoming, ".", syncfs, error);
    else
        for (size_t i = 0; synced && i < listed.count; i++)
            synced = sync_path(incoming, listed.items[i].path, fsync, error);
    files_free(&listed);
    return synced;
}

bool entry_store_commit(EntryStore *entry_store, Error *error)
{
    if (!entry_store->incoming)
        return true;
    bool moved = sync_incoming(entry_store->incoming, error);
    for (size_t i = 0; moved && i < entry_store->waiting.count; i++) {
        char *from = path_join(entry_store->incoming, entry_store->waiting.items[i]);
        char *to = stored_copy_path(entry_store->store, entry_store->waiting.items[i]);
        tree_remove(to); /* if one is there, it is damaged */
        moved = rename(from, to) == 0 || fail_host(error, "cannot write %s: %m", to);
        free(from);
        free(to);
    }
    return moved && sync_path(entry_store->store, ENTRIES_FOLDER, fsync, error);
}

void entry_store_close(EntryStore *entry_store)
{
    if (entry_store->incoming) {
        tree_remove(entry_store->incoming);
        char *parent = path_join(entry_store->store, INCOMING_FOLDER);
        rmdir(parent);
        free(parent);
    }
    free(entry_store->incoming);
    strings_free(&entry_store->waiting);
    *entry_store = (EntryStore){0};
}

static char *note_path(const EntryStore *entry_store, const char *name)
{
    return string_format("%s/" SEEN_FOLDER "/%s", entry_store->store, name);
}

void entry_store_remember(const EntryStore *entry_store, const Digest *signature,
                          const char *fingerprint)
{
    char *folder = note_path(entry_store, "");
    char *path = note_path(entry_store, signature->text);
    Error ignored;
    if (directory_make(folder, &ignored))
        file_write(path, fingerprint, strlen(fingerprint), &ignored);
    free(path);
    free(folder);
}

bool entry_store_recall(const EntryStore *entry_store, const Digest *signature, Digest *fingerprint)
{
    char *path = note_path(entry_store, signature->text);
    Text note = {0};
    Error ignored;
    bool is_known = file_read(path, sizeof(Digest), &note, &ignored) && digest_is_valid(note.data);
    if (is_known) {
        memcpy(fingerprint->text, note.data, sizeof fingerprint->text);
        char *copy = stored_copy_path(entry_store->store, fingerprint->text);
        is_known = path_is_directory(copy);
        free(copy);
    }
    text_free(&note);
    free(path);
    return is_known;
}
