#include "builder/no_program.h"

#include <stdlib.h>

#include "builder/sources.h"
#include "submission/file_name.h"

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
    if (has_other_source(all))
        return "Its language is not one that is built unasked. Add a script named `run` that "
               "starts it, and a Makefile if it must be compiled.";
    for (size_t i = 0; i < all->count; i++)
        if (word_is_among(file_name_extension(all->items[i].file->path), "ipynb"))
            return "Its notebook is damaged, or has no cell of Python. Save it again, or export it "
                   "as a .py file.";
    return "Hand in source (.py, .ipynb, .lisp, .java, .js, .c, .cpp, .rs or .go), a jar with a "
           "Main-Class, a Makefile, or a script named `run`.";
}

Recipe no_program_among(const ClassifiedFiles *all)
{
    /* What Mono's compiler makes looks like a binary for Windows. */
    bool lacks_source = !has_other_source(all);
    for (size_t i = 0; lacks_source && i < all->count; i++) {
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

Recipe no_program_in_empty(const ClassifiedFile *file)
{
    return broken(file->language, CAUSE_NO_PROGRAM,
                  "The program's file is empty. Save it, and hand it in again.",
                  "The file: ", &(ClassifiedFiles){.items = (ClassifiedFile[]){*file}, .count = 1});
}

Recipe no_program_between(const ClassifiedFile *first, const ClassifiedFile *second)
{
    return broken(string_equal(first->language, second->language) ? first->language : "unknown",
                  CAUSE_AMBIGUOUS,
                  "It is ambiguous which file is the program: several start and say that they are "
                  "ready. Name the right one "
                  "`main`, with its extension, or add a script named `run` that starts it.",
                  "The candidates: ",
                  &(ClassifiedFiles){.items = (ClassifiedFile[]){*first, *second}, .count = 2});
}
