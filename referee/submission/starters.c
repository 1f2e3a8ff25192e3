/* Each language has a protocol loop that is written for link4. To print a starter we put the game's
 * name in place of "link4", and paste in the rules:
 *
 *   - a line with "paste: NAME" gives way to the file NAME, or to nothing if it names none;
 *   - a file with a "paste from here" line is pasted from the next line on;
 *   - a NAME in capitals is no file, but something that we write from the game.
 *
 * For a rules file the loops are those in any_game/, and only the Python one holds the rules. */
#include "submission/starters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/json_write.h"
#include "base/memory.h"
#include "submission/student_rules.h"

const StarterKind starter_kinds[] = {
    {"python", "engine.py", true, "python", "any_game", "main.py"},
    {"lisp", "engine.lisp", true, "lisp", "any_game", "main.lisp"},
    {"java", "Main.java", true, "java", "any_game", "Main.java"},
    {"c", "engine.c", true, "c", "any_game", "main.c"},
    {"tester", "tester.py", false, "python", "python", "tester.py"},
    {"rubric", "rubric.yaml", false, NULL, NULL, NULL},
    {0},
};

typedef struct {
    const Game *game;
    const StarterKind *kind;
    char *rules; /* the students' part of the rules file */
    Text out;
} Writer;

/* Frees the path. NULL when there is no such file. */
static const char *embedded_text(char *path)
{
    const EmbeddedFile *file = embedded_find(path);
    free(path);
    return file ? file->data : NULL;
}

static const char *source_of(const char *folder, const char *name)
{
    return embedded_text(string_format("engines/starters/%s/%s", folder, name));
}

static const char *shipped_rules(const Game *game)
{
    return embedded_text(string_format("referee/rules/%s.py", game->name));
}

static void replace_all(char **text, const char *old, const char *replacement)
{
    Text out = {0};
    const char *rest = *text;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        text_add_bytes(&out, rest, (size_t)(found - rest));
        text_add(&out, replacement);
    }
    text_add(&out, rest);
    free(*text);
    *text = text_take(&out);
}

/* The name comes from a file's, so it could end a comment in one language or another. */
static char *harmless_name(const Game *game)
{
    char *name = string_copy(game->name);
    for (char *next = name; *next; next++)
        if (!isalnum((unsigned char)*next) && !strchr("-.", *next))
            *next = '_';
    return name;
}

static char *fit_to_game(const char *model, const Game *game)
{
    char *source = string_copy(model);
    if (game->source && !string_equal(game->source, shipped_rules(game)))
        replace_all(&source, "referee check link4", "referee check link4.py");
    char *name = harmless_name(game);
    replace_all(&source, "link4", name);
    if (!game->source) {
        name[0] = (char)toupper(name[0]);
        replace_all(&source, "Link4", name); /* a Java class */
    }
    free(name);
    return source;
}

static bool paste(Writer *writer, const char *source);

static void paste_facts(Writer *writer)
{
    Text name = {0};
    json_string(&name, NULL, writer->game->name);
    text_format(&writer->out, "GAME = %s\nCOUNTS_FROM_ONE = %s\n", text_string(&name),
                writer->game->counts_from_one ? "True" : "False");
    text_free(&name);
}

static bool paste_named(Writer *writer, const char *name)
{
    if (string_equal(name, "FACTS")) {
        paste_facts(writer);
    } else if (string_equal(name, "QUOTED_RULES")) {
        text_add(&writer->out, "RULES = ");
        student_rules_quote(writer->rules, &writer->out);
    } else if (string_equal(name, "RULES") && student_rules_are_plain(writer->rules)) {
        text_add(&writer->out, writer->rules);
    } else if (string_equal(name, "RULES")) {
        return paste(writer, source_of(writer->kind->folder, "rules_apart.py"));
    } else {
        return paste(writer, source_of(writer->kind->folder, name));
    }
    return true;
}

static bool paste(Writer *writer, const char *source)
{
    static const char start_mark[] = "paste from here\n";
    static const char file_mark[] = "paste:";
    if (!source)
        return false;
    const char *start = strstr(source, start_mark);
    bool is_whole = true;
    for (const char *line = start ? start + strlen(start_mark) : source; *line && is_whole;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        const char *mark = memmem(line, length, file_mark, strlen(file_mark));
        if (!mark) {
            text_add_bytes(&writer->out, line, length);
        } else if (mark[strlen(file_mark)] == ' ') {
            mark += strlen(file_mark) + 1;
            char *name = string_copy_part(mark, strcspn(mark, " \n"));
            is_whole = paste_named(writer, name);
            free(name);
        }
        line += length;
    }
    return is_whole;
}

const StarterKind *starter_kind_find(const char *name)
{
    for (const StarterKind *kind = starter_kinds; kind->name; kind++)
        if (strcasecmp(kind->name, name) == 0)
            return kind;
    return NULL;
}

static char *rubric_text(const Game *game)
{
    const char *own =
        game->source ? NULL
                     : embedded_text(string_format("engines/starters/rubric-%s.yaml", game->name));
    return fit_to_game(own ?: embedded_find("engines/starters/rubric.yaml")->data, game);
}

char *starter_text(const Game *game, const char *kind_name)
{
    const StarterKind *kind = starter_kind_find(kind_name);
    if (kind && !kind->source)
        return rubric_text(game);
    const char *rules = game->source ? game->source : shipped_rules(game);
    if (!kind || !rules)
        return NULL;
    Writer writer = {.game = game, .kind = kind, .rules = student_rules_cut(rules)};
    const char *folder = game->source ? kind->rules_file_folder : kind->folder;
    char *source = fit_to_game(source_of(folder, kind->source), game);
    char *text = paste(&writer, source) ? text_take(&writer.out) : NULL;
    text_free(&writer.out);
    free(writer.rules);
    free(source);
    return text;
}
