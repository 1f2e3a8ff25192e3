#include "builder/search_path.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/words.h"
#include "builder/installation.h"
#include "os/files.h"
#include "player/other_users.h"
#include "player/warden_client.h"
#include "submission/file_name.h"
#include "submission/main_file.h"
#include "warden/system_paths.h"

enum { MAX_WORDS = 500, LONGEST_WORD = 60 };

Strings search_path_folders(const char *path)
{
    Strings folders = {0};
    for (const char *rest = path ? path : SYSTEM_SEARCH_PATH; *rest;) {
        size_t length = strcspn(rest, ":");
        if (*rest == '/')
            strings_add_owned(&folders, string_copy_part(rest, length));
        rest += length + (rest[length] == ':');
    }
    return folders;
}

static void collect_words(Strings *words, const char *text)
{
    while (*text && words->count < MAX_WORDS) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) ||
               (length > 0 && text[length] && strchr("_+.-", text[length])))
            length++;
        char *word = string_copy_part(text, length < LONGEST_WORD ? length : 0);
        if (*word && !strings_contain(words, word))
            strings_add(words, word);
        free(word);
        text += length ? length : 1;
    }
}

char *search_path_words(const ClassifiedFiles *all)
{
    Strings words = {0};
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *file = &all->items[i];
        if ((file->role == ROLE_MAKEFILE || file->role == ROLE_SCRIPT) &&
            !file_is_from_a_tool(file))
            collect_words(&words, file_text(file));
    }
    char *joined = strings_join(&words, " ");
    strings_free(&words);
    return joined;
}

static char *find_in(const Strings *folders, const char *name)
{
    for (size_t i = 0; *name && i < folders->count; i++) {
        char *path = path_join(folders->items[i], name);
        if (access(path, X_OK) == 0 && !path_is_directory(path))
            return path;
        free(path);
    }
    return NULL;
}

/* Our own engines are no tool for a student. */
static char *find_instructors(const Strings *system, const Strings *instructors, const char *name)
{
    char *systems = find_in(system, name);
    char *path = systems ? NULL : find_in(instructors, name);
    if (path && path_holds(programs_directory(), path))
        string_replace(&path, NULL);
    free(systems);
    return path;
}

static char *find_usable(const Strings *system, const Strings *instructors, const char *name)
{
    char *path = find_instructors(system, instructors, name);
    if (path && wardens_rely_on_modes() && !other_users_may(path, X_OK))
        string_replace(&path, NULL);
    return path;
}

bool search_path_check_reach(const char *text, const char *supplied, Error *error)
{
    if (!text || !wardens_rely_on_modes())
        return true;
    Strings system = search_path_folders(NULL);
    Strings instructors = search_path_folders(getenv("PATH"));
    Strings names = {0};
    collect_words(&names, text);
    bool is_well = true;
    for (size_t i = 0; is_well && i < names.count; i++) {
        char *path = find_instructors(&system, &instructors, names.items[i]);
        is_well =
            !path || word_is_among(names.items[i], supplied) ||
            other_users_check(path, X_OK, path,
                              "Move it to a place such as /opt, or take it off your PATH", error);
        free(path);
    }
    strings_free(&names);
    strings_free(&instructors);
    strings_free(&system);
    return is_well;
}

char *search_path_find(const char *name)
{
    Strings system = search_path_folders(NULL);
    Strings instructors = search_path_folders(getenv("PATH"));
    char *path = find_usable(&system, &instructors, name);
    if (!path)
        path = find_in(&system, name);
    strings_free(&instructors);
    strings_free(&system);
    return path;
}

char *search_path_allow(const char *words, Program *program)
{
    Strings folders = search_path_folders(NULL);
    Strings system = search_path_folders(NULL);
    Strings instructors = search_path_folders(getenv("PATH"));
    Strings names = words_split(words);
    for (size_t i = 0; i < names.count; i++) {
        char *path = find_usable(&system, &instructors, names.items[i]);
        char *real = path ? realpath(path, NULL) : NULL;
        char *folder = real ? folder_above(path) : NULL;
        if (real)
            installation_add_unknown(&program->readable, real);
        if (folder && !strings_contain(&folders, folder))
            strings_add(&folders, folder);
        free(folder);
        free(real);
        free(path);
    }
    char *joined = strings_join(&folders, ":");
    strings_free(&names);
    strings_free(&instructors);
    strings_free(&system);
    strings_free(&folders);
    return joined;
}
