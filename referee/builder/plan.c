#include "builder/plan.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/source_scan.h"

/* Far beyond any real project, and well within what a command line can hold. */
enum { MAX_LISTED_BYTES = 32768 };

/* `words` in a script or a Makefile show that it uses the language. */
static const struct {
    const char *language, *words[3], *compilers[3];
    ToolSet to_run, to_build;
} languages[] = {
    {"c++", {"g++"}, {"g++", "c++"}, 0, TOOL_BIT(TOOL_CXX)},
    {"c", {"gcc"}, {"gcc", "cc"}, 0, TOOL_BIT(TOOL_CC)},
    {"java", {"java", "javac"}, {"javac"}, TOOL_BIT(TOOL_JAVA), TOOL_BIT(TOOL_JAVAC)},
    {"lisp", {"sbcl"}, {NULL}, TOOL_BIT(TOOL_SBCL), 0},
    {"python", {"python3", "python"}, {NULL}, TOOL_BIT(TOOL_PYTHON), 0},
    {"javascript", {"node", "nodejs"}, {NULL}, TOOL_BIT(TOOL_NODE), 0},
};

/* The deepest folder that holds the main file and all else but the reports. */
static char *project_folder(const ClassifiedFile *main, const ClassifiedFiles *all)
{
    char *folder = path_folder(main->file->path);
    for (size_t i = 0; i < all->count; i++) {
        const char *path = all->items[i].file->path;
        while (!file_name_is_document(path) && !string_starts_with(path, folder)) {
            folder[strlen(folder) - 1] = '\0';
            folder[path_name(folder) - folder] = '\0';
        }
    }
    return folder;
}

static const char *from_folder(const Recipe *recipe, const ClassifiedFile *classified)
{
    return classified->file->path + strlen(recipe->folder);
}

static bool has_role(const ClassifiedFiles *all, FileRole role, const char *language)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].role == role && string_equal(all->items[i].language, language) &&
            !file_is_aside(&all->items[i]))
            return true;
    return false;
}

static bool has_compiled_java(const ClassifiedFiles *all)
{
    return has_role(all, ROLE_JAR, "java") || has_role(all, ROLE_CLASS, "java");
}

static bool any_file_names(const ClassifiedFiles *all, FileRole role, const char *const *words)
{
    for (size_t i = 0; i < all->count; i++)
        for (size_t j = 0; all->items[i].role == role && words[j]; j++)
            if (source_has_word(file_text(&all->items[i]), words[j]))
                return true;
    return false;
}

Recipe plan_make(const ClassifiedFile *makefile, const ClassifiedFiles *all)
{
    Recipe recipe = {.language = "unknown",
                     .folder = path_folder(makefile->file->path),
                     .step = STEP_MAKE,
                     .step_needs = TOOL_BIT(TOOL_MAKE)};
    for (size_t i = COUNT_OF(languages); i-- > 0;) {
        ToolSet tools = languages[i].to_run | languages[i].to_build;
        if (has_role(all, ROLE_SOURCE, languages[i].language)) {
            recipe.language = languages[i].language;
            recipe.step_needs |= tools;
        } else if (any_file_names(all, ROLE_MAKEFILE, languages[i].words)) {
            recipe.wants |= tools;
        }
    }
    return recipe;
}

/* The compiler gets every source in the language that is neither a rival program nor a test. */
static void add_sources(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all,
                        const char *kinds)
{
    strings_add(&recipe->sources, from_folder(recipe, main));
    size_t listed_bytes = 0;
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *classified = &all->items[i];
        if (classified->role != ROLE_SOURCE || !word_is_among(classified->language, kinds) ||
            !string_starts_with(classified->file->path, recipe->folder))
            continue;
        bool is_c = !string_equal(kinds, "java");
        bool is_wanted =
            classified->file != main->file && !file_is_aside(classified) &&
            !(is_c && (source_has_entry_point(file_text(classified), classified->language) ||
                       source_loads(file_text(main), classified->file->path)));
        listed_bytes += is_wanted ? strlen(classified->file->path) : 0;
        is_wanted &= listed_bytes < MAX_LISTED_BYTES;
        if (is_wanted)
            strings_add(&recipe->sources, from_folder(recipe, classified));
        if ((is_wanted || classified->file == main->file) &&
            string_equal(classified->language, "c++"))
            strings_add(&recipe->cxx_sources, from_folder(recipe, classified));
    }
}

