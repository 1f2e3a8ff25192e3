/* Each language has one protocol loop, which is written for link4, and one rules file for each
 * game. To print a starter we put the game's name in place of "link4", and paste in the files:
 *
 *   - a line with "paste: NAME" gives way to the file NAME, or to nothing if it names none;
 *   - a file with a "paste from here" line is pasted from the next line on. */
#include "submission/starters.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/memory.h"

const StarterKind starter_kinds[] = {
    {"python", "engine.py", true, "python", "main.py"},
    {"lisp", "engine.lisp", true, "lisp", "main.lisp"},
    {"java", "Main.java", true, "java", "Main.java"},
    {"c", "engine.c", true, "c", "main.c"},
    {"tester", "tester.py", false, "python", "tester.py"},
    {0},
};

/* Keeps a capital, as in the name of a Java class. */
static char *with_game_name(const char *source, const Game *game)
{
    static const char model[] = "link4";
    Text out = {0};
    for (const char *found; (found = strcasestr(source, model)); source = found + strlen(model)) {
        text_add_bytes(&out, source, (size_t)(found - source));
        text_add_char(&out, (char)(*found == 'L' ? toupper(game->name[0]) : game->name[0]));
        text_add(&out, game->name + 1);
    }
    text_add(&out, source);
    return text_take(&out);
}

static const char *source_of(const char *folder, const char *name, size_t name_length)
{
    char *path = string_format("engines/starters/%s/%.*s", folder, (int)name_length, name);
    const EmbeddedFile *file = embedded_find(path);
    free(path);
    return file ? file->data : NULL;
}

static bool paste(Text *out, const char *folder, const char *source)
{
    static const char start_mark[] = "paste from here\n";
    static const char file_mark[] = "paste:";
    if (!source)
        return false;
    const char *start = strstr(source, start_mark);
    for (const char *line = start ? start + strlen(start_mark) : source; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        const char *mark = memmem(line, length, file_mark, strlen(file_mark));
        if (!mark) {
            text_add_bytes(out, line, length);
        } else if (mark[strlen(file_mark)] == ' ') {
            const char *name = mark + strlen(file_mark) + 1;
            if (!paste(out, folder, source_of(folder, name, strcspn(name, " \n"))))
                return false;
        }
        line += length;
    }
    return true;
}

const StarterKind *starter_kind_find(const char *name)
{
    for (const StarterKind *kind = starter_kinds; kind->name; kind++)
        if (strcasecmp(kind->name, name) == 0)
            return kind;
    return NULL;
}

char *starter_text(const Game *game, const char *kind_name)
{
    const StarterKind *kind = starter_kind_find(kind_name);
    const char *model = kind ? source_of(kind->folder, kind->source, strlen(kind->source)) : NULL;
    if (!model)
        return NULL;
    char *source = with_game_name(model, game);
    Text out = {0};
    char *text = paste(&out, kind->folder, source) ? text_take(&out) : NULL;
    text_free(&out);
    free(source);
    return text;
}
