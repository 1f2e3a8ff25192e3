#include "builder/candidates.h"

#include <stdlib.h>

#include "builder/drivers.h"
#include "builder/sources.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/notebook.h"
#include "submission/source_scan.h"

/* Each costs a build and a start. */
enum { MAX_CANDIDATES = 16, MAX_LONG_SHOTS = 5 };
enum { MAX_SPEAKERS = 20 };

typedef enum {
    TIER_JAR,
    TIER_EXECUTABLE,
    TIER_SOURCE,
    TIER_CLASS,
    TIER_SCRIPT,
    TIER_CARGO,
    TIER_LAST_SOURCE,
    TIER_NOTEBOOK,
    TIER_LAST,
    TIER_NEVER,
} Tier;

typedef struct {
    const ClassifiedFiles *all;
    ClassifiedFiles speakers; /* the files that have the protocol in them */
    bool is_course;
    bool has_driver; /* so no other program of the course, and no starter, stands in for it */
    bool has_compiled_source;
    Candidates found;
    int long_shots; /* those of them that do not seem to be engines */
} Search;

typedef bool (*Filter)(const ClassifiedFile *file, const Search *search);

static ClassifiedFiles filtered(const ClassifiedFiles *files, Filter passes, const Search *search)
{
    ClassifiedFiles passed = {0};
    for (size_t i = 0; i < files->count; i++)
        if (passes(&files->items[i], search))
            LIST_ADD(&passed, files->items[i]);
    return passed;
}

static bool is_speaker(const ClassifiedFile *file, const Search *search)
{
    (void)search;
    return file->role == ROLE_SOURCE && !file_is_from_a_tool(file) &&
           !strstr(path_name(file->file->path), "tester") && file_speaks_protocol(file);
}

/* Whether it has the protocol in it, or names a file that has. */
static bool seems_an_engine(const ClassifiedFile *file, const Search *search)
{
    bool seems = file_is_project(file) ||
                 (file->role != ROLE_SOURCE && file_speaks_protocol(file)) ||
                 is_speaker(file, search);
    for (size_t i = 0; !seems && i < search->speakers.count && i < MAX_SPEAKERS; i++) {
        char *stem = file_name_stem(search->speakers.items[i].file->path);
        seems = !file_is_aside(file) && source_has_word(file_text(file), stem);
        free(stem);
    }
    return seems;
}

static bool is_found(const ClassifiedFile *file, const Search *search)
{
    for (size_t i = 0; i < search->found.count; i++)
        if (string_equal(search->found.items[i].path, file->file->path))
            return true;
    return false;
}

static bool has_room_for(const ClassifiedFile *file, const Search *search)
{
    return search->found.count < MAX_CANDIDATES && !(search->is_course && search->has_driver) &&
           (search->long_shots < MAX_LONG_SHOTS || seems_an_engine(file, search));
}

static bool is_driver(const Candidate *candidate)
{
    return candidate->is_course && candidate->role == ROLE_SOURCE && candidate->seems_an_engine;
}

/* Files that are equally likely. */
static void add_group(Search *search, const ClassifiedFile *files, size_t count)
{
    size_t before = search->found.count;
    for (size_t i = 0; i < count; i++) {
        if (!has_room_for(&files[i], search))
            continue;
        bool seems = seems_an_engine(&files[i], search);
        search->long_shots += !seems;
        LIST_ADD(&search->found, (Candidate){.path = string_copy(files[i].file->path),
                                             .role = files[i].role,
                                             .language = files[i].language,
                                             .is_course = search->is_course,
                                             .ties_with_previous = search->found.count > before,
                                             .seems_an_engine = seems});
    }
    for (size_t i = before; i < search->found.count; i++)
        search->has_driver |= is_driver(&search->found.items[i]);
}

static const ClassifiedFile *topmost_project(const ClassifiedFiles *pool, FileRole role)
{
    const ClassifiedFile *best = NULL;
    for (size_t i = 0; i < pool->count; i++) {
        const ClassifiedFile *file = &pool->items[i];
        if (file->role == role && !file_is_aside(file) &&
            (!best || file_name_depth(file->file->path) < file_name_depth(best->file->path)))
            best = file;
    }
    return best;
}

