#include "intake/accents.h"

#include <limits.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "os/files.h"
#include "submission/file_name.h"

/* Each takes a search through all the code. */
enum { MAX_NAMES_TRIED = 200 };
enum { MAX_IMPORT_BYTES = 200 };

typedef struct {
    const Files *files;
    Strings tried, respelled; /* side by side */
} Spellings;

/* The composed form, or else the decomposed one; NULL when they are the same. */
static char *other_form(const char *name)
{
    char *other = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    if (string_equal(other, name)) {
        free(other);
        other = (char *)utf8proc_NFD((const utf8proc_uint8_t *)name);
    }
    if (other && (string_equal(other, name) || strlen(other) > NAME_MAX))
        string_replace(&other, NULL);
    return other;
}

static bool follows_import(const char *code, const char *place)
{
    const char *line = place;
    while (line > code && line[-1] != '\n' && place - line < MAX_IMPORT_BYTES)
        line--;
    line += strspn(line, " \t");
    return string_starts_with(line, "import ") || string_starts_with(line, "from ");
}

/* As a path or a module, which a word in a comment is not. */
static bool code_asks_for(const char *code, const char *name)
{
    char *stem = file_name_stem(name);
    bool asks = strlen(stem) < strlen(name) && strstr(code, name);
    for (const char *found = strstr(code, stem); found && !asks; found = strstr(found + 1, stem))
        asks = strspn(found + strlen(stem), "\"'`/") > 0 || follows_import(code, found);
    free(stem);
    return asks;
}

/* `spelling` is a form of `name`. What a file says of itself does not count. */
static bool is_asked_for(const Files *files, const char *name, const char *spelling)
{
    for (size_t i = 0; i < files->count; i++)
        if (!string_equal(path_name(files->items[i].path), name) &&
            code_asks_for(file_code(&files->items[i]), spelling))
            return true;
    return false;
}

static const char *spelling_of(Spellings *spellings, const char *name)
{
    for (size_t i = 0; i < spellings->tried.count; i++)
        if (string_equal(spellings->tried.items[i], name))
            return spellings->respelled.items[i];
    char *other = spellings->tried.count < MAX_NAMES_TRIED ? other_form(name) : NULL;
    if (!other)
        return name;
    bool is_wanted =
        is_asked_for(spellings->files, name, other) && !is_asked_for(spellings->files, name, name);
    strings_add(&spellings->tried, name);
    strings_add(&spellings->respelled, is_wanted ? other : name);
    free(other);
    return spellings->respelled.items[spellings->respelled.count - 1];
}

static char *respelled_path(Spellings *spellings, const char *path)
{
    Text result = {0};
    for (const char *part = path; *part; part += *part == '/') {
        char *name = string_copy_part(part, strcspn(part, "/"));
        text_format(&result, "%s%s", part > path ? "/" : "", spelling_of(spellings, name));
        part += strlen(name);
        free(name);
    }
    return text_take(&result);
}

void files_match_accents(Files *files)
{
    Spellings spellings = {.files = files};
    Strings given = {0};
    char **paths = allocate(files->count, sizeof *paths);
    for (size_t i = 0; i < files->count; i++) {
        char *path = respelled_path(&spellings, files->items[i].path);
        if (!files_find(files, path) && !strings_contain(&given, path)) {
            strings_add(&given, path);
            paths[i] = given.items[given.count - 1];
        }
        free(path);
    }
    for (size_t i = 0; i < files->count; i++)
        if (paths[i])
            string_replace(&files->items[i].path, paths[i]);
    if (given.count > 0)
        files_sort(files);
    free(paths);
    strings_free(&given);
    strings_free(&spellings.tried);
    strings_free(&spellings.respelled);
}
