#include "builder/detect.h"

#include <stdlib.h>
#include <string.h>

#include "builder/plan.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"

static ClassifiedFiles classify_files(const Files *files)
{
    ClassifiedFiles all = {0};
    for (size_t i = 0; files && i < files->count; i++)
        LIST_ADD(&all, classify_file(&files->items[i]));
    return all;
}

static bool is_run_script(const ClassifiedFile *classified)
{
    return word_is_among(path_name(classified->file->path), "run run.sh") &&
           !file_is_aside(classified) &&
           (classified->role == ROLE_SCRIPT || classified->role == ROLE_SOURCE ||
            classified->role == ROLE_NATIVE);
}

static bool covers_sources(const ClassifiedFile *makefile, const ClassifiedFiles *all)
{
    const char *path = makefile->file->path;
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *classified = &all->items[i];
        if (classified->role == ROLE_SOURCE && !file_is_aside(classified) &&
            strncmp(classified->file->path, path, (size_t)(path_name(path) - path)) != 0)
            return false;
    }
    return true;
}

/* CMake's are full of paths on the student's machine. */
static const ClassifiedFile *find_makefile(const ClassifiedFiles *all)
{
    const ClassifiedFile *best = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *classified = &all->items[i];
        if (classified->role == ROLE_MAKEFILE && !file_is_aside(classified) &&
            covers_sources(classified, all) &&
            !string_starts_with(file_text(classified), "# CMAKE generated") &&
            (!best || file_name_depth(classified->file->path) < file_name_depth(best->file->path)))
            best = classified;
    }
    return best;
}

static ClassifiedFiles run_scripts(const ClassifiedFiles *all)
{
    ClassifiedFiles found = {0};
    for (size_t i = 0; i < all->count; i++)
        if (is_run_script(&all->items[i]))
            LIST_ADD(&found, all->items[i]);
    main_file_choose(&found);
    if (found.count > 1 && file_name_depth(found.items[1].file->path) == 0)
        found.count = 1; /* `run` before `run.sh` */
    return found;
}

/* An executable beside its source may be stale, or built for a newer Linux. One beside a program in
 * another language may be its helper. */
static bool source_is_better(const ClassifiedFile *executable, const ClassifiedFiles *all)
{
    ClassifiedFiles sources = main_file_among(all, ROLE_SOURCE, false);
    const ClassifiedFile *source =
        sources.count == 1 && file_can_start(sources.items) ? sources.items : NULL;
    bool is_better =
        source && file_speaks_protocol(source) &&
        (word_is_among(source->language, "c c++") || !file_speaks_protocol(executable));
    free(sources.items);
    return is_better;
}

static bool is_decisive(const ClassifiedFiles *found, const ClassifiedFiles *all)
{
    const ClassifiedFile *first = found->items;
    if (found->count == 0 || !file_can_start(first))
        return false;
    return first->role == ROLE_SOURCE ||
           (found->count == 1 && !(first->role == ROLE_NATIVE && source_is_better(first, all)));
}

/* The first kind that has a clear program; failing that, the first with any candidates. */
static ClassifiedFiles find_program(const ClassifiedFiles *all, bool with_aside)
{
    static const FileRole order[] = {ROLE_JAR, ROLE_NATIVE, ROLE_SOURCE, ROLE_CLASS, ROLE_SCRIPT};
    ClassifiedFiles best = {0};
    bool is_decided = false;
    for (size_t i = 0; i < COUNT_OF(order) && !is_decided; i++) {
        ClassifiedFiles found = main_file_among(all, order[i], with_aside);
        is_decided = is_decisive(&found, all);
        bool is_better = is_decided || best.count == 0;
        free(is_better ? best.items : found.items);
        if (is_better)
            best = found;
    }
    return best;
}

static ClassifiedFiles find_product(const ClassifiedFiles *made)
{
    static const FileRole order[] = {ROLE_JAR, ROLE_NATIVE, ROLE_CLASS, ROLE_SCRIPT, ROLE_SOURCE};
    ClassifiedFiles found = {0};
    for (size_t i = 0; found.count == 0 && i < COUNT_OF(order); i++)
        found = main_file_among(made, order[i], true);
    bool is_generated_code = found.count > 0 && found.items[0].role == ROLE_SOURCE &&
                             !string_starts_with(file_text(found.items), "#!");
    if (is_generated_code) {
        free(found.items);
        found = (ClassifiedFiles){0};
    }
    return found;
}

