#include "builder/work_folder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "builder/sample.h"
#include "os/files.h"
#include "player/program.h"
#include "submission/disk_tree.h"
#include "submission/normalize.h"
#include "submission/overlay.h"
#include "submission/stored_copy.h"

#define MAX_PRODUCT_BYTES (256 * MIB)
enum { MAX_PRODUCTS = 20000 };

static void forget_files(WorkFolder *work)
{
    files_free(&work->files);
    free(work->all.items);
    free(work->made.items);
    work->all = work->made = (ClassifiedFiles){0};
}

static bool lay_course_over(WorkFolder *work, const BuildContext *context, Error *error)
{
    Files course = {0};
    bool is_loaded =
        stored_copy_load(context->store, context->course_files, &course, error) ||
        fail_host(error, "the copy of the course's files is gone or damaged. Give --with again");
    if (is_loaded) {
        files_normalize(&course);
        files_lay_over(&work->files, &course, &work->course_paths);
    }
    files_free(&course);
    return is_loaded;
}

bool work_folder_load(WorkFolder *work, const BuildContext *context, const Entry *entry,
                      Error *error)
{
    forget_files(work);
    strings_free(&work->course_paths);
    if (!stored_copy_load(context->store, entry_own_fingerprint(entry), &work->files, error))
        return false;
    files_normalize(&work->files);
    if (context->course_files && !lay_course_over(work, context, error))
        return false;
    work->all = classify_files(&work->files);
    return true;
}

void work_folder_load_sample(WorkFolder *work, const Language *language)
{
    forget_files(work);
    work->files = sample_files(language);
    work->all = classify_files(&work->files);
}

/* Without one, Node takes its module rules from whatever project the results are kept in, and an
 * older Node cannot tell that a `.js` file is a module. */
static bool write_node_package(const WorkFolder *work, Error *error)
{
    const Files *files = &work->files;
    bool has_scripts = false;
    bool has_imports = false;
    bool has_exports_object = false;
    for (size_t i = 0; i < files->count; i++) {
        const char *text = text_string(&files->items[i].bytes);
        if (!string_ends_with(files->items[i].path, ".js"))
            continue;
        has_scripts = true;
        has_imports |= string_starts_with(text, "import ") || strstr(text, "\nimport ");
        has_exports_object |= strstr(text, "module.exports") || strstr(text, "\nexports.");
    }
    File package = {.path = string_copy("package.json")};
    text_add(&package.bytes,
             has_imports && !has_exports_object ? "{\"type\":\"module\"}\n" : "{}\n");
    bool written = !has_scripts || path_exists_in(work->path, package.path) ||
                   path_exists_in(work->path, "Makefile") ||
                   disk_tree_write(work->path, &package, 0666, error);
    file_free(&package);
    return written;
}

static bool may_be_run(const ClassifiedFile *file)
{
    return file->role == ROLE_NATIVE || file->role == ROLE_SCRIPT ||
           string_starts_with(file_text(file), "#!");
}

bool work_folder_write(const WorkFolder *work, Error *error)
{
    bool written = true;
    for (size_t i = 0; written && i < work->all.count; i++) {
        const ClassifiedFile *file = &work->all.items[i];
        written = disk_tree_write(work->path, file->file, may_be_run(file) ? 0777 : 0666, error);
    }
    for (size_t i = 0; written && i < work->empty_folders.count; i++) {
        Error ignored; /* the build then fails as it did before */
        char *path = path_join(work->path, work->empty_folders.items[i]);
        directory_make(path, &ignored);
        free(path);
    }
    return written && write_node_package(work, error);
}

void work_folder_make_runnable(const WorkFolder *work, const char *folder, const char *file)
{
    char *path = string_format("%s/%s%s", work->path, folder, file);
    fchmodat(AT_FDCWD, path, 0755, AT_SYMLINK_NOFOLLOW);
    free(path);
}

static void add_made(WorkFolder *work, const ClassifiedFile *file)
{
    LIST_ADD(&work->made, *file);
    if (may_be_run(file))
        work_folder_make_runnable(work, "", file->file->path);
}

bool work_folder_read(WorkFolder *work, Error *error)
{
    forget_files(work);
    Files listed = {0};
    /* A build that locks or removes its own folder has made nothing. */
    bool is_read = disk_tree_list(work->path, NULL, MAX_PRODUCTS, &listed, error) ||
                   error->status != STATUS_HOST;
    int64_t room = MAX_PRODUCT_BYTES;
    for (size_t i = 0; is_read && i < listed.count; i++) {
        File *file = &listed.items[i];
        if (file->kind != FILE_REGULAR || file->size > room)
            continue;
        room -= file->size;
        is_read = disk_tree_read(work->path, file, &file->bytes, error) != READ_HOST_FAILED;
        LIST_ADD(&work->files, *file);
        *file = (File){0};
    }
    files_free(&listed);
    work->all = classify_files(&work->files);
    for (size_t i = 0; i < work->all.count; i++)
        if (!disk_tree_is_as_written(work->all.items[i].file))
            add_made(work, &work->all.items[i]);
    return is_read;
}

bool work_folder_has_lost_files(const WorkFolder *work)
{
    bool has_lost = !path_exists(work->path) ||
                    (work->file_count > 0 && count_built_files(work->path) < work->file_count);
    for (size_t i = 0; !has_lost && i < work->all.count; i++)
        has_lost = !path_exists_in(work->path, work->all.items[i].file->path);
    return has_lost;
}

void work_folder_free(WorkFolder *work)
{
    forget_files(work);
    strings_free(&work->course_paths);
    strings_free(&work->empty_folders);
    free(work->path);
}
