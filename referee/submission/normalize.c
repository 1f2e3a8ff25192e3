#include "submission/normalize.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/decoder.h"
#include "os/files.h"
#include "submission/classified_file.h"
#include "submission/file_name.h"
#include "submission/notebook.h"
#include "submission/reupload.h"
#include "submission/source_scan.h"
#include "submission/version_demands.h"

/* As Python reads it: in a comment on one of the first two lines. */
static bool declares_other_encoding(const Text *bytes)
{
    const char *line = text_string(bytes);
    for (int number = 0; number < 2 && *line; number++) {
        size_t length = strcspn(line, "\n");
        const char *mark = memmem(line, length, "coding", strlen("coding"));
        const char *sign = mark ? mark + strlen("coding") : "";
        if (line[strspn(line, " \t")] == '#' && (*sign == ':' || *sign == '='))
            return strncasecmp(sign + 1 + strspn(sign + 1, " \t"), "utf", 3) != 0;
        line += length + (line[length] == '\n');
    }
    return false;
}

static bool starts_like_marked_script(const Text *bytes)
{
    const char *text = text_string(bytes);
    return string_starts_with(text, "\xEF\xBB\xBF#!") ||
           (bytes->length >= 6 && memcmp(text, "\xFF\xFE#\0!\0", 6) == 0);
}

static bool is_code(const File *file)
{
    const Text *bytes = &file->bytes;
    if (starts_like_marked_script(bytes) ||
        word_is_among(file_name_extension(file->path), "h hh hpp hxx mk"))
        return true;
    ClassifiedFile classified = classify_file(file);
    if (classified.role == ROLE_SCRIPT && string_starts_with(text_string(bytes), "#!"))
        return strlen(bytes->data) == bytes->length; /* or else it carries a binary payload */
    if (string_equal(classified.language, "python") && declares_other_encoding(bytes))
        return false;
    return classified.role == ROLE_SOURCE || classified.role == ROLE_SCRIPT ||
           classified.role == ROLE_MAKEFILE;
}

static void decode(File *file)
{
    Text decoded = {0};
    text_add_decoded(&decoded, text_string(&file->bytes), file->bytes.length);
    text_free(&file->bytes);
    file->bytes = decoded;
}

static char *java_name(const File *file)
{
    JavaOutline outline = java_outline(text_string(&file->bytes));
    if (outline.is_compact) {
        /* Its class is named after the file. */
        char *stem = file_name_stem(file->path);
        for (char *letter = stem; *letter; letter++)
            if (!isalpha((unsigned char)*letter) &&
                (letter == stem || !isdigit((unsigned char)*letter)))
                *letter = '_';
        free(outline.public_class);
        outline.public_class = stem;
    }
    bool fits = outline.public_class && strlen(outline.public_class) + sizeof ".java" < NAME_MAX;
    char *name = fits ? string_format("%s.java", outline.public_class) : NULL;
    java_outline_free(&outline);
    return name;
}

static char *proper_name(const File *file)
{
    const char *language = file_name_language(file->path);
    const char *given = path_name(file->path);
    if (word_is_among(given, "Makefile Makefile.txt"))
        return string_copy(string_equal(given, "makefile") ? given : "Makefile");
    char *name = string_equal(language, "java") ? java_name(file) : NULL;
    if (name || !language)
        return name ? name : string_copy(given);
    bool has_txt = word_is_among(file_name_extension(given), "txt");
    name = has_txt ? file_name_stem(given) : string_copy(given);
    for (char *letter = (char *)file_name_extension(name); *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return name;
}

static bool script_names(const Files *files, const File *named)
{
    for (size_t i = 0; i < files->count; i++) {
        const File *file = &files->items[i];
        if (word_is_among(path_name(file->path), "run run.sh Makefile") && file != named &&
            strstr(text_string(&file->bytes), path_name(named->path)))
            return true;
    }
    return false;
}

static bool is_folder(const Files *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++)
        if (path_is_within(files->items[i].path, path) && strcmp(files->items[i].path, path) != 0)
            return true;
    return false;
}

/* NULL to keep the path. A re-upload takes the place of the older file; nothing else does. */
static char *better_path(const Files *files, const File *file)
{
    const char *given = path_name(file->path);
    char *name = proper_name(file);
    char *original = file_name_before_reupload(given);
    char *path = string_format("%.*s%s", (int)(given - file->path), file->path, name);
    if (string_equal(name, given) || (files_find(files, path) && !string_equal(original, name)) ||
        is_folder(files, path) || script_names(files, file)) {
        free(path);
        path = NULL;
    }
    free(original);
    free(name);
    return path;
}

/* The folders of a Java package look needless when they hold everything, and were taken off. */
static void restore_package_folders(Files *files)
{
    char *lost = NULL;
    for (size_t i = 0; !lost && i < files->count; i++) {
        const char *path = files->items[i].path;
        char *name = class_file_main_name(&files->items[i].bytes);
        char *proper = string_format("%s.class", name ? name : "");
        char *normal = file_name_normalize(proper);
        size_t extra = strlen(proper) > strlen(path) ? strlen(proper) - strlen(path) : 0;
        if (extra > 0 && extra < NAME_MAX && string_equal(normal, proper) &&
            proper[extra - 1] == '/' && string_ends_with(proper, path))
            lost = string_copy_part(proper, extra);
        free(normal);
        free(proper);
        free(name);
    }
    for (size_t i = 0; lost && i < files->count; i++) {
        char *path = string_format("%s%s", lost, files->items[i].path);
        free(files->items[i].path);
        files->items[i].path = path;
    }
    free(lost);
}

void files_normalize(Files *files)
{
    restore_package_folders(files);
    for (size_t i = 0; i < files->count; i++)
        if (is_code(&files->items[i]))
            decode(&files->items[i]);
    for (size_t i = 0; i < files->count; i++)
        relax_version_demands(&files->items[i]);
    char **paths = allocate(files->count, sizeof *paths);
    for (size_t i = 0; i < files->count; i++)
        paths[i] = better_path(files, &files->items[i]);

    /* The renamed go last, because the later of two with one path stays. */
    Files normalized = {0};
    for (size_t i = 0; i < files->count; i++)
        if (!paths[i])
            LIST_ADD(&normalized, files->items[i]);
    for (size_t i = 0; i < files->count; i++) {
        if (!paths[i])
            continue;
        free(files->items[i].path);
        files->items[i].path = paths[i];
        LIST_ADD(&normalized, files->items[i]);
    }
    free(paths);
    free(files->items);
    *files = normalized;
    files_sort(files);
    add_notebook_modules(files);
}