static bool covers_sources(const ClassifiedFile *makefile, const ClassifiedFiles *all)
{
    const char *path = makefile->file->path;
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *file = &all->items[i];
        if (file->role == ROLE_SOURCE && !file_is_aside(file) &&
            !language_named(file->language)->is_tried_last &&
            strncmp(file->file->path, path, (size_t)(path_name(path) - path)) != 0)
            return false;
    }
    return true;
}

/* Maven and Gradle download their own parts, so we build such a project ourselves. */
static bool needs_the_network(const ClassifiedFile *file)
{
    return source_has_any_word(file_text(file), "mvn mvnw gradle gradlew") &&
           !source_has_word(file_text(file), "javac");
}

/* CMake's are full of paths on the student's machine. */
static bool is_usable_makefile(const ClassifiedFile *file, const Search *search)
{
    return file->role == ROLE_MAKEFILE && covers_sources(file, search->all) &&
           !needs_the_network(file) && !string_starts_with(file_text(file), "# CMAKE generated");
}

static bool builds_at_every_start(const ClassifiedFile *script)
{
    const char *text = file_text(script);
    return script->role == ROLE_SCRIPT &&
           (strstr(text, "cargo run") || strstr(text, "go run") || needs_the_network(script));
}

static bool is_run_script(const ClassifiedFile *file, const Search *search)
{
    (void)search;
    return word_is_among(path_name(file->file->path), "run run.sh") && !file_is_aside(file) &&
           !builds_at_every_start(file) &&
           (file->role == ROLE_SCRIPT || file->role == ROLE_SOURCE || file->role == ROLE_NATIVE);
}

/* An executable beside its source may be stale, or built for a newer Linux. */
static Tier tier_of(const ClassifiedFile *file, const Search *search)
{
    char *notebook = notebook_behind(file->file);
    bool is_notebook = notebook != NULL;
    free(notebook);
    switch (file->role) {
    case ROLE_JAR:
        return TIER_JAR;
    case ROLE_NATIVE:
        return search->has_compiled_source ? TIER_LAST : TIER_EXECUTABLE;
    case ROLE_SOURCE:
        return is_notebook                                     ? TIER_NOTEBOOK
               : language_named(file->language)->is_tried_last ? TIER_LAST_SOURCE
                                                               : TIER_SOURCE;
    case ROLE_CLASS:
        return TIER_CLASS;
    case ROLE_SCRIPT:
        return builds_at_every_start(file) ? TIER_LAST : TIER_SCRIPT;
    default:
        return TIER_NEVER;
    }
}

static bool is_repeat(const ClassifiedFile *file, const Search *search)
{
    for (size_t i = 0; i < search->found.count; i++) {
        const ClassifiedFile *found =
            classified_files_find(search->all, search->found.items[i].path);
        if (files_have_same_bytes(found, file) &&
            file_name_depth(found->file->path) == file_name_depth(file->file->path))
            return true;
    }
    return false;
}

/* The likeliest of a tier that are not candidates yet. */
static ClassifiedFiles next_group(const Search *search, const ClassifiedFiles *pool, Tier tier)
{
    ClassifiedFiles group = {0};
    for (size_t i = 0; i < pool->count; i++)
        if (tier_of(&pool->items[i], search) == tier && has_room_for(&pool->items[i], search) &&
            !is_repeat(&pool->items[i], search))
            LIST_ADD(&group, pool->items[i]);
    main_file_choose(&group);
    return group;
}

static void add_project(Search *search, const ClassifiedFiles *pool, FileRole role)
{
    const ClassifiedFile *project = topmost_project(pool, role);
    if (project && !is_found(project, search))
        add_group(search, project, 1);
}

/* Of several jars or executables that tie, none is likelier than a source file. */
static void add_tier(Search *search, const ClassifiedFiles *pool, Tier tier, bool takes_ties)
{
    if (tier == TIER_CARGO)
        add_project(search, pool, ROLE_CARGO);
    for (bool goes_on = true; goes_on;) {
        ClassifiedFiles group = next_group(search, pool, tier);
        goes_on = group.count == 1 ||
                  (group.count > 1 && (takes_ties || group.items->role == ROLE_SOURCE));
        if (goes_on && language_named(group.items->language)->step == STEP_COMPILE_C)
            add_project(search, pool, ROLE_CMAKE);
        if (goes_on)
            add_group(search, group.items, group.count);
        free(group.items);
    }
}