static Recipe broken(const char *language, BuildCause cause, const char *detail, const char *label,
                     const ClassifiedFiles *all)
{
    enum { MAX_NAMED = 12 };
    Text evidence = {0};
    for (size_t i = 0; i < all->count && i < MAX_NAMED; i++)
        text_format(&evidence, "%s%s", i ? ", " : label, all->items[i].file->path);
    if (all->count > MAX_NAMED)
        text_format(&evidence, " and %zu more", all->count - MAX_NAMED);
    Recipe recipe = {.language = language, .broken = build_fault(cause, detail, evidence.data)};
    text_free(&evidence);
    return recipe;
}

/* What the student most likely meant as the program. */
static const char *advice_for(const ClassifiedFiles *all)
{
    for (size_t i = 0; i < all->count; i++) {
        const char *extension = file_name_extension(all->items[i].file->path);
        if (word_is_among(extension, "ipynb"))
            return "A notebook cannot be run: export it as a .py file, and hand that in.";
        if (word_is_among(extension, "go rs cs kt scala swift hs ts rkt scm clj"))
            return "Its language is not one that is built here. Use Python, Lisp, Java, "
                   "JavaScript, C or C++, or add a Makefile or a script named `run`.";
    }
    return "Hand in source (.py, .lisp, .java, .js, .c or .cpp), a jar with a Main-Class, a "
           "Makefile, or a script named `run`.";
}

static Recipe without_program(const ClassifiedFiles *all)
{
    for (size_t i = 0; i < all->count; i++) {
        ClassifiedFile *classified = &all->items[i];
        if (!file_is_foreign(classified))
            continue;
        char *detail = string_format(
            "The program is a binary for another system (%s), and cannot run on this Linux "
            "machine. Hand in its source instead.",
            classified->role == ROLE_FOR_WINDOWS ? "Windows"
            : classified->role == ROLE_FOR_MACOS ? "macOS"
                                                 : "a different kind of processor");
        Recipe recipe = broken("executable", CAUSE_FOREIGN_BINARY, detail,
                               "The binary: ", &(ClassifiedFiles){.items = classified, .count = 1});
        free(detail);
        return recipe;
    }
    char *detail = string_format("No program was found in the submission. %s", advice_for(all));
    Recipe recipe = broken("unknown", CAUSE_NO_PROGRAM, detail, "It holds: ", all);
    free(detail);
    return recipe;
}

static Recipe recipe_for(const ClassifiedFiles *candidates, const ClassifiedFiles *all)
{
    if (candidates->count == 0)
        return without_program(all);
    const ClassifiedFile *first = candidates->items;
    if (candidates->count == 1 && first->file->bytes.length == 0)
        return broken(first->language, CAUSE_NO_PROGRAM,
                      "The program's file is empty. Save it, and hand it in again.",
                      "The file: ", candidates);
    bool is_compiled = first->role == ROLE_SOURCE && word_is_among(first->language, "c c++ java");
    /* Its compiler tells best what is wrong with a source that seems to have no main. */
    if (candidates->count == 1 || (is_compiled && !file_can_start(first)))
        return plan_run(first, all);
    const char *language = first->language;
    for (size_t i = 1; i < candidates->count; i++)
        if (!string_equal(candidates->items[i].language, first->language))
            language = "unknown";
    return broken(language, CAUSE_AMBIGUOUS,
                  "It is ambiguous which file is the program: several could be. Name the right one "
                  "`main`, with its extension, or add a script named `run` that starts it.",
                  "The candidates: ", candidates);
}

static Recipe detect_among(const ClassifiedFiles *all, const ClassifiedFiles *products)
{
    ClassifiedFiles candidates = run_scripts(all);
    if (candidates.count == 0)
        candidates = find_product(products);
    if (candidates.count == 0)
        candidates = find_program(all, false);
    if (candidates.count == 0 || !file_can_start(candidates.items)) {
        free(candidates.items);
        candidates = find_program(all, true);
    }
    Recipe recipe = recipe_for(&candidates, all);
    free(candidates.items);
    return recipe;
}

Recipe detect_recipe(const Files *files, const Files *made)
{
    ClassifiedFiles all = classify_files(files);
    ClassifiedFiles products = classify_files(made);
    for (size_t i = 0; i < products.count; i++)
        LIST_ADD(&all, products.items[i]);
    const ClassifiedFile *makefile = made ? NULL : find_makefile(&all);
    Recipe recipe = makefile ? plan_make(makefile, &all) : detect_among(&all, &products);
    free(products.items);
    free(all.items);
    return recipe;
}
