#include "builder/plan_java.h"

#include <stdlib.h>

#include "builder/sources.h"
#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/source_scan.h"

/* Maven, Gradle and the IDEs put what is beneath `resources` on the class path. It may be outside
 * the recipe's folder, when it holds nothing but text. */
static void add_resource_folder(Strings *parts, const Recipe *recipe, const ClassifiedFile *file)
{
    const char *path = file->file->path;
    for (const char *part = path, *slash; !file_is_aside(file) && (slash = strchr(part, '/'));
         part = slash + 1) {
        if (!part_is_among(part, (size_t)(slash - part), "resources res"))
            continue;
        char *up = folder_way_up(recipe->folder);
        char *folder = string_format("%s%.*s", up, (int)(slash - path), path);
        if (!strings_contain(parts, folder))
            strings_add(parts, folder);
        free(folder);
        free(up);
        return;
    }
}

static char *class_path_from(const char *first, const Recipe *recipe, const ClassifiedFiles *all)
{
    enum { MAX_PARTS = 200 };
    Strings parts = {0};
    strings_add(&parts, first);
    for (size_t i = 0; i < all->count && parts.count < MAX_PARTS; i++)
        if (word_is_among(file_name_extension(all->items[i].file->path), "jar") &&
            string_starts_with(all->items[i].file->path, recipe->folder))
            strings_add(&parts, from_folder(recipe, &all->items[i]));
    if (recipe->source_root)
        strings_add(&parts, recipe->source_root);
    for (size_t i = 0; i < all->count && parts.count < MAX_PARTS; i++)
        add_resource_folder(&parts, recipe, &all->items[i]);
    char *class_path = strings_join(&parts, ":");
    strings_free(&parts);
    return class_path;
}

/* NULL when the file is not in its package's folder. */
static char *source_root_of(const char *path, const char *package)
{
    char *ending = string_format("/%s/%s", package, path_name(path));
    for (size_t i = 1; i <= strlen(package); i++)
        ending[i] = (char)(ending[i] == '.' ? '/' : ending[i]);
    char *root = string_ends_with(path, ending)
                     ? string_format("./%.*s", (int)(strlen(path) - strlen(ending)), path)
                     : NULL;
    free(ending);
    return root;
}

void plan_java(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    JavaOutline outline = java_outline(file_text(main));
    recipe->source_root = source_root_of(recipe->main, outline.package);
    char *name =
        outline.is_compact ? file_name_stem(recipe->main) : string_copy(outline.main_class);
    free(recipe->main);
    recipe->main =
        name ? string_format("%s%s%s", outline.package, *outline.package ? "." : "", name) : NULL;
    recipe->class_path = class_path_from(CLASSES_PRODUCT ":.", recipe, all);
    free(name);
    java_outline_free(&outline);
}

void plan_class(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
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
    recipe->class_path = class_path_from(root.data, recipe, all);
    free(recipe->main);
    recipe->main = name;
    text_free(&root);
}

void plan_java_for_script(Recipe *recipe, const ClassifiedFiles *all)
{
    ClassifiedFiles found = main_file_among(all, ROLE_SOURCE, false);
    const ClassifiedFile *main = found.items;
    if (main && string_equal(main->language, "java") &&
        string_starts_with(main->file->path, recipe->folder)) {
        recipe->class_path = class_path_from(".", recipe, all);
        recipe->step = STEP_COMPILE_JAVA;
        recipe->step_needs = TOOL_BIT(TOOL_JAVAC);
        add_sources(recipe, main, all);
    }
    free(found.items);
}
