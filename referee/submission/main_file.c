#include "submission/main_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/source_scan.h"
#include "submission/starters.h"

/* Looking for imports compares every pair. */
#define MAX_BYTES_COMPARED (256 * MIB)

enum { MAX_RIVALS_OF_A_STARTER = 50 };

typedef bool (*Test)(const Part *part, const Parts *all);

static bool stem_is_among(const Part *part, const char *words)
{
    char *stem = file_name_stem(part->file->path);
    bool is_among = word_is_among(stem, words);
    free(stem);
    return is_among;
}

static bool is_beneath(const Part *part, const char *folders)
{
    bool found = false;
    for (const char *path = part->file->path; !found && strchr(path, '/');) {
        char *folder = string_copy_part(path, strcspn(path, "/"));
        found = word_is_among(folder, folders);
        path += strlen(folder) + 1;
        free(folder);
    }
    return found;
}

bool part_is_aside(const Part *part)
{
    char *stem = file_name_stem(part->file->path);
    /* `testa.py` may well be a student's name. */
    bool starts_with_test = strncasecmp(stem, "test", 4) == 0 && !islower((unsigned char)stem[4]);
    bool is_test = starts_with_test || string_starts_with(stem, "junit") ||
                   string_ends_with(stem, "Test") || string_ends_with(stem, "Tests") ||
                   string_ends_with(stem, "_test") || string_ends_with(stem, ".test") ||
                   string_ends_with(stem, "tester");
    free(stem);
    return is_test || stem_is_among(part, "tests testing setup conftest gradlew mvnw") ||
           is_beneath(part, "test tests node_modules CMakeFiles gradle .mvn") ||
           (part->kind == PART_JAR && is_beneath(part, "lib libs"));
}

static bool is_no_test(const Part *part, const Parts *all)
{
    (void)all;
    return !part_is_aside(part);
}

bool part_can_start(const Part *part)
{
    return part->kind != PART_SOURCE || code_has_entry_point(part_text(part), part->language);
}

static bool can_start(const Part *part, const Parts *all)
{
    (void)all;
    return part_can_start(part);
}

static bool is_named_main(const Part *part, const Parts *all)
{
    (void)all;
    return stem_is_among(part, "main __main__ run");
}

static bool is_named_engine(const Part *part, const Parts *all)
{
    (void)all;
    return stem_is_among(part, "engine index");
}

static bool is_not_loaded(const Part *part, const Parts *all)
{
    size_t bytes = 0;
    for (size_t i = 0; i < all->count; i++)
        bytes += all->items[i].file->bytes.length;
    if (part->kind != PART_SOURCE || bytes * all->count > (size_t)MAX_BYTES_COMPARED)
        return true;
    for (size_t i = 0; i < all->count; i++)
        if (&all->items[i] != part && code_loads(part_text(&all->items[i]), part->file->path))
            return false;
    return true;
}

bool part_speaks_protocol(const Part *part)
{
    if (part->kind == PART_SOURCE || part->kind == PART_SCRIPT)
        return code_has_word(part_text(part), "ready");
    return memmem(part_text(part), part->file->bytes.length, "ready\"", strlen("ready\""));
}

static bool speaks_protocol(const Part *part, const Parts *all)
{
    (void)all;
    return part_speaks_protocol(part);
}

static bool is_starter(const Part *part)
{
    bool found = false;
    for (const Game *const *game = all_games; part->kind == PART_SOURCE && *game && !found;
         game++) {
        char *starter = starter_text(*game, part->language);
        found = string_equal(starter, part_text(part));
        free(starter);
    }
    return found;
}

/* A student who works on a copy of the starter often hands in the original too. */
static bool is_no_spare_starter(const Part *part, const Parts *all)
{
    if (all->count > MAX_RIVALS_OF_A_STARTER || !is_starter(part))
        return true;
    for (size_t i = 0; i < all->count; i++)
        if (part_speaks_protocol(&all->items[i]) && !is_starter(&all->items[i]))
            return false;
    return true;
}

static bool is_topmost(const Part *part, const Parts *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (file_name_depth(all->items[i].file->path) < file_name_depth(part->file->path))
            return false;
    return true;
}

static bool is_no_repeat(const Part *part, const Parts *all)
{
    const Text *bytes = &part->file->bytes;
    return part == all->items || bytes->length != all->items[0].file->bytes.length ||
           memcmp(part_text(part), part_text(all->items), bytes->length) != 0;
}

void pick_main(Parts *candidates)
{
    static const Test tests[] = {is_no_test,      can_start,     is_no_spare_starter,
                                 is_named_main,   is_not_loaded, speaks_protocol,
                                 is_named_engine, is_topmost,    is_no_repeat};
    for (size_t i = 0; i < COUNT_OF(tests) && candidates->count > 1; i++) {
        Parts passed = {0};
        for (size_t j = 0; j < candidates->count; j++)
            if (tests[i](&candidates->items[j], candidates))
                LIST_ADD(&passed, candidates->items[j]);
        if (passed.count > 0) {
            free(candidates->items);
            *candidates = passed;
        }
    }
}

Parts pick_among(const Parts *parts, PartKind kind, bool with_aside)
{
    Parts found = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].kind == kind && (with_aside || !part_is_aside(&parts->items[i])))
            LIST_ADD(&found, parts->items[i]);
    pick_main(&found);
    return found;
}
