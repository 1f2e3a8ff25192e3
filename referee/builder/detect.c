#include "builder/detect.h"

#include <stdlib.h>
#include <string.h>

#include "builder/plan.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"

static Parts parts_of(const Files *files)
{
    Parts parts = {0};
    for (size_t i = 0; files && i < files->count; i++)
        LIST_ADD(&parts, part_of(&files->items[i]));
    return parts;
}

static bool is_run_script(const Part *part)
{
    return word_is_among(path_name(part->file->path), "run run.sh") && !part_is_aside(part) &&
           (part->kind == PART_SCRIPT || part->kind == PART_SOURCE || part->kind == PART_NATIVE);
}

static bool covers_sources(const Part *makefile, const Parts *parts)
{
    const char *path = makefile->file->path;
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        if (part->kind == PART_SOURCE && !part_is_aside(part) &&
            strncmp(part->file->path, path, (size_t)(path_name(path) - path)) != 0)
            return false;
    }
    return true;
}

/* CMake's are full of paths on the student's machine. */
static const Part *find_makefile(const Parts *parts)
{
    const Part *best = NULL;
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        if (part->kind == PART_MAKEFILE && !part_is_aside(part) && covers_sources(part, parts) &&
            !string_starts_with(part_text(part), "# CMAKE generated") &&
            (!best || file_name_depth(part->file->path) < file_name_depth(best->file->path)))
            best = part;
    }
    return best;
}

static Parts run_scripts(const Parts *parts)
{
    Parts found = {0};
    for (size_t i = 0; i < parts->count; i++)
        if (is_run_script(&parts->items[i]))
            LIST_ADD(&found, parts->items[i]);
    pick_main(&found);
    if (found.count > 1 && file_name_depth(found.items[1].file->path) == 0)
        found.count = 1; /* `run` before `run.sh` */
    return found;
}

/* An executable beside its source may be stale, or built for a newer Linux. One beside a program in
 * another language may be its helper. */
static bool source_is_better(const Part *executable, const Parts *parts)
{
    Parts sources = pick_among(parts, PART_SOURCE, false);
    const Part *source = sources.count == 1 && part_can_start(sources.items) ? sources.items : NULL;
    bool is_better =
        source && part_speaks_protocol(source) &&
        (word_is_among(source->language, "c c++") || !part_speaks_protocol(executable));
    free(sources.items);
    return is_better;
}

static bool is_decisive(const Parts *found, const Parts *parts)
{
    const Part *first = found->items;
    if (found->count == 0 || !part_can_start(first))
        return false;
    return first->kind == PART_SOURCE ||
           (found->count == 1 && !(first->kind == PART_NATIVE && source_is_better(first, parts)));
}

/* The first kind that has a clear program; failing that, the first with any candidates. */
static Parts find_program(const Parts *parts, bool with_aside)
{
    static const PartKind order[] = {PART_JAR, PART_NATIVE, PART_SOURCE, PART_CLASS, PART_SCRIPT};
    Parts best = {0};
    bool is_decided = false;
    for (size_t i = 0; i < COUNT_OF(order) && !is_decided; i++) {
        Parts found = pick_among(parts, order[i], with_aside);
        is_decided = is_decisive(&found, parts);
        bool is_better = is_decided || best.count == 0;
        free(is_better ? best.items : found.items);
        if (is_better)
            best = found;
    }
    return best;
}

static Parts find_product(const Parts *made)
{
    static const PartKind order[] = {PART_JAR, PART_NATIVE, PART_CLASS, PART_SCRIPT, PART_SOURCE};
    Parts found = {0};
    for (size_t i = 0; found.count == 0 && i < COUNT_OF(order); i++)
        found = pick_among(made, order[i], true);
    bool is_generated_code = found.count > 0 && found.items[0].kind == PART_SOURCE &&
                             !string_starts_with(part_text(found.items), "#!");
    if (is_generated_code) {
        free(found.items);
        found = (Parts){0};
    }
    return found;
}

