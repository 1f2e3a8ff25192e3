#include "submission/file_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "os/files.h"
#include "submission/language.h"

const char *file_name_extension(const char *path)
{
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

char *file_name_stem(const char *path)
{
    const char *name = path_name(path);
    const char *extension = file_name_extension(name);
    size_t length = (size_t)(extension - name) - (*extension != '\0');
    if (length > 4 && strncasecmp(name + length - 4, ".tar", 4) == 0)
        length -= 4;
    return string_copy_part(name, length);
}

int file_name_depth(const char *path)
{
    int depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

bool file_name_is_ignored(const char *path)
{
    static const char ignored[] =
        "__MACOSX .DS_Store Thumbs.db desktop.ini .git .github .gitignore .gitattributes .gitkeep "
        ".svn .hg .idea .vscode .vs .settings .gradle .devcontainer __pycache__ .mypy_cache "
        ".pytest_cache .ruff_cache .ipynb_checkpoints .venv venv";
    for (const char *part = path; *part;) {
        size_t length = strcspn(part, "/");
        if (string_starts_with(part, "._") || string_starts_with(part, ".#") ||
            (length > 0 && part[length - 1] == '~') || part_is_among(part, length, ignored))
            return true;
        part += length + (part[length] == '/');
    }
    return word_is_among(file_name_extension(path), "swp swo");
}

bool file_name_is_document(const char *path)
{
    static const char extensions[] = "pdf txt md rst doc docx odt rtf pages tex html htm csv tsv "
                                     "xls xlsx ods ppt pptx png jpg jpeg gif heic mp4 mov";
    if (file_name_language(path))
        return false;
    return word_is_among(file_name_extension(path), extensions) ||
           word_is_among(path_name(path), "README LICENSE");
}

bool file_name_is_archive(const char *path)
{
    const char *extension = file_name_extension(path);
    if (word_is_among(extension, "gz bz2 xz zst"))
        return strcasestr(path_name(path), ".tar") != NULL;
    return word_is_among(extension, "zip tar tgz tbz2 txz 7z rar");
}

static const char *language_of_extension(const char *extension)
{
    for (const Language *language = all_languages; language->name; language++)
        if (word_is_among(extension, language->extensions))
            return language->name;
    return NULL;
}

const char *file_name_language(const char *path)
{
    if (!word_is_among(file_name_extension(path), "txt"))
        return language_of_extension(file_name_extension(path));
    /* Notepad adds `.txt`, and Windows then hides it. */
    char *stem = file_name_stem(path);
    const char *language = language_of_extension(file_name_extension(stem));
    free(stem);
    return language;
}

bool file_name_is_other_source(const char *path)
{
    return word_is_among(file_name_extension(path),
                         "cs fs kt scala swift hs ml ts rb rkt scm clj lua pl pas f90 nim zig");
}

static bool is_absolute(const char *path)
{
    return path[0] == '/' ||
           (isalpha((unsigned char)path[0]) && string_starts_with(path + 1, ":/"));
}

char *file_name_normalize(const char *path)
{
    if (is_absolute(path))
        return NULL;
    Text normal = {0};
    while (*path) {
        size_t length = strcspn(path, "/");
        if (part_is_among(path, length, "..")) {
            if (normal.length == 0) {
                text_free(&normal);
                return NULL;
            }
            const char *slash = strrchr(normal.data, '/');
            text_truncate(&normal, slash ? (size_t)(slash - normal.data) : 0);
        } else if (length > 0 && !part_is_among(path, length, ".")) {
            text_add(&normal, normal.length ? "/" : "");
            text_add_bytes(&normal, path, length);
        }
        path += length + (path[length] == '/');
    }
    if (!is_absolute(text_string(&normal))) /* "./C:/a" has become so */
        return text_take(&normal);
    text_free(&normal);
    return NULL;
}

void folder_widen_to(char *folder, const char *path)
{
    while (!string_starts_with(path, folder)) {
        folder[strlen(folder) - 1] = '\0';
        folder[path_name(folder) - folder] = '\0';
    }
}

char *folder_way_up(const char *folder)
{
    Text up = {0};
    for (int depth = file_name_depth(folder); depth > 0; depth--)
        text_add(&up, "../");
    return text_take(&up);
}
