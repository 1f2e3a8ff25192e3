#include "intake/tidy.h"

#include <stdlib.h>
#include <string.h>

#include "intake/accents.h"
#include "os/files.h"
#include "submission/archive_reader.h"
#include "submission/file_name.h"
#include "submission/generated.h"
#include "tournament/folder_paths.h"

enum { MAX_LINK_HOPS = 8, MAX_FOLDERS_NAMED = 3 };

static void drop_freed(Files *files)
{
    size_t kept = 0;
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].path)
            files->items[kept++] = files->items[i];
    files->count = kept;
}

typedef struct {
    int64_t bytes, members;
} Skipped;

static void skip(Bundle *bundle, Skipped *skipped, const File *member)
{
    if (member->size < 0 || member->size > MAX_BYTES_SKIPPED - skipped->bytes)
        bundle_refuse(bundle, REFUSAL_TOO_LARGE);
    else
        skipped->bytes += member->size;
    if (++skipped->members > MAX_FILES_SKIPPED)
        bundle_refuse(bundle, REFUSAL_TOO_MANY_FILES);
}

static bool next_member(ArchiveReader *reader, const char *prefix, File *member)
{
    if (!archive_reader_next(reader, member))
        return false;
    char *path = string_format("%s%s", prefix, member->path);
    free(member->path);
    member->path = path;
    return true;
}

static bool is_work(const File *member)
{
    return member->kind != FILE_FOLDER && !file_name_is_ignored(member->path);
}

/* Reads the names only, and no further than unpacking would go. */
static void drop_generated(Bundle *bundle, const File *archive, const char *prefix, Skipped skipped)
{
    ArchiveReader *reader = archive_reader_open_bytes(&archive->bytes);
    Files listed = {0};
    Bundle passed = {0};
    for (File member; !passed.refusal && next_member(reader, prefix, &member);) {
        skip(&passed, &skipped, &member);
        if (is_work(&member))
            LIST_ADD(&listed, member);
        else
            file_free(&member);
    }
    bundle_drop_generated(bundle, &listed);
    files_free(&listed);
    archive_reader_close(reader);
}

static void unpack(Bundle *bundle, const File *archive, const char *prefix, Skipped *skipped,
                   Files *members)
{
    drop_generated(bundle, archive, prefix, *skipped);
    ArchiveReader *reader = archive_reader_open_bytes(&archive->bytes);
    for (File member; !bundle->refusal && next_member(reader, prefix, &member);) {
        bool is_wanted = is_work(&member) && !bundle_has_dropped(bundle, member.path);
        if (!is_wanted)
            skip(bundle, skipped, &member);
        if (!is_wanted || !bundle_admit(bundle, member.path, member.size)) {
            file_free(&member);
            continue;
        }
        if (member.kind == FILE_REGULAR)
            archive_reader_read_admitted(reader, bundle, &member);
        LIST_ADD(members, member);
    }
    if (archive_reader_trouble(reader))
        bundle_refuse(bundle, REFUSAL_DAMAGED);
    archive_reader_close(reader);
}

static bool is_archive(const File *file)
{
    return file->kind == FILE_REGULAR && file_name_is_archive(file->path);
}

/* Archives that come with source files are data or old versions, and stay as they are. The list of
 * languages must not grow: that would change the fingerprints of stored entries. */
static size_t count_archives_to_unpack(const Files *files)
{
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++) {
        const char *language = file_name_language(files->items[i].path);
        if (language && word_is_among(language, "python lisp javascript java c c++"))
            return 0;
        count += is_archive(&files->items[i]);
    }
    return count;
}

static void unpack_all(Bundle *bundle, bool apart, Skipped *skipped)
{
    Files unpacked = {0};
    for (size_t i = 0; i < bundle->files.count; i++) {
        File *file = &bundle->files.items[i];
        if (!is_archive(file))
            continue;
        char *stem = file_name_stem(file->path);
        bool has_folder = apart && !word_is_among(stem, ". ..");
        char *prefix = string_format("%.*s%s%s", (int)(path_name(file->path) - file->path),
                                     file->path, has_folder ? stem : "", has_folder ? "/" : "");
        /* Its contents count in its place, so that packing changes no verdict. */
        bundle->files_taken--;
        unpack(bundle, file, prefix, skipped, &unpacked);
        bundle_take_room(bundle, file->path, -(int64_t)file->bytes.length);
        file_free(file);
        free(prefix);
        free(stem);
    }
    drop_freed(&bundle->files);
    for (size_t i = 0; i < bundle->files.count; i++)
        LIST_ADD(&unpacked, bundle->files.items[i]);
    free(bundle->files.items);
    bundle->files = unpacked;
}

static const File *follow(const Files *files, const File *link)
{
    for (int hops = 0; link && link->kind == FILE_LINK && hops < MAX_LINK_HOPS; hops++) {
        const char *target = text_string(&link->bytes);
        int folder = target[0] == '/' ? 0 : (int)(path_name(link->path) - link->path);
        char *joined = string_format("%.*s%s", folder, link->path, target);
        char *path = file_name_normalize(joined);
        link = path ? files_find(files, path) : NULL;
        free(path);
        free(joined);
    }
    return link && link->kind == FILE_REGULAR ? link : NULL;
}

