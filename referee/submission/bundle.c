#include "submission/bundle.h"

#include <limits.h>
#include <sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "submission/file_name.h"

enum { MAX_PATH_BYTES = 1000, MAX_TEXT_SEARCHED = 256 * 1024 };

void file_free(File *file)
{
    free(file->path);
    text_free(&file->bytes);
    *file = (File){0};
}

const char *file_code(const File *file)
{
    bool is_document = file_name_is_document(file->path) &&
                       !string_starts_with(path_name(file->path), "CMakeLists");
    return is_document || file->bytes.length >= MAX_TEXT_SEARCHED ? "" : text_string(&file->bytes);
}

void files_truncate(Files *files, size_t count)
{
    while (files->count > count)
        file_free(&files->items[--files->count]);
}

void files_free(Files *files)
{
    files_truncate(files, 0);
    free(files->items);
    *files = (Files){0};
}

static int compare_places(const void *a, const void *b, void *items)
{
    size_t first = *(const size_t *)a;
    size_t second = *(const size_t *)b;
    int order = strcmp(((File *)items)[first].path, ((File *)items)[second].path);
    return order ? order : (first > second) - (first < second);
}

void files_sort(Files *files)
{
    size_t *places = allocate(files->count, sizeof *places);
    for (size_t i = 0; i < files->count; i++)
        places[i] = i;
    qsort_r(places, files->count, sizeof *places, compare_places, files->items);
    Files sorted = {0};
    for (size_t i = 0; i < files->count; i++) {
        File *file = &files->items[places[i]];
        if (i + 1 < files->count && string_equal(file->path, files->items[places[i + 1]].path))
            file_free(file);
        else
            LIST_ADD(&sorted, *file);
    }
    free(places);
    free(files->items);
    *files = sorted;
}

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const File *)file)->path);
}

File *files_find(const Files *files, const char *path)
{
    return files->count ? bsearch(path, files->items, files->count, sizeof(File), compare_path)
                        : NULL;
}

const char *refusal_text(Refusal refusal)
{
    static const char *const texts[] = {
        [REFUSAL_EMPTY] = "The submission holds no files. Hand in the program's source.",
        [REFUSAL_TOO_LARGE] = "The submission is over the size limit of 64 MiB, unpacked. Hand in "
                              "only what the program needs.",
        [REFUSAL_TOO_MANY_FILES] = "The submission is over the limit of 2000 files. Hand in only "
                                   "what the program needs.",
        [REFUSAL_TOO_DEEP] = "The submission's folders are nested past the limit of 20 deep. Move "
                             "the program nearer the top.",
        [REFUSAL_TOO_NESTED] = "The submission's archives are nested past the limit of 3 deep. "
                               "Hand in one plain archive.",
        [REFUSAL_LONG_NAME] = "A name in the submission is over the limit of 255 bytes, or a path "
                              "over 1000. Shorten it.",
        [REFUSAL_DAMAGED] = "The submission's archive is damaged or has a password or a rare kind "
                            "of compression. Make a plain zip, and hand it in again.",
        [REFUSAL_UNREADABLE] = "A file of the submission cannot be read. Check its permissions.",
        [REFUSAL_ONLY_LINKS] = "The submission holds only links or paths that lead out of it. Hand "
                               "in the files themselves.",
    };
    return texts[refusal];
}

void bundle_refuse(Bundle *bundle, Refusal refusal)
{
    if (!bundle->refusal)
        bundle->refusal = refusal;
}

static bool has_long_name(const char *path)
{
    if (strlen(path) > MAX_PATH_BYTES)
        return true;
    for (const char *part = path; part; part = strchr(part + 1, '/'))
        if (strcspn(part + (*part == '/'), "/") > NAME_MAX)
            return true;
    return false;
}

int64_t bundle_room(const Bundle *bundle, const char *path)
{
    return file_name_is_archive(path) ? MAX_PACKED_BYTES - bundle->packed_bytes_taken
                                      : MAX_SUBMISSION_BYTES - bundle->bytes_taken;
}

void bundle_take_room(Bundle *bundle, const char *path, int64_t bytes)
{
    *(file_name_is_archive(path) ? &bundle->packed_bytes_taken : &bundle->bytes_taken) += bytes;
}

bool bundle_admit(Bundle *bundle, const char *path, int64_t size)
{
    if (size < 0 || size > bundle_room(bundle, path))
        bundle_refuse(bundle, REFUSAL_TOO_LARGE);
    else
        bundle_take_room(bundle, path, size);
    if (++bundle->files_taken > MAX_SUBMISSION_FILES)
        bundle_refuse(bundle, REFUSAL_TOO_MANY_FILES);
    if (file_name_depth(path) > MAX_FOLDER_DEPTH)
        bundle_refuse(bundle, REFUSAL_TOO_DEEP);
    if (*path && has_long_name(path))
        bundle_refuse(bundle, REFUSAL_LONG_NAME);
    return !bundle->refusal;
}

void bundle_free(Bundle *bundle)
{
    files_free(&bundle->files);
    strings_free(&bundle->left_out);
    strings_free(&bundle->dropped);
    *bundle = (Bundle){0};
}

Digest digest_of(const char *bytes, size_t length)
{
    Digest digest;
    SHA256Data((const uint8_t *)bytes, length, digest.text);
    return digest;
}

bool digest_is_valid(const char *text)
{
    size_t length = sizeof(Digest) - 1;
    return text && strlen(text) == length && strspn(text, "0123456789abcdef") == length;
}

Digest files_fingerprint(const Files *files)
{
    SHA2_CTX context;
    SHA256Init(&context);
    for (size_t i = 0; i < files->count; i++) {
        const File *file = &files->items[i];
        char size[24];
        snprintf(size, sizeof size, "%zu", file->bytes.length);
        SHA256Update(&context, (const uint8_t *)file->path, strlen(file->path) + 1);
        SHA256Update(&context, (const uint8_t *)size, strlen(size) + 1);
        SHA256Update(&context, (const uint8_t *)text_string(&file->bytes), file->bytes.length);
    }
    Digest digest;
    SHA256End(&context, digest.text);
    return digest;
}