static char *class_path_with_jars(const Recipe *recipe, const char *first,
                                  const ClassifiedFiles *all)
{
    Text class_path = {0};
    text_add(&class_path, first);
    for (size_t i = 0; i < all->count && class_path.length < MAX_LISTED_BYTES; i++)
        if (word_is_among(file_name_extension(all->items[i].file->path), "jar") &&
            string_starts_with(all->items[i].file->path, recipe->folder))
            text_format(&class_path, ":%s", from_folder(recipe, &all->items[i]));
    return text_take(&class_path);
}

static void plan_java(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    JavaOutline outline = java_outline(file_text(main));
    free(recipe->main);
    recipe->main = !outline.main_class
                       ? NULL
                       : string_format("%s%s%s", outline.package, *outline.package ? "." : "",
                                       outline.main_class);
    java_outline_free(&outline);
    recipe->runner = RUN_CLASS;
    recipe->class_path = class_path_with_jars(recipe, CLASSES_PRODUCT ":.", all);
    recipe->step = STEP_COMPILE_JAVA;
    add_sources(recipe, main, all, "java");
}

static void plan_class(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    char *name = class_file_main_name(&main->file->bytes);
    /* The class path is as far above the file as its package is deep. */
    Text root = {0};
    text_format(&root, "./%.*s", (int)(path_name(recipe->main) - recipe->main), recipe->main);
    for (char *slash = strchr(name, '/'); slash; slash = strchr(slash, '/')) {
        *slash = '.';
        text_add(&root, "../");
    }
    recipe->runner = RUN_CLASS;
    recipe->class_path = class_path_with_jars(recipe, root.data, all);
    free(recipe->main);
    recipe->main = name;
    text_free(&root);
}

static void plan_c(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    add_sources(recipe, main, all, "c c++");
    recipe->step = STEP_COMPILE_C;
    recipe->step_needs = TOOL_BIT(recipe->cxx_sources.count ? TOOL_CXX : TOOL_CC);
    string_replace(&recipe->main, NATIVE_PRODUCT);
    ClassifiedFiles executables = main_file_among(all, ROLE_NATIVE, false);
    if (executables.count == 1 && string_starts_with(executables.items->file->path, recipe->folder))
        recipe->spare = string_copy(from_folder(recipe, executables.items));
    free(executables.items);
}

