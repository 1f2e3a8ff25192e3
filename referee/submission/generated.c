#include "submission/generated.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/index.h"
#include "os/files.h"
#include "submission/file_name.h"

enum { MAX_FOLDERS_DROPPED = 100 };

static const char package_folders[] = "node_modules bower_components site-packages CMakeFiles "
                                      ".stack-work dist-newstyle .m2 .npm .yarn .cache";
/* A student could give these names to the folder that has all their work. */
static const char build_folders[] = "target build dist out bin obj vendor Debug Release";
/* Files that give a folder away, whatever it is called. */
static const char build_marks[] = "CMakeCache.txt CACHEDIR.TAG pyvenv.cfg";

static bool last_part_is_among(const char *path, size_t length, const char *names)
{
    const char *slash = memrchr(path, '/', length);
    size_t start = slash ? (size_t)(slash + 1 - path) : 0;
    return part_is_among(path + start, length - start, names);
}

size_t package_folder_length(const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (last_part_is_among(path, (size_t)(slash - path), package_folders))
            return (size_t)(slash - path);
    return 0;
}

File file_for_overfull_folder(const char *path, size_t folder_length)
{
    return (File){.path = string_format("%.*s/...", (int)folder_length, path),
                  .kind = FILE_SPECIAL,
                  .size = MAX_SUBMISSION_BYTES + 1};
}

/* What some files take of the limits. */
typedef struct {
    int64_t bytes, files;
} Load;

/* A file that could never be admitted weighs more than is allowed. */
static void add_load(Load *load, const File *file)
{
    Bundle alone = {0};
    bool is_allowed = bundle_admit(&alone, file->path, file->size);
    load->bytes += is_allowed ? file->size : MAX_SUBMISSION_BYTES + 1;
    load->files++;
}

static double share_of_limits(Load load)
{
    return MAX((double)load.bytes / (double)MAX_SUBMISSION_BYTES,
               (double)load.files / MAX_SUBMISSION_FILES);
}

typedef struct {
    Index marked; /* the folders that have a build's mark in them */
    char *home;   /* what the paths of all the student's sources start with */
} Clues;

static Clues find_clues(const Files *listed)
{
    Clues clues = {0};
    for (size_t i = 0; i < listed->count; i++) {
        const char *path = listed->items[i].path;
        if (path_name(path) > path && word_is_among(path_name(path), build_marks))
            index_set(&clues.marked, hash_bytes(0, path, (size_t)(path_name(path) - path - 1)), i);
        if (!file_name_language(path) || package_folder_length(path) > 0)
            continue;
        clues.home = clues.home ? clues.home : string_copy(path);
        size_t shared = 0;
        while (clues.home[shared] && clues.home[shared] == path[shared])
            shared++;
        clues.home[shared] = '\0';
    }
    return clues;
}

/* Of the outermost generated folder on the path; 0 for none. */
static size_t generated_length(const Clues *clues, const char *path)
{
    size_t packages = package_folder_length(path);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        size_t length = (size_t)(slash - path);
        bool has_all_sources = clues->home && strncmp(clues->home, path, length + 1) == 0;
        bool is_built = index_find(&clues->marked, hash_bytes(0, path, length), NULL) ||
                        last_part_is_among(path, length, build_folders);
        if (length == packages || (is_built && !has_all_sources))
            return length;
    }
    return 0;
}

typedef struct {
    char *path;
    Load load;
} GeneratedFolder;

typedef LIST_OF(GeneratedFolder) GeneratedFolders;

static int compare_largest_first(const void *a, const void *b)
{
    const GeneratedFolder *first = a;
    const GeneratedFolder *second = b;
    double more = share_of_limits(second->load) - share_of_limits(first->load);
    return more > 0 ? 1 : more < 0 ? -1 : strcmp(first->path, second->path);
}

static GeneratedFolders find_generated(const Files *listed)
{
    Clues clues = find_clues(listed);
    GeneratedFolders folders = {0};
    Index places = {0};
    for (size_t i = 0; i < listed->count; i++) {
        const File *file = &listed->items[i];
        size_t length = generated_length(&clues, file->path);
        if (length == 0)
            continue;
        uint64_t hash = hash_bytes(0, file->path, length);
        size_t place = folders.count;
        if (!index_find(&places, hash, &place) || place >= folders.count) {
            place = folders.count;
            index_set(&places, hash, place);
            LIST_ADD(&folders, (GeneratedFolder){.path = string_copy_part(file->path, length)});
        }
        add_load(&folders.items[place].load, file);
    }
    LIST_SORT(&folders, compare_largest_first);
    index_free(&places);
    index_free(&clues.marked);
    free(clues.home);
    return folders;
}

void bundle_drop_generated(Bundle *bundle, const Files *listed)
{
    Load total = {bundle->bytes_taken, bundle->files_taken};
    for (size_t i = 0; i < listed->count; i++)
        add_load(&total, &listed->items[i]);
    if (share_of_limits(total) <= 1)
        return;
    GeneratedFolders folders = find_generated(listed);
    for (size_t i = 0; i < folders.count; i++) {
        const GeneratedFolder *folder = &folders.items[i];
        if (share_of_limits(total) > 1 && bundle->dropped.count < MAX_FOLDERS_DROPPED) {
            strings_add(&bundle->dropped, folder->path);
            total.bytes -= folder->load.bytes;
            total.files -= folder->load.files;
        }
        free(folder->path);
    }
    free(folders.items);
}

bool bundle_has_dropped(const Bundle *bundle, const char *path)
{
    for (size_t i = 0; i < bundle->dropped.count; i++)
        if (path_is_within(path, bundle->dropped.items[i]))
            return true;
    return false;
}
