#include "intake/class.h"

#include <fcntl.h>
#include <unistd.h>

#include "intake/arrival.h"
#include "intake/import_archive.h"
#include "intake/import_folder.h"
#include "submission/disk_tree.h"

static bool import_path(Import *import)
{
    int descriptor = open(import->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return fail_usage(import->error, "cannot read the class %s: %m", import->path);
    File before = file_from_status(NULL, &status);
    bool imported = true;
    if (before.kind == FILE_FOLDER) {
        imported = import_folder(import);
    } else if (file_is_arriving(import->path, &before, import->quiet)) {
        import->unsettled->whole_class = true;
    } else {
        imported = import_archive(import, descriptor);
        fstat(descriptor, &status);
        import->unsettled->whole_class = file_from_status(NULL, &status).changed != before.changed;
    }
    close(descriptor);
    return imported || import->unsettled->whole_class;
}

bool intake_class_settled(const char *store, const char *path, Nanos quiet, Entries *entries,
                          Strings *notes, Unsettled *unsettled, Error *error)
{
    Unsettled found = {0};
    Import import = {.path = path,
                     .quiet = quiet,
                     .entry_store = {.store = store},
                     .notes = notes,
                     .unsettled = &found,
                     .error = error};
    bool imported = import_path(&import) &&
                    (found.whole_class || entry_store_commit(&import.entry_store, error));
    for (size_t i = 0; imported && !found.whole_class && i < import.taken.count; i++)
        entries_put(entries, entry_copy(&import.taken.items[i]));
    strings_add_all(&unsettled->names, &found.names);
    unsettled->whole_class |= found.whole_class;
    strings_free(&found.names);
    entries_free(&import.taken);
    entry_store_close(&import.entry_store);
    submissions_free(&import.submissions);
    files_free(&import.listing);
    return imported;
}

bool intake_class(const char *store, const char *path, Entries *entries, Strings *notes,
                  Error *error)
{
    Unsettled unsettled = {0};
    bool imported = intake_class_settled(store, path, 0, entries, notes, &unsettled, error);
    if (imported && (unsettled.whole_class || unsettled.names.count > 0))
        imported = fail_host(error,
                             "%s changed while it was being read. Let the copy or the download "
                             "finish, then run the same command again",
                             path);
    strings_free(&unsettled.names);
    return imported;
}
