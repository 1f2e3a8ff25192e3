#include "submission/source_scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/language.h"

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static const char *find_word(const char *text, const char *end, const char *word)
{
    size_t length = strlen(word);
    for (const char *found = text;
         length > 0 && (found = memmem(found, (size_t)(end - found), word, length)); found++)
        if ((found == text || !is_word_byte(found[-1])) && !is_word_byte(found[length]))
            return found;
    return NULL;
}

bool source_has_word(const char *text, const char *word)
{
    return find_word(text, text + strlen(text), word) != NULL;
}

bool source_has_any_word(const char *text, const char *words)
{
    Strings list = words_split(words);
    bool found = false;
    for (size_t i = 0; i < list.count && !found; i++)
        found = source_has_word(text, list.items[i]);
    strings_free(&list);
    return found;
}

char *source_interpreter(const char *text)
{
    /* `#![` is an attribute in Rust. */
    if (!string_starts_with(text, "#!") || text[2] == '[')
        return NULL;
    for (text += 2;;) {
        text += strspn(text, " \t");
        size_t length = strcspn(text, " \t\r\n");
        char *word = string_copy_part(text, length);
        text += length;
        if (word[0] != '-' && !strchr(word, '=') && !string_equal(path_name(word), "env")) {
            string_replace(&word, path_name(word));
            return word;
        }
        free(word);
    }
}

static const char *after(const char *text, const char *closer)
{
    const char *found = strstr(text, closer);
    return found ? found + strlen(closer) : text + strlen(text);
}

static const char *after_literal(const char *text)
{
    /* A Rust lifetime has no closing quote. */
    if (*text == '\'' && is_word_byte(text[1]) && text[2] != '\'' && !(text[1] & 0x80))
        return text + 1;
    if (string_starts_with(text, "\"\"\""))
        return after(text + 3, "\"\"\"");
    char quote = *text++;
    for (; *text && *text != quote && *text != '\n'; text++)
        text += *text == '\\' && text[1];
    return text + (*text != '\0');
}

typedef struct {
    const char *start;
    size_t length;
} Token;

/* The next word or sign of C or Java, past comments and literals. Its length is 0 at the end. */
static Token next_token(const char **cursor)
{
    const char *text = *cursor;
    for (;;) {
        if (isspace((unsigned char)*text))
            text++;
        else if (string_starts_with(text, "//"))
            text = after(text, "\n");
        else if (string_starts_with(text, "/*"))
            text = after(text + 2, "*/");
        else if (*text == '"' || *text == '\'')
            text = after_literal(text);
        else
            break;
    }
    size_t length = 0;
    while (is_word_byte(text[length]) || text[length] == '$')
        length++;
    length += length == 0 && *text;
    *cursor = text + length;
    return (Token){text, length};
}

static bool token_is(Token token, const char *word)
{
    return token.length == strlen(word) && strncmp(token.start, word, token.length) == 0;
}

static bool has_main_function(const char *text)
{
    Token last = {"", 0};
    for (Token token; (token = next_token(&text)).length; last = token)
        if (token_is(last, "main") && token_is(token, "("))
            return true;
    return false;
}

static char *read_package(const char **cursor)
{
    Text package = {0};
    for (Token token; (token = next_token(cursor)).length && !token_is(token, ";");)
        text_add_bytes(&package, token.start, token.length);
    return text_take(&package);
}

static bool declares_type(Token token)
{
    return token_is(token, "class") || token_is(token, "interface") || token_is(token, "enum") ||
           token_is(token, "record");
}