static void copy_link_targets(Bundle *bundle)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        File *file = &bundle->files.items[i];
        const File *target = file->kind == FILE_LINK ? follow(&bundle->files, file) : NULL;
        if (!target)
            continue;
        bundle->files_taken--;
        if (!bundle_admit(bundle, file->path, (int64_t)target->bytes.length))
            return;
        text_truncate(&file->bytes, 0);
        text_add_bytes(&file->bytes, target->bytes.data, target->bytes.length);
        file->kind = FILE_REGULAR;
    }
}

/* An archive can hold both `a` and `a/b`; a disk cannot. */
static bool is_also_folder(const Files *files, size_t place)
{
    const char *path = files->items[place].path;
    for (size_t i = place + 1; i < files->count; i++) {
        if (!string_starts_with(files->items[i].path, path))
            break;
        if (files->items[i].path[strlen(path)] == '/')
            return true;
    }
    return false;
}

/* A student who tried the referee may have zipped its results too. */
static Strings find_tournaments(const Files *files)
{
    Strings folders = {0};
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i].path;
        if (!string_ends_with(path, "/" LOG_FILE))
            continue;
        char *folder = string_copy_part(path, (size_t)(path_name(path) - path - 1));
        char *settings = path_join(folder, TOURNAMENT_FILE);
        if (files_find(files, settings))
            strings_add(&folders, folder);
        free(settings);
        free(folder);
    }
    return folders;
}

static void drop_ignored(Files *files)
{
    Strings tournaments = find_tournaments(files);
    for (size_t i = 0; i < files->count; i++) {
        bool is_ignored = file_name_is_ignored(files->items[i].path);
        for (size_t j = 0; j < tournaments.count; j++)
            is_ignored |= path_is_within(files->items[i].path, tournaments.items[j]);
        if (is_ignored)
            file_free(&files->items[i]);
    }
    drop_freed(files);
    strings_free(&tournaments);
}

static void keep_regular(Bundle *bundle)
{
    for (size_t i = 0; i < bundle->files.count; i++) {
        File *file = &bundle->files.items[i];
        if (file->kind == FILE_REGULAR && !is_also_folder(&bundle->files, i))
            continue;
        if (file->kind == FILE_UNREADABLE)
            bundle_refuse(bundle, REFUSAL_UNREADABLE);
        else if (file->kind != FILE_FOLDER)
            strings_add(&bundle->left_out, file->path);
        file_free(file);
    }
    drop_freed(&bundle->files);
}

/* Its files import each other by its name, so it is not needless. */
static bool is_python_package(const Files *files, const char *path, size_t length)
{
    char *mark = string_format("%.*s/__init__.py", (int)length, path);
    bool is_package = files_find(files, mark) != NULL;
    free(mark);
    return is_package;
}

/* In a sorted list, what the first and the last share is shared by all. */
static void strip_outer_folders(Files *files)
{
    const char *first = files->items[0].path;
    const char *last = files->items[files->count - 1].path;
    size_t shared = 0;
    for (size_t i = 0; first[i] && first[i] == last[i]; i++) {
        if (first[i] != '/')
            continue;
        if (is_python_package(files, first, i))
            break;
        shared = i + 1;
    }
    for (size_t i = 0; shared > 0 && i < files->count; i++)
        string_replace(&files->items[i].path, files->items[i].path + shared);
}

void bundle_tidy(Bundle *bundle)
{
    Skipped skipped = {0};
    for (int depth = 0; !bundle->refusal; depth++) {
        size_t archives = count_archives_to_unpack(&bundle->files);
        if (archives == 0)
            break;
        if (depth == MAX_ARCHIVE_DEPTH)
            bundle_refuse(bundle, REFUSAL_TOO_NESTED);
        else
            unpack_all(bundle, archives > 1, &skipped);
    }
    files_sort(&bundle->files);
    drop_ignored(&bundle->files);
    copy_link_targets(bundle);
    if (bundle->bytes_taken + bundle->packed_bytes_taken > MAX_SUBMISSION_BYTES)
        bundle_refuse(bundle, REFUSAL_TOO_LARGE); /* archives that stay count like any file */
    if (!bundle->refusal)
        files_match_accents(&bundle->files);
    keep_regular(bundle);
    if (bundle->files.count == 0)
        bundle_refuse(bundle, bundle->left_out.count ? REFUSAL_ONLY_LINKS : REFUSAL_EMPTY);
    if (bundle->refusal)
        files_free(&bundle->files);
    else
        strip_outer_folders(&bundle->files);
}

void bundle_note_left_out(const Bundle *bundle, const char *name, Strings *notes)
{
    if (bundle->left_out.count > 0)
        strings_add_owned(notes,
                          string_format("%s: left out %.200s%s. A link must lead to a file inside "
                                        "the submission, and a path must stay inside it.",
                                        name, bundle->left_out.items[0],
                                        bundle->left_out.count > 1 ? " and more" : ""));
    Text folders = {0};
    for (size_t i = 0; i < bundle->dropped.count && i <= MAX_FOLDERS_NAMED; i++)
        text_format(&folders, "%s%.200s", i ? ", " : "",
                    i < MAX_FOLDERS_NAMED ? bundle->dropped.items[i] : "and more");
    if (folders.length > 0)
        strings_add_owned(notes,
                          string_format("%s: left out %s, to stay within %d files and 64 MiB. If "
                                        "the program needs something from there, hand in only that "
                                        "part of it.",
                                        name, folders.data, MAX_SUBMISSION_FILES));
    text_free(&folders);
}