static void add_in_order(Search *search, const ClassifiedFiles *files, Filter passes)
{
    ClassifiedFiles pool = filtered(files, passes, search);
    for (int takes_ties = 0; takes_ties <= 1; takes_ties++)
        for (Tier tier = 0; tier < TIER_NEVER; tier++)
            add_tier(search, &pool, tier, takes_ties);
    free(pool.items);
}

/* A student who works on a copy of the starter often hands in the original too. */
static bool is_spare_starter(const ClassifiedFile *file, const Search *search)
{
    if (search->speakers.count > MAX_SPEAKERS || !file_is_starter(file))
        return false;
    for (size_t i = 0; i < search->speakers.count; i++) {
        const ClassifiedFile *other = &search->speakers.items[i];
        if (!file_is_aside(other) && file_can_start(other) && !file_is_starter(other))
            return true;
    }
    return search->has_driver;
}

/* An interpreted file may start in a way that we do not see. */
static bool is_likely(const ClassifiedFile *file, const Search *search)
{
    bool may_start = file_can_start(file) ||
                     (!language_named(file->language)->to_build && is_speaker(file, search));
    return may_start && !file_is_aside(file) && !is_spare_starter(file, search);
}

static bool is_unlikely(const ClassifiedFile *file, const Search *search)
{
    (void)search;
    return file_can_start(file) && !file_is_from_a_tool(file);
}

static bool is_product(const ClassifiedFile *file, const Search *search)
{
    (void)search;
    const char *path = file->file->path;
    bool is_generated_code =
        file->role == ROLE_SOURCE && !string_starts_with(file_text(file), "#!");
    return !is_generated_code && !file_is_project(file) && !file_is_from_a_tool(file) &&
           !strstr(path, NATIVE_PRODUCT) && !strstr(path, CLASSES_PRODUCT);
}

static void add_products(Search *search, const ClassifiedFiles *made)
{
    static const Tier order[] = {TIER_JAR, TIER_EXECUTABLE, TIER_CLASS, TIER_SCRIPT, TIER_SOURCE};
    ClassifiedFiles pool = filtered(made, is_product, search);
    for (size_t i = 0; i < COUNT_OF(order); i++)
        add_tier(search, &pool, order[i], true);
    free(pool.items);
}

/* Its own language tells best what is wrong with a source that seems to have no main. */
static void add_library(Search *search, const ClassifiedFiles *files)
{
    ClassifiedFiles group = main_file_among(files, ROLE_SOURCE, false);
    if (group.count == 0)
        group = main_file_among(files, ROLE_SOURCE, true);
    if (group.count > 0 && !is_found(group.items, search))
        add_group(search, group.items,
                  language_named(group.items->language)->to_build ? 1 : group.count);
    free(group.items);
}

static bool add_run_script(Search *search, const ClassifiedFiles *files)
{
    ClassifiedFiles scripts = filtered(files, is_run_script, search);
    main_file_choose(&scripts);
    /* `run` comes before `run.sh`. */
    bool are_at_top = scripts.count > 1 && file_name_depth(scripts.items[1].file->path) == 0;
    add_group(search, scripts.items, are_at_top ? 1 : scripts.count);
    free(scripts.items);
    return scripts.count > 0;
}

static bool add_makefile(Search *search, const ClassifiedFiles *files)
{
    ClassifiedFiles makefiles = filtered(files, is_usable_makefile, search);
    size_t before = search->found.count;
    add_project(search, &makefiles, ROLE_MAKEFILE);
    free(makefiles.items);
    return search->found.count > before;
}

/* A stray notebook or Go file, with no protocol in it, is no reason to stop looking. */
static bool any_can_start(const Search *search, size_t from)
{
    for (size_t i = from; i < search->found.count; i++) {
        const Candidate *found = &search->found.items[i];
        const ClassifiedFile *file = classified_files_find(search->all, found->path);
        Tier tier = tier_of(file, search);
        bool is_stray =
            !found->seems_an_engine && (tier == TIER_LAST_SOURCE || tier == TIER_NOTEBOOK);
        if (file_can_start(file) && !is_stray)
            return true;
    }
    return false;
}

