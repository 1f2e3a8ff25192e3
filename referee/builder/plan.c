#include "builder/plan.h"

#include <stdlib.h>

#include "base/unicode.h"
#include "builder/no_program.h"
#include "builder/plan_java.h"
#include "builder/plan_script.h"
#include "builder/sources.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/notebook.h"
#include "submission/source_scan.h"

static void plan_python(Recipe *recipe, const char *text)
{
    recipe->is_unbuffered =
        string_starts_with(text, "#!") && memmem(text, strcspn(text, "\n"), " -u", 3);
    const char *dot = strchr(path_name(recipe->main), '.');
    recipe->is_in_package = string_equal(dot, ".py") && source_imports_relatively(text);
    /* Python keeps no bytecode for the file that it starts with. We do, unless that would show. */
    if (recipe->is_in_package || source_has_word(text, "__file__") ||
        source_has_word(text, "argv") || source_has_word(text, "inspect"))
        return;
    char *folder = path_folder(recipe->main);
    free(recipe->main);
    recipe->main = string_format("%s" BYTECODE_PRODUCT, folder);
    free(folder);
}

/* Its top level may well seed a generator or print a test, so we go by whether anything reads. */
static bool has_functions_and_no_loop(const ClassifiedFile *main, const ClassifiedFiles *all)
{
    static const char reading[] = "stdin input fileinput readline readFileSync read read-line";
    const char *text = file_text(main);
    return !language_named(main->language)->to_build &&
           (source_has_any_word(text, "def defun function class") || strstr(text, "=>")) &&
           (!file_can_start(main) || !any_file_has_word(all, ROLE_SOURCE, reading));
}

static void plan_source(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    const Language *language = language_named(main->language);
    recipe->step = language->step;
    recipe->step_needs = language->to_build;
    recipe->runner = language->runner;
    recipe->only_defines = has_functions_and_no_loop(main, all);
    add_sources(recipe, main, all);
    if (recipe->step == STEP_COMPILE_C) {
        add_header_folders(recipe, all);
    } else if (recipe->step == STEP_COMPILE_JAVA) {
        plan_java(recipe, main, all);
    } else if (recipe->step == STEP_CHECK_PYTHON) {
        plan_python(recipe, file_text(main));
    } else if (recipe->step == STEP_CHECK_LISP && strcasestr(file_text(main), "macro-character")) {
        /* With reader macros of its own, only running it tells whether it reads. */
        recipe->step = STEP_NONE;
    }
    if (recipe->runner == RUN_NATIVE)
        string_replace(&recipe->main, NATIVE_PRODUCT);
}

/* Go builds only from within its module. */
static char *folder_for(const ClassifiedFile *main, const ClassifiedFiles *all)
{
    const char *path = main->file->path;
    if (main->role == ROLE_SCRIPT || file_is_project(main))
        return path_folder(path);
    for (size_t i = 0; string_equal(main->language, "go") && i < all->count; i++) {
        const char *module = all->items[i].file->path;
        if (string_equal(path_name(module), "go.mod") &&
            strncmp(module, path, (size_t)(path_name(module) - module)) == 0)
            return path_folder(module);
    }
    return project_folder(main, all);
}

char *plan_file_name(const File *file)
{
    char *notebook = notebook_behind(file);
    const char *name = path_name(file->path);
    int folder = strstr(file->path, PROJECT_PRODUCTS "/") ? 0 : (int)(name - file->path);
    char *path = string_format("%.*s%s", folder, file->path, notebook ? notebook : name);
    char *clean = string_clean_line(path);
    free(path);
    free(notebook);
    return clean;
}

Recipe plan_recipe(const ClassifiedFile *main, const ClassifiedFiles *all)
{
    if (main->file->bytes.length == 0 && !file_is_project(main))
        return no_program_in_empty(main);
    Recipe recipe = {
        .language = main->language,
        .file = plan_file_name(main->file),
        .folder = folder_for(main, all),
        .needs = language_named(main->language)->to_run,
    };
    recipe.main = string_copy(from_folder(&recipe, main));
    if (file_is_project(main))
        plan_project(&recipe, main, all);
    else if (main->role == ROLE_SCRIPT)
        plan_script(&recipe, main, all);
    else if (main->role == ROLE_SOURCE)
        plan_source(&recipe, main, all);
    else if (main->role == ROLE_CLASS)
        plan_class(&recipe, main, all);
    else if (main->role == ROLE_JAR)
        recipe.runner = RUN_JAR;
    return recipe;
}