JavaOutline java_outline(const char *text)
{
    JavaOutline outline = {0};
    Token last = {"", 0};
    Token type = last;
    bool is_public = false;
    bool type_is_public = false;
    int depth = 0;
    for (Token token; (token = next_token(&text)).length; last = token) {
        depth += token_is(token, "{") - token_is(token, "}");
        if (depth == 0 && !outline.package && token_is(token, "package")) {
            outline.package = read_package(&text);
        } else if (depth == 0 && token_is(token, "public")) {
            is_public = true;
        } else if (depth == 0 && declares_type(last) && is_word_byte(*token.start)) {
            type = token;
            type_is_public = is_public;
            is_public = false;
            if (type_is_public && !outline.public_class)
                outline.public_class = string_copy_part(type.start, type.length);
        } else if (depth == 0 && token_is(last, "void") && token_is(token, "main")) {
            outline.is_compact = true;
        } else if (depth == 1 && type.length && token_is(last, "void") && token_is(token, "main") &&
                   (!outline.main_class || type_is_public)) {
            free(outline.main_class);
            outline.main_class = string_copy_part(type.start, type.length);
        }
    }
    if (!outline.package)
        outline.package = string_copy("");
    return outline;
}

void java_outline_free(JavaOutline *outline)
{
    free(outline->package);
    free(outline->public_class);
    free(outline->main_class);
}

/* A line at the left margin that starts with a call or a loop. */
static bool line_acts(const char *line, bool is_lisp)
{
    static const char declarations[] =
        "def class import from function const let var export async module in-package require load "
        "declaim setf setq ql use-package eval-when provide";
    if (is_lisp && *line++ != '(')
        return false;
    size_t length = 0;
    while (is_word_byte(line[length]) || (is_lisp && line[length] == '-'))
        length++;
    char *word = string_copy_part(line, length);
    size_t rest = strcspn(line, "(=\n");
    bool acts = is_lisp ? length > 0 && !string_starts_with(word, "def")
                        : line[rest] == '(' && (length > 0 || rest == 0);
    acts = (acts || word_is_among(word, "for while if try")) && !word_is_among(word, declarations);
    free(word);
    return acts;
}

bool source_has_entry_point(const char *text, const char *language)
{
    EntryPoint kind = language_named(language)->entry_point;
    if (kind == ENTRY_POINT_MAIN_FUNCTION)
        return has_main_function(text);
    if (kind == ENTRY_POINT_MAIN_METHOD) {
        JavaOutline outline = java_outline(text);
        bool has_main = outline.main_class || outline.is_compact;
        java_outline_free(&outline);
        return has_main;
    }
    for (const char *line = text; *line; line = after(line, "\n"))
        if (line_acts(line, kind == ENTRY_POINT_FORM))
            return true;
    return kind == ENTRY_POINT_ANY;
}

static bool line_loads(const char *line, const char *end, const char *name)
{
    static const char *const verbs[] = {"import", "from", "require", "load", "include", "source"};
    const char *place = find_word(line, end, name);
    line += strspn(line, " \t");
    if (!place || *line == ';' || string_starts_with(line, "//") || string_starts_with(line, "# "))
        return false;
    /* In `from engine import main`, main is no file. */
    const char *imports = find_word(line, end, "import");
    if (string_starts_with(line, "from ") && line[5] != '.' && imports && imports < place)
        return false;
    for (size_t i = 0; line < place && i < COUNT_OF(verbs); i++)
        if (find_word(line, place, verbs[i]))
            return true;
    return false;
}

bool source_loads(const char *text, const char *path)
{
    const char *language = file_name_language(path);
    bool needs_extension = string_equal(language, "c") || string_equal(language, "c++");
    char *name = needs_extension ? string_copy(path_name(path)) : file_name_stem(path);
    bool loads = false;
    for (const char *line = strstr(text, name) ? text : ""; *line && !loads;) {
        const char *end = after(line, "\n");
        loads = line_loads(line, end, name);
        line = end;
    }
    free(name);
    return loads;
}

bool source_imports_relatively(const char *text)
{
    for (const char *line = text; *line; line = after(line, "\n"))
        if (string_starts_with(line + strspn(line, " \t"), "from ."))
            return true;
    return false;
}
