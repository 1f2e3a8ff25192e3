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
static void link_from(const char *home, const char *way, const char *except)
{
    char *other = path_join(home, way);
    DIR *folder = opendir(other);
    for (const struct dirent *item; folder && (item = readdir(folder));) {
        if (is_left_unlinked(item->d_name) || string_equal(item->d_name, except))
            continue;
        char *target = string_format("%s%s", way, item->d_name);
        char *link = path_join(home, item->d_name);
        /* The name may be taken, and some file systems have no links. */
        (void)!symlink(target, link);
        free(link);
        free(target);
    }
    if (folder)
        closedir(folder);
    free(other);
}

void link_neighbours(const Recipe *recipe, const char *work)
{
    if (recipe->broken.detail || recipe->runner == RUN_SCRIPT)
        return;
    char *home = path_join(work, recipe->folder);
    const char *main = recipe->sources.count ? recipe->sources.items[0] : recipe->main;
    char *down = path_folder(main);
    if (*down)
        link_from(home, down, "");

    Text up = {0};
    for (const char *slash = recipe->folder; (slash = strchr(slash, '/')); slash++)
        text_add(&up, "../");
    char *own_branch = string_copy_part(recipe->folder, strcspn(recipe->folder, "/"));
    if (up.length)
        link_from(home, up.data, own_branch);
    free(own_branch);
    text_free(&up);
    free(down);
    free(home);
}
