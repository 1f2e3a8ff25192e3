#include "builder/sources.h"

#include <stdlib.h>

#include "os/files.h"
#include "submission/file_name.h"
#include "submission/main_file.h"
#include "submission/source_scan.h"

char *project_folder(const ClassifiedFile *main, const ClassifiedFiles *all)
{
    char *folder = path_folder(main->file->path);
    for (size_t i = 0; i < all->count; i++)
        if (!file_name_is_document(all->items[i].file->path))
            folder_widen_to(folder, all->items[i].file->path);
    return folder;
}

const char *from_folder(const Recipe *recipe, const ClassifiedFile *classified)
{
    return classified->file->path + strlen(recipe->folder);
}

bool has_role(const ClassifiedFiles *all, FileRole role, const char *language)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].role == role && string_equal(all->items[i].language, language) &&
            !file_is_aside(&all->items[i]))
            return true;
    return false;
}

bool has_other_source(const ClassifiedFiles *all)
{
    for (size_t i = 0; i < all->count; i++)
        if (file_name_is_other_source(all->items[i].file->path))
            return true;
    return false;
}

bool any_file_has_word(const ClassifiedFiles *all, FileRole role, const char *words)
{
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].role == role && source_has_any_word(file_text(&all->items[i]), words))
            return true;
    return false;
}

/* Go finds other packages by itself. It would not leave out the files for other systems. */
static bool is_in_go_package(const char *path, const char *main)
{
    size_t folder = (size_t)(path_name(main) - main);
    return strncmp(path, main, folder) == 0 && !strchr(path + folder, '/') &&
           !string_ends_with(path, "_windows.go") && !string_ends_with(path, "_darwin.go");
}

static bool is_compiled_with(const ClassifiedFile *other, const ClassifiedFile *main)
{
    Step step = language_named(main->language)->step;
    const char *path = other->file->path;
    if (other->role != ROLE_SOURCE || other->file == main->file || file_is_aside(other) ||
        language_named(other->language)->step != step)
        return false;
    if (step == STEP_COMPILE_JAVA)
        return !string_equal(path_name(path), "module-info.java");
    if (step == STEP_COMPILE_GO)
        return !file_can_start(other) && is_in_go_package(path, main->file->path);
    return step == STEP_COMPILE_C && !file_can_start(other) && !source_loads(file_text(main), path);
}

static void add_source(Recipe *recipe, const ClassifiedFile *source)
{
    strings_add(&recipe->sources, from_folder(recipe, source));
    if (string_equal(source->language, "c++"))
        strings_add(&recipe->cxx_sources, from_folder(recipe, source));
    /* A compiler from outside the system links to its own libraries. */
    if (recipe->step == STEP_COMPILE_C)
        recipe->step_needs = recipe->wants =
            TOOL_BIT(recipe->cxx_sources.count ? TOOL_CXX : TOOL_CC);
}

void add_sources(Recipe *recipe, const ClassifiedFile *main, const ClassifiedFiles *all)
{
    add_source(recipe, main);
    size_t listed_bytes = 0;
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *other = &all->items[i];
        if (!string_starts_with(other->file->path, recipe->folder) ||
            !is_compiled_with(other, main))
            continue;
        listed_bytes += strlen(other->file->path);
        if (listed_bytes < MAX_LISTED_BYTES)
            add_source(recipe, other);
    }
}

void add_function_beside_main(Recipe *recipe, const ClassifiedFiles *all,
                              const Strings *course_paths)
{
    const ClassifiedFile *own = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const ClassifiedFile *file = &all->items[i];
        if (file->role != ROLE_SOURCE || language_named(file->language)->step != STEP_COMPILE_C ||
            file_is_aside(file) || strings_contain(course_paths, file->file->path))
            continue;
        if (own)
            return;
        own = file;
    }
    if (!own || !file_can_start(own) || file_speaks_protocol(own))
        return;
    add_source(recipe, own);
    recipe->has_second_main = true;
}

void add_header_folders(Recipe *recipe, const ClassifiedFiles *all)
{
    enum { MAX_FOLDERS = 30 };
    for (size_t i = 0; i < all->count && recipe->header_folders.count < MAX_FOLDERS; i++) {
        const ClassifiedFile *file = &all->items[i];
        if (!word_is_among(file_name_extension(file->file->path), "h hh hpp hxx") ||
            !string_starts_with(file->file->path, recipe->folder))
            continue;
        char *folder = path_folder(from_folder(recipe, file));
        if (*folder && !strings_contain(&recipe->header_folders, folder))
            strings_add(&recipe->header_folders, folder);
        free(folder);
    }
}
