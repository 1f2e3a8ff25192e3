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

static char *folder_of(const char *path)
{
    return string_copy_part(path, (size_t)(path_name(path) - path));
}

/* The deepest folder that holds the main file and all else but the reports. */
static char *project_folder(const Part *main, const Parts *parts)
{
    char *folder = folder_of(main->file->path);
    for (size_t i = 0; i < parts->count; i++) {
        const char *path = parts->items[i].file->path;
        while (!file_name_is_document(path) && !string_starts_with(path, folder)) {
            folder[strlen(folder) - 1] = '\0';
            folder[path_name(folder) - folder] = '\0';
        }
    }
    return folder;
}

static const char *from_folder(const Recipe *recipe, const Part *part)
{
    return part->file->path + strlen(recipe->folder);
}

static bool has_part(const Parts *parts, PartKind kind, const char *language)
{
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].kind == kind && string_equal(parts->items[i].language, language) &&
            !part_is_aside(&parts->items[i]))
            return true;
    return false;
}

static bool has_compiled_java(const Parts *parts)
{
    return has_part(parts, PART_JAR, "java") || has_part(parts, PART_CLASS, "java");
}

static bool parts_name(const Parts *parts, PartKind kind, const char *const *words)
{
    for (size_t i = 0; i < parts->count; i++)
        for (size_t j = 0; parts->items[i].kind == kind && words[j]; j++)
            if (code_has_word(part_text(&parts->items[i]), words[j]))
                return true;
    return false;
}

Recipe plan_make(const Part *makefile, const Parts *parts)
{
    Recipe recipe = {.language = "unknown",
                     .folder = folder_of(makefile->file->path),
                     .step = STEP_MAKE,
                     .step_needs = TOOL_BIT(TOOL_MAKE)};
    for (size_t i = COUNT_OF(languages); i-- > 0;) {
        ToolSet tools = languages[i].to_run | languages[i].to_build;
        if (has_part(parts, PART_SOURCE, languages[i].language)) {
            recipe.language = languages[i].language;
            recipe.step_needs |= tools;
        } else if (parts_name(parts, PART_MAKEFILE, languages[i].words)) {
            recipe.wants |= tools;
        }
    }
    return recipe;
}

/* The compiler gets every source in the language that is neither a rival program nor a test. */
static void add_sources(Recipe *recipe, const Part *main, const Parts *parts, const char *kinds)
{
    strings_add(&recipe->sources, from_folder(recipe, main));
    size_t listed_bytes = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const Part *part = &parts->items[i];
        if (part->kind != PART_SOURCE || !word_is_among(part->language, kinds) ||
            !string_starts_with(part->file->path, recipe->folder))
            continue;
        bool is_c = !string_equal(kinds, "java");
        bool is_wanted = part->file != main->file && !part_is_aside(part) &&
                         !(is_c && (code_has_entry_point(part_text(part), part->language) ||
                                    code_loads(part_text(main), part->file->path)));
        listed_bytes += is_wanted ? strlen(part->file->path) : 0;
        is_wanted &= listed_bytes < MAX_LISTED_BYTES;
        if (is_wanted)
            strings_add(&recipe->sources, from_folder(recipe, part));
        if ((is_wanted || part->file == main->file) && string_equal(part->language, "c++"))
            strings_add(&recipe->cxx_sources, from_folder(recipe, part));
    }
}

static char *class_path_with_jars(const Recipe *recipe, const char *first, const Parts *parts)
{
    Text class_path = {0};
    text_add(&class_path, first);
    for (size_t i = 0; i < parts->count && class_path.length < MAX_LISTED_BYTES; i++)
        if (word_is_among(file_name_extension(parts->items[i].file->path), "jar") &&
            string_starts_with(parts->items[i].file->path, recipe->folder))
            text_format(&class_path, ":%s", from_folder(recipe, &parts->items[i]));
    return text_take(&class_path);
}

static void plan_java(Recipe *recipe, const Part *main, const Parts *parts)
{
    JavaOutline outline = java_outline(part_text(main));
    free(recipe->main);
    recipe->main = !outline.main_class
                       ? NULL
                       : string_format("%s%s%s", outline.package, *outline.package ? "." : "",
                                       outline.main_class);
    java_outline_free(&outline);
    recipe->runner = RUN_CLASS;
    recipe->class_path = class_path_with_jars(recipe, CLASSES_PRODUCT ":.", parts);
    recipe->step = STEP_COMPILE_JAVA;
    add_sources(recipe, main, parts, "java");
}

static void plan_class(Recipe *recipe, const Part *main, const Parts *parts)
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
    recipe->class_path = class_path_with_jars(recipe, root.data, parts);
    free(recipe->main);
    recipe->main = name;
    text_free(&root);
}

