#include "submission/main_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/reupload.h"
#include "submission/source_scan.h"
#include "submission/starters.h"

/* Looking for imports compares every pair. */
#define MAX_BYTES_COMPARED (256 * MIB)

typedef bool (*Test)(const ClassifiedFile *classified, const ClassifiedFiles *all);

static bool stem_is_among(const ClassifiedFile *classified, const char *words)
{
    char *stem = file_name_stem(classified->file->path);
    bool is_among = word_is_among(stem, words);
    free(stem);
    return is_among;
}

static bool is_beneath(const ClassifiedFile *classified, const char *folders)
{
    bool found = false;
    for (const char *path = classified->file->path; !found && strchr(path, '/');) {
        char *folder = string_copy_part(path, strcspn(path, "/"));
        found = word_is_among(folder, folders);
        path += strlen(folder) + 1;
        free(folder);
    }
    return found;
}

bool file_is_from_a_tool(const ClassifiedFile *classified)
{
    return is_beneath(classified, "node_modules CMakeFiles gradle .mvn") ||
           stem_is_among(classified, "gradlew mvnw");
}

bool file_is_aside(const ClassifiedFile *classified)
{
    char *stem = file_name_stem(classified->file->path);
    /* `testa.py` may well be a student's name. */
    bool starts_with_test = strncasecmp(stem, "test", 4) == 0 && !islower((unsigned char)stem[4]);
    bool is_test = starts_with_test || string_starts_with(stem, "junit") ||
                   string_ends_with(stem, "Test") || string_ends_with(stem, "Tests") ||
                   string_ends_with(stem, "_test") || string_ends_with(stem, ".test") ||
                   string_ends_with(stem, "tester");
    free(stem);
    return is_test || stem_is_among(classified, "tests testing setup conftest") ||
           file_is_from_a_tool(classified) || is_beneath(classified, "test tests") ||
           (classified->role == ROLE_JAR && is_beneath(classified, "lib libs"));
}

static bool is_no_test(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    (void)all;
    return !file_is_aside(classified);
}

bool file_can_start(const ClassifiedFile *classified)
{
    return classified->role != ROLE_SOURCE ||
           source_has_entry_point(file_text(classified), classified->language);
}

static bool can_start(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    (void)all;
    return file_can_start(classified);
}

static bool is_latest(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    (void)all;
    return !strstr(path_name(classified->file->path), EARLIER_MARK);
}

static bool is_named_main(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    (void)all;
    return stem_is_among(classified, "main __main__ run");
}

static bool is_named_engine(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    (void)all;
    return stem_is_among(classified, "engine index");
}

static bool is_not_loaded(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    size_t bytes = 0;
    for (size_t i = 0; i < all->count; i++)
        bytes += all->items[i].file->bytes.length;
    if (classified->role != ROLE_SOURCE || bytes * all->count > (size_t)MAX_BYTES_COMPARED)
        return true;
    for (size_t i = 0; i < all->count; i++)
        if (&all->items[i] != classified &&
            source_loads(file_text(&all->items[i]), classified->file->path))
            return false;
    return true;
}

bool file_speaks_protocol(const ClassifiedFile *classified)
{
    if (classified->role == ROLE_SOURCE || classified->role == ROLE_SCRIPT)
        return source_has_word(file_text(classified), "ready");
    return memmem(file_text(classified), classified->file->bytes.length, "ready\"",
                  strlen("ready\""));
}

static bool speaks_protocol(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    (void)all;
    return file_speaks_protocol(classified);
}

bool file_is_starter(const ClassifiedFile *classified)
{
    bool found = false;
    for (const Game *const *game = known_games();
         classified->role == ROLE_SOURCE && *game && !found; game++) {
        char *starter = starter_text(*game, classified->language);
        found = string_equal(starter, file_text(classified));
        free(starter);
    }
    return found;
}

static bool is_topmost(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (file_name_depth(all->items[i].file->path) < file_name_depth(classified->file->path))
            return false;
    return true;
}

bool files_have_same_bytes(const ClassifiedFile *a, const ClassifiedFile *b)
{
    size_t length = a->file->bytes.length;
    return length == b->file->bytes.length && memcmp(file_text(a), file_text(b), length) == 0;
}

static bool is_no_repeat(const ClassifiedFile *classified, const ClassifiedFiles *all)
{
    return classified == all->items || !files_have_same_bytes(classified, all->items);
}

void main_file_choose(ClassifiedFiles *candidates)
{
    static const Test tests[] = {is_no_test,      can_start,     is_latest,
                                 is_named_main,   is_not_loaded, speaks_protocol,
                                 is_named_engine, is_topmost,    is_no_repeat};
    for (size_t i = 0; i < COUNT_OF(tests) && candidates->count > 1; i++) {
        ClassifiedFiles passed = {0};
        for (size_t j = 0; j < candidates->count; j++)
            if (tests[i](&candidates->items[j], candidates))
                LIST_ADD(&passed, candidates->items[j]);
        if (passed.count > 0) {
            free(candidates->items);
            *candidates = passed;
        }
    }
}

ClassifiedFiles main_file_among(const ClassifiedFiles *all, FileRole role, bool with_aside)
{
    ClassifiedFiles found = {0};
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].role == role && (with_aside || !file_is_aside(&all->items[i])))
            LIST_ADD(&found, all->items[i]);
    main_file_choose(&found);
    return found;
}
