#include "warden/package_records.h"

#include <dirent.h>
#include <md5.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "os/files.h"
#include "os/proc_file.h"

enum { DIGEST_LENGTH = MD5_DIGEST_STRING_LENGTH - 1 };

static bool find_path(const Index *index, const char *path, size_t *place)
{
    return index_find(index, hash_string(path), place);
}

static void note_folders_above(PackageRecords *records, const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        index_set(&records->folders, hash_bytes(0, path, (size_t)(slash - path)), 0);
}

/* Its path, from where `start` points up to one of `ends`. */
static char *path_at(const char *root, const char *start, const char *ends)
{
    return string_format("%s%.*s", root, (int)strcspn(start, ends), start);
}

static void note_setting(PackageRecords *records, const char *path, const char *digest)
{
    index_set(&records->digest_by_path, hash_string(path), records->digests.count);
    strings_add_owned(&records->digests, string_copy_part(digest, strnlen(digest, DIGEST_LENGTH)));
    note_folders_above(records, path);
}

/* dpkg's lines are " PATH DIGEST", and ucf's are "DIGEST  PATH". */
static void read_settings(PackageRecords *records, const char *root, const char *name)
{
    static const char MARK[] = " /etc/";
    char *file = string_format("%s%s", root, name);
    Text text = {0};
    proc_read(file, &text);
    char *rest = text.data;
    for (const char *line = strsep(&rest, "\n"); line; line = strsep(&rest, "\n")) {
        const char *mark = strstr(line, MARK);
        const char *space = mark ? strchr(mark + 1, ' ') : NULL;
        bool is_dpkgs = mark == line && space;
        if (is_dpkgs || (mark && mark - line == DIGEST_LENGTH + 1)) {
            char *path = path_at(root, mark + 1, " ");
            note_setting(records, path, is_dpkgs ? space + 1 : line);
            free(path);
        }
    }
    text_free(&text);
    free(file);
}

static uint64_t hash_folder_of(const char *path)
{
    return hash_bytes(0, path, (size_t)(path_name(path) - 1 - path));
}

/* A package's list has a line for each of its files and folders. Every service may keep its state
 * in `misc`, and one keeps a copy of the accounts there. */
static void note_data(PackageRecords *records, const char *root, const char *list)
{
    static const char MARK[] = "\n/var/lib/";
    for (const char *line = strstr(list, MARK); line; line = strstr(line + 1, MARK)) {
        char *path = path_at(root, line + 1, "\n");
        struct stat status;
        if (!string_starts_with(line, "\n/var/lib/misc/") && lstat(path, &status) == 0 &&
            S_ISREG(status.st_mode)) {
            index_set(&records->data_folders, hash_folder_of(path), 0);
            note_folders_above(records, path);
        }
        free(path);
    }
}

static void note_sources(PackageRecords *records, const char *root, const char *list)
{
    static const char MARK[] = "\n/usr/src/";
    for (const char *line = strstr(list, MARK); line; line = strstr(line + 1, MARK)) {
        const char *name = line + strlen(MARK);
        if (name[strcspn(name, "/\n")] != '/')
            strings_add_owned(&records->sources, path_at(root, line + 1, "\n"));
    }
}

static void read_data(PackageRecords *records, const char *root)
{
    char *info = string_format("%s/var/lib/dpkg/info", root);
    DIR *folder = opendir(info);
    Text list = {0};
    for (const struct dirent *item = NULL; folder && (item = readdir(folder));) {
        char *path = string_ends_with(item->d_name, ".list") ? path_join(info, item->d_name) : NULL;
        if (path && proc_read(path, &list)) {
            note_data(records, root, text_string(&list));
            note_sources(records, root, text_string(&list));
        }
        free(path);
    }
    if (folder)
        closedir(folder);
    text_free(&list);
    free(info);
}

PackageRecords package_records_read_settings(const char *root)
{
    PackageRecords records = {0};
    read_settings(&records, root, "/var/lib/dpkg/status");
    read_settings(&records, root, "/var/lib/ucf/hashfile");
    return records;
}

PackageRecords package_records_read(const char *root)
{
    PackageRecords records = package_records_read_settings(root);
    read_data(&records, root);
    return records;
}

void package_records_free(PackageRecords *records)
{
    strings_free(&records->digests);
    strings_free(&records->sources);
    index_free(&records->digest_by_path);
    index_free(&records->data_folders);
    index_free(&records->folders);
}

const char *package_records_digest(const PackageRecords *records, const char *path)
{
    size_t place = 0;
    return find_path(&records->digest_by_path, path, &place) ? records->digests.items[place] : NULL;
}

bool package_records_has_data_beside(const PackageRecords *records, const char *path)
{
    size_t place = 0;
    return index_find(&records->data_folders, hash_folder_of(path), &place);
}

bool package_records_reach(const PackageRecords *records, const char *folder)
{
    size_t place = 0;
    return find_path(&records->folders, folder, &place);
}