/* `made` is NULL until a Makefile has run. A Makefile, and then a `run` script, leave no doubt. */
static void add_programs(Search *search, const ClassifiedFiles *files, const ClassifiedFiles *made)
{
    size_t before = search->found.count;
    if ((!made && add_makefile(search, files)) || add_run_script(search, files))
        return;
    search->has_compiled_source = false;
    if (made)
        add_products(search, made);
    for (size_t i = 0; i < files->count; i++) {
        const ClassifiedFile *file = &files->items[i];
        search->has_compiled_source |= file->role == ROLE_SOURCE &&
                                       language_named(file->language)->runner == RUN_NATIVE &&
                                       is_likely(file, search);
    }
    add_in_order(search, files, is_likely);
    if (search->is_course || search->has_driver || any_can_start(search, before))
        return;
    add_library(search, files);
    add_in_order(search, files, is_unlikely);
}

static ClassifiedFiles owned_by(const ClassifiedFiles *all, const Strings *course_paths,
                                bool is_course)
{
    ClassifiedFiles files = {0};
    for (size_t i = 0; i < all->count; i++)
        if (strings_contain(course_paths, all->items[i].file->path) == is_course)
            LIST_ADD(&files, all->items[i]);
    return files;
}

static Search search_begin(const ClassifiedFiles *all)
{
    Search search = {.all = all};
    search.speakers = filtered(all, is_speaker, &search);
    return search;
}

/* For more candidates, once a project has been built or has failed. */
static Search search_resume(const ClassifiedFiles *all, const Candidates *earlier)
{
    Search search = search_begin(all);
    for (size_t i = 0; i < earlier->count; i++)
        search.has_driver |= is_driver(&earlier->items[i]);
    return search;
}

static void add_programs_of(Search *search, const Strings *course_paths, bool is_course,
                            const ClassifiedFiles *made)
{
    ClassifiedFiles own = owned_by(search->all, course_paths, false);
    ClassifiedFiles course = owned_by(search->all, course_paths, true);
    keep_drivers(&course, &own);
    search->is_course = is_course;
    search->long_shots = 0;
    add_programs(search, is_course ? &course : &own, made);
    free(course.items);
    free(own.items);
}

Candidates candidates_find(const ClassifiedFiles *all, const Strings *course_paths)
{
    Search search = search_begin(all);
    add_programs_of(&search, course_paths, true, NULL);
    add_programs_of(&search, course_paths, false, NULL);
    free(search.speakers.items);
    return search.found;
}

static bool has_something_to_compile(const ClassifiedFiles *all)
{
    for (const Language *language = all_languages; language->name; language++)
        if (language->to_build && has_role(all, ROLE_SOURCE, language->name))
            return true;
    return has_other_source(all);
}

void candidates_add_uncompiled(Candidates *candidates, const ClassifiedFiles *all,
                               const Strings *course_paths)
{
    if (has_something_to_compile(all) || !any_file_has_word(all, ROLE_SOURCE, "ready"))
        return;
    Search search = search_resume(all, candidates);
    add_programs_of(&search, course_paths, false, &(ClassifiedFiles){0});
    for (size_t i = 0; i < search.found.count; i++)
        LIST_ADD(candidates, search.found.items[i]);
    free(search.found.items);
    free(search.speakers.items);
}

void candidates_replace_project(Candidates *candidates, size_t place, const ClassifiedFiles *all,
                                const ClassifiedFiles *made, const Strings *course_paths)
{
    const Candidate *project = &candidates->items[place];
    /* The course's own project makes its driver, and so must find no earlier one in its way. */
    Search search = project->is_course ? search_begin(all) : search_resume(all, candidates);
    search.is_course = project->is_course;
    if (project->role == ROLE_MAKEFILE)
        add_programs_of(&search, course_paths, project->is_course, made);
    else
        add_products(&search, made);
    free(search.speakers.items);
    candidates_splice(candidates, place, &search.found);
}
