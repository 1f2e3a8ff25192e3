#include "builder/neighbours.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/files.h"
#include "submission/file_name.h"

/* These would change how modules are found. */
static bool is_left_unlinked(const char *name)
{
    return name[0] == '.' || string_ends_with(name, ".py") ||
           word_is_among(name, "__pycache__ package.json node_modules");
}

/* `way` leads from `home` to the other folder, and ends in a slash. */
static void link_from(const char *home, const char *way, const char *except, Strings *links)
{
    char *other = path_join(home, way);
    DIR *folder = opendir(other);
    for (const struct dirent *item; folder && (item = readdir(folder));) {
        if (is_left_unlinked(item->d_name) || string_equal(item->d_name, except))
            continue;
        char *target = string_format("%s%s", way, item->d_name);
        char *link = path_join(home, item->d_name);
        /* The name may be taken, and some file systems have no links. */
        if (symlink(target, link) == 0)
            strings_add(links, link);
        free(link);
        free(target);
    }
    if (folder)
        closedir(folder);
    free(other);
}

static void link_from_folder_of(const char *home, const char *path, Strings *links)
{
    char *down = path_folder(path);
    if (*down)
        link_from(home, down, "", links);
    free(down);
}

/* Java looks for a resource beside the class, and the student put it beside the source. */
static void link_into_package(const Recipe *recipe, const char *home, Strings *links)
{
    char *class_file = string_format(CLASSES_PRODUCT "/%s", recipe->main);
    for (char *dot = class_file + 1; (dot = strchr(dot, '.'));)
        *dot = '/';
    char *package = path_folder(class_file);
    char *place = path_join(home, package);
    char *up = folder_way_up(package);
    char *source = string_format("%s%s", up, recipe->sources.items[0]);
    link_from_folder_of(place, source, links);
    free(source);
    free(up);
    free(place);
    free(package);
    free(class_file);
}

void link_neighbours(const Recipe *recipe, const char *work, Strings *links)
{
    if (recipe->runner == RUN_SCRIPT)
        return;
    char *home = path_join(work, recipe->folder);
    if (recipe->step == STEP_COMPILE_JAVA)
        link_into_package(recipe, home, links);
    if (recipe->sources.count > 0)
        link_from_folder_of(home, recipe->sources.items[0], links);
    link_from_folder_of(home, recipe->main, links);

    char *up = folder_way_up(recipe->folder);
    char *own_branch = string_copy_part(recipe->folder, strcspn(recipe->folder, "/"));
    if (*up)
        link_from(home, up, own_branch, links);
    free(own_branch);
    free(up);
    free(home);
}

void unlink_neighbours(Strings *links)
{
    for (size_t i = 0; i < links->count; i++)
        unlink(links->items[i]);
    strings_free(links);
}