static Recipe broken(const char *language, BuildCause cause, const char *detail, const char *label,
                     const Parts *parts)
{
    enum { MAX_NAMED = 12 };
    Text evidence = {0};
    for (size_t i = 0; i < parts->count && i < MAX_NAMED; i++)
        text_format(&evidence, "%s%s", i ? ", " : label, parts->items[i].file->path);
    if (parts->count > MAX_NAMED)
        text_format(&evidence, " and %zu more", parts->count - MAX_NAMED);
    Recipe recipe = {.language = language, .broken = build_fault(cause, detail, evidence.data)};
    text_free(&evidence);
    return recipe;
}

/* What the student most likely meant as the program. */
static const char *advice_for(const Parts *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        const char *extension = file_name_extension(parts->items[i].file->path);
        if (word_is_among(extension, "ipynb"))
            return "A notebook cannot be run: export it as a .py file, and hand that in.";
        if (word_is_among(extension, "go rs cs kt scala swift hs ts rkt scm clj"))
            return "Its language is not one that is built here. Use Python, Lisp, Java, "
                   "JavaScript, C or C++, or add a Makefile or a script named `run`.";
    }
    return "Hand in source (.py, .lisp, .java, .js, .c or .cpp), a jar with a Main-Class, a "
           "Makefile, or a script named `run`.";
}

static Recipe without_program(const Parts *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        Part *part = &parts->items[i];
        if (!part_is_foreign(part))
            continue;
        char *detail = string_format(
            "The program is a binary for another system (%s), and cannot run on this Linux "
            "machine. Hand in its source instead.",
            part->kind == PART_FOR_WINDOWS ? "Windows"
            : part->kind == PART_FOR_MACOS ? "macOS"
                                           : "a different kind of processor");
        Recipe recipe = broken("executable", CAUSE_FOREIGN_BINARY, detail,
                               "The binary: ", &(Parts){.items = part, .count = 1});
        free(detail);
        return recipe;
    }
    char *detail = string_format("No program was found in the submission. %s", advice_for(parts));
    Recipe recipe = broken("unknown", CAUSE_NO_PROGRAM, detail, "It holds: ", parts);
    free(detail);
    return recipe;
}

static Recipe recipe_for(const Parts *candidates, const Parts *parts)
{
    if (candidates->count == 0)
        return without_program(parts);
    const Part *first = candidates->items;
    if (candidates->count == 1 && first->file->bytes.length == 0)
        return broken(first->language, CAUSE_NO_PROGRAM,
                      "The program's file is empty. Save it, and hand it in again.",
                      "The file: ", candidates);
    bool is_compiled = first->kind == PART_SOURCE && word_is_among(first->language, "c c++ java");
    /* Its compiler tells best what is wrong with a source that seems to have no main. */
    if (candidates->count == 1 || (is_compiled && !part_can_start(first)))
        return plan_run(first, parts);
    const char *language = first->language;
    for (size_t i = 1; i < candidates->count; i++)
        if (!string_equal(candidates->items[i].language, first->language))
            language = "unknown";
    return broken(language, CAUSE_AMBIGUOUS,
                  "It is ambiguous which file is the program: several could be. Name the right one "
                  "`main`, with its extension, or add a script named `run` that starts it.",
                  "The candidates: ", candidates);
}

static Recipe survey_parts(const Parts *parts, const Parts *products)
{
    Parts candidates = run_scripts(parts);
    if (candidates.count == 0)
        candidates = find_product(products);
    if (candidates.count == 0)
        candidates = find_program(parts, false);
    if (candidates.count == 0 || !part_can_start(candidates.items)) {
        free(candidates.items);
        candidates = find_program(parts, true);
    }
    Recipe recipe = recipe_for(&candidates, parts);
    free(candidates.items);
    return recipe;
}

Recipe survey(const Files *files, const Files *made)
{
    Parts parts = parts_of(files);
    Parts products = parts_of(made);
    for (size_t i = 0; i < products.count; i++)
        LIST_ADD(&parts, products.items[i]);
    const Part *makefile = made ? NULL : find_makefile(&parts);
    Recipe recipe = makefile ? plan_make(makefile, &parts) : survey_parts(&parts, &products);
    free(products.items);
    free(parts.items);
    return recipe;
}