static void plan_c(Recipe *recipe, const Part *main, const Parts *parts)
{
    add_sources(recipe, main, parts, "c c++");
    recipe->step = STEP_COMPILE_C;
    recipe->step_needs = TOOL_BIT(recipe->cxx_sources.count ? TOOL_CXX : TOOL_CC);
    string_replace(&recipe->main, NATIVE_PRODUCT);
    Parts executables = pick_among(parts, PART_NATIVE, false);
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
    recipe->is_in_package = string_equal(dot, ".py") && code_imports_relatively(text);
    /* Python keeps no bytecode for the file that it starts with. We do, unless that would show. */
    if (recipe->is_in_package || code_has_word(text, "__file__") || code_has_word(text, "argv") ||
        code_has_word(text, "inspect"))
        return;
    char *folder = folder_of(recipe->main);
    free(recipe->main);
    recipe->main = string_format("%s" BYTECODE_PRODUCT, folder);
    free(folder);
}

static void plan_source(Recipe *recipe, const Part *main, const Parts *parts)
{
    if (string_equal(main->language, "java")) {
        plan_java(recipe, main, parts);
        return;
    }
    if (word_is_among(main->language, "c c++")) {
        plan_c(recipe, main, parts);
        return;
    }
    strings_add(&recipe->sources, recipe->main);
    if (string_equal(main->language, "python")) {
        plan_python(recipe, part_text(main));
    } else if (string_equal(main->language, "lisp")) {
        recipe->runner = RUN_LISP;
        /* With reader macros of its own, only running it tells whether it reads. */
        recipe->step = strcasestr(part_text(main), "macro-character") ? STEP_NONE : STEP_CHECK_LISP;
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
    char *name = code_interpreter(text);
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
static ToolSet compilers_called(const Part *script, const Parts *parts)
{
    ToolSet compilers = 0;
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        for (const char *const *word = languages[i].compilers; *word; word++)
            if (has_part(parts, PART_SOURCE, languages[i].language) &&
                code_has_word(part_text(script), *word))
                compilers |= languages[i].to_build;
    return compilers;
}

/* `java Main` with no classes: the student left compiling to an IDE. */
static void compile_java_for_script(Recipe *recipe, const Parts *parts)
{
    Parts found = pick_among(parts, PART_SOURCE, false);
    const Part *main = found.items;
    if (main && string_equal(main->language, "java") &&
        string_starts_with(main->file->path, recipe->folder)) {
        recipe->class_path = class_path_with_jars(recipe, ".", parts);
        recipe->step = STEP_COMPILE_JAVA;
        recipe->step_needs = TOOL_BIT(TOOL_JAVAC);
        add_sources(recipe, main, parts, "java");
    }
    free(found.items);
}

static void plan_script(Recipe *recipe, const Part *main, const Parts *parts)
{
    recipe->runner = RUN_SCRIPT;
    plan_interpreter(recipe, part_text(main));
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (!parts_name(parts, PART_SCRIPT, languages[i].words))
            continue;
        bool is_java = string_equal(languages[i].language, "java");
        if (has_part(parts, PART_SOURCE, languages[i].language) ||
            (is_java && has_compiled_java(parts)))
            recipe->needs |= languages[i].to_run;
        recipe->wants |= languages[i].to_run | languages[i].to_build;
    }
    recipe->step_needs = compilers_called(main, parts);
    recipe->wants |= recipe->step_needs;
    if (recipe->step_needs)
        recipe->step = STEP_REHEARSE;
    else if ((recipe->needs & TOOL_BIT(TOOL_JAVA)) && !has_compiled_java(parts))
        compile_java_for_script(recipe, parts);
}

Recipe plan_run(const Part *main, const Parts *parts)
{
    bool is_script = main->kind == PART_SCRIPT;
    Recipe recipe = {
        .language = main->language,
        .folder = is_script ? folder_of(main->file->path) : project_folder(main, parts),
    };
    recipe.main = string_copy(from_folder(&recipe, main));
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (!string_equal(languages[i].language, main->language))
            continue;
        recipe.needs = languages[i].to_run;
        recipe.step_needs = main->kind == PART_SOURCE ? languages[i].to_build : 0;
    }
    if (is_script)
        plan_script(&recipe, main, parts);
    else if (main->kind == PART_SOURCE)
        plan_source(&recipe, main, parts);
    else if (main->kind == PART_CLASS)
        plan_class(&recipe, main, parts);
    else if (main->kind == PART_JAR)
        recipe.runner = RUN_JAR;
    return recipe;
}