static void plan_python(Recipe *recipe, const char *text)
{
    recipe->runner = RUN_PYTHON;
    recipe->step = STEP_CHECK_PYTHON;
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

static void plan_source(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    if (string_equal(main->language, "java")) {
        plan_java(recipe, main, all);
        return;
    }
    if (word_is_among(main->language, "c c++")) {
        plan_c(recipe, main, all);
        return;
    }
    strings_add(&recipe->sources, recipe->main);
    if (string_equal(main->language, "python")) {
        plan_python(recipe, file_text(main));
    } else if (string_equal(main->language, "lisp")) {
        recipe->runner = RUN_LISP;
        /* With reader macros of its own, only running it tells whether it reads. */
        recipe->step = strcasestr(file_text(main), "macro-character") ? STEP_NONE : STEP_CHECK_LISP;
    } else {
        recipe->runner = RUN_NODE;
        recipe->step = STEP_CHECK_JAVASCRIPT;
    }
}

static char *find_on_system(const char *name)
{
    static const char *const folders[] = {"/usr/local/bin", "/usr/bin", "/bin"};
    for (size_t i = 0; *name && i < COUNT_OF(folders); i++) {
        char *path = path_join(folders[i], name);
        if (access(path, X_OK) == 0 && !path_is_directory(path))
            return path;
        free(path);
    }
    return NULL;
}

static void plan_interpreter(Recipe *recipe, const char *text)
{
    char *name = source_interpreter(text);
    const char *start = name ? text + 2 + strspn(text + 2, " \t") : "";
    char *declared = string_copy_part(start, strcspn(start, " \t\n"));
    char *found = find_on_system(name ? name : "bash");
    bool is_shell = string_equal(recipe->language, "shell");
    bool starts_itself = found && access(declared, X_OK) == 0 &&
                         (path_is_within(declared, "/usr") || path_is_within(declared, "/bin"));
    if (!found && is_shell)
        found = find_on_system("bash");
    if (!starts_itself && (found || is_shell))
        recipe->shell = string_copy(found ? found : "/bin/sh");
    if (!found && !is_shell) {
        char *line = string_copy_part(text, strcspn(text, "\n"));
        recipe->broken = build_fault(
            CAUSE_UNSUPPORTED_LANGUAGE,
            "The script's first line names an interpreter that this machine does not have. Use "
            "Python, Lisp, Java, JavaScript, C or C++, or ask the instructor to install it.",
            line);
        free(line);
    }
    free(found);
    free(declared);
    free(name);
}

/* The compilers that the script calls on sources of the submission. */
static ToolSet compilers_called(const ClassifiedFile *script, const ClassifiedFiles *all)
{
    ToolSet compilers = 0;
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        for (const char *const *word = languages[i].compilers; *word; word++)
            if (has_role(all, ROLE_SOURCE, languages[i].language) &&
                source_has_word(file_text(script), *word))
                compilers |= languages[i].to_build;
    return compilers;
}

/* `java Main` with no classes: the student left compiling to an IDE. */
static void compile_java_for_script(Recipe *recipe, const ClassifiedFiles *all)
{
    ClassifiedFiles found = main_file_among(all, ROLE_SOURCE, false);
    const ClassifiedFile *main = found.items;
    if (main && string_equal(main->language, "java") &&
        string_starts_with(main->file->path, recipe->folder)) {
        recipe->class_path = class_path_with_jars(recipe, ".", all);
        recipe->step = STEP_COMPILE_JAVA;
        recipe->step_needs = TOOL_BIT(TOOL_JAVAC);
        add_sources(recipe, main, all, "java");
    }
    free(found.items);
}

static void plan_script(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    recipe->runner = RUN_SCRIPT;
    plan_interpreter(recipe, file_text(main));
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (!any_file_names(all, ROLE_SCRIPT, languages[i].words))
            continue;
        bool is_java = string_equal(languages[i].language, "java");
        if (has_role(all, ROLE_SOURCE, languages[i].language) ||
            (is_java && has_compiled_java(all)))
            recipe->needs |= languages[i].to_run;
        recipe->wants |= languages[i].to_run | languages[i].to_build;
    }
    recipe->step_needs = compilers_called(main, all);
    recipe->wants |= recipe->step_needs;
    if (recipe->step_needs)
        recipe->step = STEP_REHEARSE;
    else if ((recipe->needs & TOOL_BIT(TOOL_JAVA)) && !has_compiled_java(all))
        compile_java_for_script(recipe, all);
}

Recipe plan_run(const ClassifiedFile *main, const ClassifiedFiles *all)
{
    bool is_script = main->role == ROLE_SCRIPT;
    Recipe recipe = {
        .language = main->language,
        .folder = is_script ? path_folder(main->file->path) : project_folder(main, all),
    };
    recipe.main = string_copy(from_folder(&recipe, main));
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (!string_equal(languages[i].language, main->language))
            continue;
        recipe.needs = languages[i].to_run;
        recipe.step_needs = main->role == ROLE_SOURCE ? languages[i].to_build : 0;
    }
    if (is_script)
        plan_script(&recipe, main, all);
    else if (main->role == ROLE_SOURCE)
        plan_source(&recipe, main, all);
    else if (main->role == ROLE_CLASS)
        plan_class(&recipe, main, all);
    else if (main->role == ROLE_JAR)
        recipe.runner = RUN_JAR;
    return recipe;
}
