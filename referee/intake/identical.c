#include "intake/identical.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/decoder.h"
#include "os/files.h"
#include "submission/disk_tree.h"
#include "submission/file_name.h"
#include "submission/starters.h"
#include "tournament/folder_paths.h"

typedef struct {
    Digest digest;
    char *label;
    bool is_ours;
} Content;

typedef LIST_OF(Content) Contents;

static Digest digest_of_source(const Text *bytes)
{
    Text source = {0};
    text_add_decoded(&source, text_string(bytes), bytes->length);
    while (source.length > 0 && source.data[source.length - 1] == '\n')
        text_truncate(&source, source.length - 1);
    Digest digest = digest_of(text_string(&source), source.length);
    text_free(&source);
    return digest;
}

static Digest digest_of_file(const File *file)
{
    const Text *bytes = &file->bytes;
    bool is_text = file_name_language(file->path) || strlen(text_string(bytes)) == bytes->length;
    return is_text ? digest_of_source(bytes) : digest_of(text_string(bytes), bytes->length);
}

/* That of a single file is the file's own. */
static Digest digest_of_files(const Files *files)
{
    Strings digests = {0};
    for (size_t i = 0; i < files->count; i++)
        if (!file_name_is_document(files->items[i].path))
            strings_add(&digests, digest_of_file(&files->items[i]).text);
    strings_sort(&digests);
    Text joined = {0};
    for (size_t i = 0; i < digests.count; i++)
        text_add(&joined, digests.items[i]);
    Digest digest =
        digests.count ? digest_of(joined.data, joined.length) : files_fingerprint(files);
    if (digests.count == 1)
        snprintf(digest.text, sizeof digest.text, "%s", digests.items[0]);
    text_free(&joined);
    strings_free(&digests);
    return digest;
}

static void add_entry(Contents *contents, const char *store, const Entry *entry)
{
    if (entry->refusal || !entry->fingerprint || (entry->in_rubric && entry->kind == ENTRY_BUILTIN))
        return;
    Content item = {.digest = digest_of(entry->fingerprint, strlen(entry->fingerprint)),
                    .label = string_copy(entry->name)};
    if (entry->kind == ENTRY_FILES && digest_is_valid(entry->fingerprint)) {
        char *path = stored_copy_path(store, entry_own_fingerprint(entry));
        Files files = {0};
        Error ignored; /* the builder reports a copy that cannot be read */
        if (disk_tree_load(path, &files, &ignored))
            item.digest = digest_of_files(&files);
        files_free(&files);
        free(path);
    }
    LIST_ADD(contents, item);
}

static void add_ours(Contents *contents, const Game *game)
{
    for (const StarterKind *kind = starter_kinds; kind->name; kind++) {
        char *starter = starter_text(game, kind->name);
        if (starter)
            LIST_ADD(contents,
                     (Content){digest_of_source(&(Text){starter, strlen(starter), 0}),
                               kind->is_engine
                                   ? string_format("the %s starter for %s", kind->name, game->name)
                                   : string_format("the %s for %s", kind->name, game->name),
                               true});
        free(starter);
    }
    char *path = game_engine_path(game->name);
    Text engine = {0};
    Error ignored;
    if (file_read(path, (size_t)MAX_SUBMISSION_BYTES, &engine, &ignored))
        LIST_ADD(contents, (Content){digest_of(text_string(&engine), engine.length),
                                     string_format("our %s", path_name(path)), true});
    text_free(&engine);
    free(path);
}

/* Reports the entries from `first` on that are like it, and takes their labels. */
static void report_set(Contents *contents, size_t first, Strings *notes)
{
    Text names = {0};
    const char *ours = NULL;
    size_t count = 0;
    for (size_t i = first; i < contents->count; i++) {
        Content *other = &contents->items[i];
        if (!other->label || !string_equal(other->digest.text, contents->items[first].digest.text))
            continue;
        if (other->is_ours) {
            ours = other->label;
            break;
        }
        text_format(&names, "%s%s", count++ ? ", " : "", other->label);
        string_replace(&other->label, NULL);
    }
    if (ours || count > 1)
        strings_add_owned(notes, string_format("Identical to %s: %s", ours ? ours : "each other",
                                               text_string(&names)));
    text_free(&names);
}

/* Names, reports, encodings and line endings do not make two entries differ. */
void find_identical(const char *store, const Entries *entries, Strings *notes)
{
    Contents contents = {0};
    bool has_files = false;
    for (size_t i = 0; i < entries->count; i++) {
        add_entry(&contents, store, &entries->items[i]);
        has_files |= entries->items[i].kind == ENTRY_FILES;
    }
    for (const Game *const *game = known_games(); has_files && *game; game++)
        add_ours(&contents, *game);
    for (size_t i = 0; i < contents.count; i++)
        if (contents.items[i].label && !contents.items[i].is_ours)
            report_set(&contents, i, notes);
    for (size_t i = 0; i < contents.count; i++)
        free(contents.items[i].label);
    free(contents.items);
}
