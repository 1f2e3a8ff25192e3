#include "intake/intake.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/unicode.h"
#include "intake/entry_name.h"
#include "intake/entry_store.h"
#include "intake/tidy.h"
#include "os/files.h"
#include "submission/disk_tree.h"
#include "submission/file_name.h"
#include "submission/generated.h"
#include "tournament/builtin.h"

static bool take_builtin(const char *builtin, Entry *entry, Error *error)
{
    if (!builtin_check(builtin, error))
        return false;
    entry->kind = ENTRY_BUILTIN;
    entry->source = string_copy(builtin);
    entry->fingerprint = builtin_fingerprint(builtin);
    if (!entry->name)
        entry->name = string_copy(builtin);
    return true;
}

/* A listing that was cut short could lack the program, so nothing is dropped to make it fit. */
static bool admit_folder(const char *path, const char *store, Bundle *bundle, Error *error)
{
    Files listed = {0};
    Files files = {0};
    bool is_listed = disk_tree_list_handed_in(path, store, MAX_FILES_SKIPPED, &listed, error);
    for (size_t i = 0; i < listed.count; i++)
        if (listed.items[i].kind != FILE_FOLDER)
            LIST_ADD(&files, listed.items[i]);
        else
            file_free(&listed.items[i]);
    if (files.count <= MAX_FILES_SKIPPED)
        bundle_drop_generated(bundle, &files);
    for (size_t i = 0; i < files.count; i++) {
        File *file = &files.items[i];
        if (!bundle_has_dropped(bundle, file->path) && bundle_admit(bundle, file->path, file->size))
            LIST_ADD(&bundle->files, *file);
        else
            file_free(file);
    }
    free(files.items);
    free(listed.items);
    return is_listed;
}

static bool gather_folder(const char *path, const char *store, Bundle *bundle, Error *error)
{
    bool gathered = admit_folder(path, store, bundle, error);
    for (size_t i = 0; gathered && !bundle->refusal && i < bundle->files.count; i++) {
        File *file = &bundle->files.items[i];
        if (file->kind != FILE_REGULAR)
            continue;
        ReadResult result = disk_tree_read(path, file, &file->bytes, error);
        if (result == READ_DENIED)
            bundle_refuse(bundle, REFUSAL_UNREADABLE);
        gathered = result == READ_DONE || result == READ_DENIED;
    }
    return gathered;
}

static bool gather_file(const char *path, const char *name, int64_t size, Bundle *bundle,
                        Error *error)
{
    if (!bundle_admit(bundle, name, size))
        return true;
    /* The user chose this file, so it is kept whatever it is called. */
    File file = {.path = string_copy(file_name_is_ignored(name) ? "engine" : name)};
    bool gathered = file_read(path, (size_t)MAX_PACKED_BYTES, &file.bytes, error);
    LIST_ADD(&bundle->files, file);
    return gathered;
}

static bool copy_in(const char *store, const char *path, const char *name,
                    const struct stat *status, Entry *entry, Strings *notes, Error *error)
{
    Bundle bundle = {0};
    EntryStore entry_store = {.store = store};
    bool copied =
        (S_ISDIR(status->st_mode) ? gather_folder(path, store, &bundle, error)
                                  : gather_file(path, name, status->st_size, &bundle, error)) &&
        entry_store_put(&entry_store, &bundle, entry, error) &&
        entry_store_commit(&entry_store, error);
    bundle_note_left_out(&bundle, entry->name, notes);
    entry_store_close(&entry_store);
    bundle_free(&bundle);
    return copied;
}

static char *default_name(const char *path, bool is_folder)
{
    char *given = string_copy(path);
    for (size_t length = strlen(given); length > 1 && given[length - 1] == '/';)
        given[--length] = '\0';
    char *real = word_is_among(path_name(given), ". ..") ? realpath(given, NULL) : NULL;
    const char *last = path_name(real ? real : given);
    char *stem = is_folder ? string_copy(last) : file_name_stem(last);
    char *name = entry_name_from(stem, "");
    free(stem);
    free(real);
    free(given);
    return name;
}

static bool take_path(const char *store, const char *path, Entry *entry, Strings *notes,
                      Error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        if (errno != ENOENT && errno != ENOTDIR)
            return fail_usage(error, "cannot read %s: %m", path);
        const char *hint = strchr(path, ' ') ? "For a command with arguments, use --cmd "
                                               "'NAME=COMMAND'"
                                             : "An entry is [NAME=]PATH, @random, @depthN or @best";
        return fail_usage(error, "%s does not exist: no such file or folder. %s",
                          *path ? path : "\"\"", hint);
    }
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
        return fail_usage(error, "%s is neither a file nor a folder", path);
    entry->kind = ENTRY_FILES;
    entry->source = string_clean_line(path);
    if (!entry->name)
        entry->name = default_name(path, S_ISDIR(status.st_mode));
    return !store || copy_in(store, path, path_name(path), &status, entry, notes, error);
}

bool intake_argument(const char *store, const char *argument, Entry *entry, Strings *notes,
                     Error *error)
{
    *entry = (Entry){0};
    const char *target = argument;
    const char *equals = strchr(argument, '=');
    if (equals && !path_exists(argument)) {
        entry->name = string_copy_part(argument, (size_t)(equals - argument));
        target = equals + 1;
    }
    bool is_builtin =
        target[0] == '@' && (!path_exists(target) || builtin_check(target + 1, error));
    bool taken = (is_builtin ? take_builtin(target + 1, entry, error)
                             : take_path(store, target, entry, notes, error)) &&
                 entry_name_check(entry->name, error);
    if (!taken) {
        entry_free(entry);
        *entry = (Entry){0};
    }
    return taken;
}

bool intake_upload(const char *store, const char *path, const char *file_name, Entry *entry,
                   Strings *notes, Error *error)
{
    struct stat status;
    return (stat(path, &status) == 0 || fail_host(error, "cannot read %s: %m", path)) &&
           copy_in(store, path, file_name, &status, entry, notes, error);
}

bool intake_command(const char *argument, Entry *entry, Error *error)
{
    *entry = (Entry){0};
    const char *equals = strchr(argument, '=');
    if (!equals || equals[1 + strspn(equals + 1, " \t")] == '\0')
        return fail_usage(error, "--cmd takes NAME=COMMAND, as in --cmd 'mine=python3 engine.py'");
    const char *command = equals + 1;
    *entry = (Entry){
        .name = string_copy_part(argument, (size_t)(equals - argument)),
        .kind = ENTRY_COMMAND,
        .fingerprint = string_copy(digest_of(command, strlen(command)).text),
        .source = string_copy(command),
        .directory = getcwd(NULL, 0),
    };
    bool taken = (entry->directory || fail_host(error, "cannot find the current folder: %m")) &&
                 entry_name_check(entry->name, error);
    if (!taken) {
        entry_free(entry);
        *entry = (Entry){0};
    }
    return taken;
}

bool intake_refresh_builtin(Entry *entry)
{
    if (entry->kind != ENTRY_BUILTIN || !entry->source)
        return false;
    char *fingerprint = builtin_fingerprint(entry->source);
    bool changed = !string_equal(fingerprint, entry->fingerprint);
    free(entry->fingerprint);
    entry->fingerprint = fingerprint;
    return changed;
}
