#include "submission/notebook.h"

#include <stdlib.h>
#include <strings.h>

#include "base/decoder.h"
#include "base/json_read.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/overlay.h"
#include "submission/source_scan.h"

#define HEADING "# The code of the notebook "

/* Where Python's own reading stands. A magic can start only a statement. */
typedef struct {
    int brackets;
    const char *quote; /* that will end the open string, or NULL */
    bool is_continued;
    bool is_in_magic;
} Nesting;

static const char *quote_at(const char *text)
{
    static const char *const quotes[] = {"\"\"\"", "'''", "\"", "'"};
    for (size_t i = 0; i < COUNT_OF(quotes); i++)
        if (string_starts_with(text, quotes[i]))
            return quotes[i];
    return NULL;
}

static void read_nesting(Nesting *nesting, const char *line)
{
    nesting->is_continued = false;
    for (const char *text = line; *text && (nesting->quote || *text != '#'); text++) {
        if (*text == '\\') {
            nesting->is_continued = !text[1];
            text += text[1] != '\0';
        } else if (nesting->quote && string_starts_with(text, nesting->quote)) {
            text += strlen(nesting->quote) - 1;
            nesting->quote = NULL;
        } else if (!nesting->quote && quote_at(text)) {
            nesting->quote = quote_at(text);
            text += strlen(nesting->quote) - 1;
        } else if (!nesting->quote) {
            nesting->brackets += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        }
    }
}

/* `%magic`, `!command`, `name = !command` and `name?`. */
static bool is_magic(const char *statement)
{
    const char *rest = statement + strcspn(statement, " =?([{\"'#");
    rest += strspn(rest, " ");
    const char *value = *rest == '=' ? rest + 1 + strspn(rest + 1, " ") : statement;
    return *rest == '?' || strspn(statement, "%!?") > 0 || strspn(value, "%!") > 0;
}

typedef struct {
    Text first; /* imports from __future__, which Python wants before all else */
    Text rest;
} Module;

static bool is_at_statement(const Nesting *nesting)
{
    return nesting->brackets <= 0 && !nesting->quote && !nesting->is_continued;
}

/* It may go on over several lines. A quote in a shell command need not be closed. */
static void skip_magic(Nesting *nesting, const char *line)
{
    read_nesting(nesting, line);
    nesting->quote = NULL;
    nesting->is_in_magic = !is_at_statement(nesting);
}

static void add_line(Module *module, Nesting *nesting, const char *line)
{
    int indent = (int)strspn(line, " \t");
    const char *statement = line + indent;
    bool is_start = is_at_statement(nesting);
    if (is_start && string_starts_with(statement, "%time "))
        statement += strlen("%time") + strspn(statement + strlen("%time"), " ");
    if (nesting->is_in_magic) {
        skip_magic(nesting, line);
    } else if (is_start && is_magic(statement)) {
        text_format(&module->rest, "%.*spass\n", indent, line);
        skip_magic(nesting, statement);
    } else if (is_start && string_starts_with(line, "from __future__ ") && !strchr(line, '(')) {
        text_format(&module->first, "%s\n", line);
    } else {
        text_format(&module->rest, "%.*s%s\n", indent, line, statement);
        read_nesting(nesting, statement);
    }
}

static void add_lines(Module *module, const char *source)
{
    Nesting nesting = {0};
    while (*source) {
        size_t length = strcspn(source, "\n");
        char *line = string_copy_part(source, length - (length > 0 && source[length - 1] == '\r'));
        add_line(module, &nesting, line);
        free(line);
        source += length + (source[length] == '\n');
    }
}

static void add_module(Files *modules, const File *notebook, const char *name, const Module *module)
{
    char *folder = path_folder(notebook->path);
    const char *title = path_name(notebook->path);
    File file = {.path = string_format("%s%s", folder, name)};
    text_format(&file.bytes, HEADING "%.*s\n%s%s", (int)strcspn(title, "\r\n"), title,
                text_string(&module->first), text_string(&module->rest));
    LIST_ADD(modules, file);
    free(folder);
}

static void add_written_module(Files *modules, const File *notebook, const char *arguments,
                               const char *body)
{
    arguments += strspn(arguments, " ");
    char *name = string_copy_part(arguments, strcspn(arguments, " \r\n"));
    Module module = {0};
    text_add(&module.rest, body);
    if (string_ends_with(name, ".py") && !strchr(name, '/'))
        add_module(modules, notebook, name, &module);
    text_free(&module.rest);
    free(name);
}

/* After other cell magics than these, the cell is no Python. */
static void add_cell(Module *module, Files *modules, const File *notebook, const char *source)
{
    const char *start = source + strspn(source, " \r\n");
    if (!string_starts_with(start, "%%")) {
        add_lines(module, source);
        return;
    }
    const char *magic = start + 2;
    size_t length = strcspn(magic, " \r\n");
    const char *body = magic + strcspn(magic, "\n");
    if (part_is_among(magic, length, "time capture prun"))
        add_lines(module, body);
    else if (part_is_among(magic, length, "writefile file"))
        add_written_module(modules, notebook, magic + length, body);
}

/* It is a string, or a list of them. */
static char *source_of(const cJSON *cell)
{
    const cJSON *source = json_get(cell, "source");
    Text text = {0};
    text_add(&text, cJSON_IsString(source) ? source->valuestring : "");
    for (const cJSON *line = source ? source->child : NULL; line; line = line->next)
        text_add(&text, cJSON_IsString(line) ? line->valuestring : "");
    return text_take(&text);
}

static void read_cells(const cJSON *cells, const File *notebook, Files *modules)
{
    Module module = {0};
    for (const cJSON *cell = cells->child; cell; cell = cell->next) {
        char *source = source_of(cell);
        if (string_equal(json_get_string(cell, "cell_type"), "code"))
            add_cell(&module, modules, notebook, source);
        free(source);
    }
    char *stem = file_name_stem(notebook->path);
    char *name = string_format("%s.py", stem);
    /* Jupyter has this function built in. */
    if (source_has_word(text_string(&module.rest), "display"))
        text_add(&module.first, "display = print\n");
    if (module.rest.length > 0)
        add_module(modules, notebook, name, &module);
    free(name);
    free(stem);
    text_free(&module.first);
    text_free(&module.rest);
}

static void read_notebook(const File *notebook, Files *modules)
{
    Text json = {0};
    text_add_decoded(&json, text_string(&notebook->bytes), notebook->bytes.length);
    cJSON *root = json_parse(text_string(&json), json.length);
    const char *language =
        json_get_string(json_get(json_get(root, "metadata"), "language_info"), "name");
    const cJSON *cells = json_get(root, "cells");
    if (cells && (!language || strcasecmp(language, "python") == 0))
        read_cells(cells, notebook, modules);
    cJSON_Delete(root);
    text_free(&json);
}

void add_notebook_modules(Files *files)
{
    Files modules = {0};
    for (size_t i = 0; i < files->count; i++)
        if (word_is_among(file_name_extension(files->items[i].path), "ipynb"))
            read_notebook(&files->items[i], &modules);
    files_sort(&modules);
    files_add_where_free(files, &modules);
}

char *notebook_behind(const File *file)
{
    const char *text = text_string(&file->bytes);
    if (!string_starts_with(text, HEADING))
        return NULL;
    text += strlen(HEADING);
    return string_copy_part(text, strcspn(text, "\n"));
}
