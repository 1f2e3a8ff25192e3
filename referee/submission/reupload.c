#include "submission/reupload.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/index.h"
#include "submission/file_name.h"
#include "submission/source_scan.h"

enum { MAX_MARKS = 8, MAX_PATTERN_BYTES = 80 };

/* Where a mark starts and ends in a name. Both are 0 for none. */
typedef struct {
    size_t start, end;
} NameMark;

static NameMark uuid_before(const char *name, size_t end)
{
    static const char shape[] = "-00000000-0000-0000-0000-000000000000";
    if (end <= strlen(shape))
        return (NameMark){0};
    size_t start = end - strlen(shape);
    for (size_t i = 0; shape[i]; i++)
        if (shape[i] == '-' ? name[start + i] != '-' : !isxdigit((unsigned char)name[start + i]))
            return (NameMark){0};
    return (NameMark){start, end};
}

static NameMark number_before(const char *name, size_t end)
{
    bool bracketed = end > 0 && name[end - 1] == ')';
    size_t last = end - bracketed;
    size_t first = last;
    while (first > 0 && isdigit((unsigned char)name[first - 1]))
        first--;
    if (first == last || last - first > 2 || first < 2 ||
        name[first - 1] != (bracketed ? '(' : '-'))
        return (NameMark){0};
    return (NameMark){first - 1 - (bracketed && first > 2 && name[first - 2] == ' '), end};
}

/* It stands before the extension, which may have several parts, as in `main-1.py.txt`. */
static NameMark last_mark(const char *name)
{
    const char *extension = file_name_extension(name);
    size_t end = (size_t)(extension - name) - (*extension != '\0');
    for (;;) {
        NameMark mark = uuid_before(name, end);
        mark = mark.end ? mark : number_before(name, end);
        size_t part = end;
        while (part > 0 && isalnum((unsigned char)name[part - 1]))
            part--;
        if (mark.end || part < 2 || name[part - 1] != '.' || !isalpha((unsigned char)name[part]))
            return mark;
        end = part - 1;
    }
}

static char *without_mark(const char *name, NameMark mark)
{
    return string_format("%.*s%s", (int)mark.start, name, name + mark.end);
}

char *file_name_before_reupload(const char *name)
{
    char *before = NULL;
    for (NameMark mark = last_mark(name); mark.end; mark = last_mark(name)) {
        char *shorter = without_mark(name, mark);
        free(before);
        name = before = shorter;
    }
    return before;
}

char *file_name_without_marks(const char *name)
{
    const char *mark = strstr(name, EARLIER_MARK);
    return mark ? string_format("%.*s%s", (int)(mark - name), name, strchrnul(mark, '.'))
                : file_name_before_reupload(name);
}

/* `text` is what follows the name's start in some code. It asks for `part-1.lisp` by that name, as
 * "part-1", or by a pattern such as f"part-{n}.lisp". */
static bool goes_on_to_ask(const char *text, const char *name, NameMark mark)
{
    size_t length = mark.end - mark.start - 1;
    const char *extension = name + mark.end;
    if (strncmp(text, name + mark.start + 1, length) == 0)
        return string_starts_with(text + length, extension) || strspn(text + length, "\"'`") > 0;
    const char *line_end = memchr(text, '\n', strnlen(text, MAX_PATTERN_BYTES));
    size_t line = line_end ? (size_t)(line_end - text) : strnlen(text, MAX_PATTERN_BYTES);
    return *text && strchr("{%~$*?[\"'`", *text) && *extension && mark.end - mark.start <= 3 &&
           memmem(text, line, extension, strlen(extension));
}

static bool is_asked_for(const Files *files, const File *file, const char *name, NameMark mark)
{
    char *start = string_copy_part(name, mark.start + 1);
    bool is_asked = false;
    for (size_t i = 0; !is_asked && i < files->count; i++) {
        const char *code = &files->items[i] == file ? "" : file_code(&files->items[i]);
        for (const char *found = strstr(code, start); found && !is_asked;
             found = strstr(found + 1, start))
            is_asked = goes_on_to_ask(found + strlen(start), name, mark);
    }
    free(start);
    return is_asked;
}

/* What the file may have been called, from its name now to the one with the fewest marks. */
static Strings possible_names(const Files *files, const File *file)
{
    Strings names = {0};
    strings_add(&names, file->path);
    while (names.count <= MAX_MARKS && !strchr(file->path, '/')) {
        const char *name = names.items[names.count - 1];
        NameMark mark = last_mark(name);
        if (!mark.end || is_asked_for(files, file, name, mark))
            break;
        strings_add_owned(&names, without_mark(name, mark));
    }
    while (names.count > 1 && word_is_among(names.items[names.count - 1], ". .."))
        string_replace(&names.items[--names.count], NULL);
    return names;
}

/* For all but the latest of the files that came under one name. */
static char *unused_name(Index *counts, const char *name)
{
    const char *extension = file_name_extension(name);
    int stem = (int)(extension - name) - (*extension != '\0');
    for (size_t number = index_count_of(counts, hash_string(name)) - 1;; number++) {
        char *other = string_format("%.*s" EARLIER_MARK "%zu%s", stem, name, number, name + stem);
        if (index_count_of(counts, hash_string(other)) == 0)
            return other;
        free(other);
    }
}

static void separate_equal_names(Files *files)
{
    Index counts = {0};
    for (size_t i = 0; i < files->count; i++)
        index_add_to_count(&counts, hash_string(files->items[i].path), 1);
    for (size_t i = 0; i < files->count; i++) {
        char **path = &files->items[i].path;
        if (index_count_of(&counts, hash_string(*path)) == 1)
            continue;
        char *other = unused_name(&counts, *path);
        index_add_to_count(&counts, hash_string(*path), -1);
        index_add_to_count(&counts, hash_string(other), 1);
        free(*path);
        *path = other;
    }
    index_free(&counts);
}

/* An engine that was uploaded twice had one name, so that the later one gets it, and plays. */
static void unmark_repeated_engines(Files *files)
{
    char **first_names = allocate(files->count, sizeof *first_names);
    Index counts = {0};
    for (size_t i = 0; i < files->count; i++) {
        if (!source_has_word(file_code(&files->items[i]), "ready"))
            continue;
        Strings names = possible_names(files, &files->items[i]);
        first_names[i] = string_copy(names.items[names.count - 1]);
        index_add_to_count(&counts, hash_string(first_names[i]), 1);
        strings_free(&names);
    }
    for (size_t i = 0; i < files->count; i++) {
        if (first_names[i] && index_count_of(&counts, hash_string(first_names[i])) > 1)
            string_replace(&files->items[i].path, first_names[i]);
        free(first_names[i]);
    }
    index_free(&counts);
    free(first_names);
}

void restore_reuploaded_names(Files *files)
{
    unmark_repeated_engines(files);
    separate_equal_names(files);
    Strings *names = allocate(files->count, sizeof *names);
    Index counts = {0};
    for (size_t i = 0; i < files->count; i++) {
        names[i] = possible_names(files, &files->items[i]);
        for (size_t j = 0; j < names[i].count; j++)
            index_add_to_count(&counts, hash_string(names[i].items[j]), 1);
    }
    for (size_t i = 0; i < files->count; i++) {
        for (size_t j = 1; j < names[i].count; j++)
            if (index_count_of(&counts, hash_string(names[i].items[j])) == 1)
                string_replace(&files->items[i].path, names[i].items[j]);
        strings_free(&names[i]);
    }
    index_free(&counts);
    free(names);
}
