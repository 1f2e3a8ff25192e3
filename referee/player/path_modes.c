#include "player/path_modes.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "player/other_users.h"
#include "tournament/folder_paths.h"

/* So that a message still fits. Whoever runs the command is told the rest on the next try. */
enum { LONGEST_COMMAND = 600 };

static void add_if_open(Text *words, const char *path)
{
    if (!path || words->length > LONGEST_COMMAND || !other_users_may_look(path))
        return;
    char *real = realpath(path, NULL);
    add_shell_word(words, real ? real : path);
    free(real);
}

static bool check_closed(const GuardedPaths *paths, Error *error)
{
    Text open = {0};
    for (size_t i = 0; i < paths->classes.count; i++)
        add_if_open(&open, paths->classes.items[i]);
    add_if_open(&open, paths->roster);
    add_if_open(&open, paths->teams);
    if (paths->is_dry_run && path_exists_in(paths->results, TOURNAMENT_FILE))
        add_if_open(&open, paths->results);
    for (size_t i = 0; i < paths->entries.count; i++)
        add_if_open(&open, paths->entries.items[i]);
    bool are_closed =
        open.length == 0 ||
        fail_usage(error,
                   "with no Landlock, an engine can read what any user can, and so your students' "
                   "work or names. Run `chmod go-rwx%s`. On a shared folder that has no effect, so "
                   "use a copy on a disk of Linux's own",
                   open.data);
    text_free(&open);
    return are_closed;
}

static bool is_empty(const char *path)
{
    DIR *folder = opendir(path);
    int names = 0;
    while (folder && readdir(folder))
        names++;
    if (folder)
        closedir(folder);
    return names <= 2;
}

/* We close all that is in the results, which must not befall a folder such as /tmp. */
static bool check_may_close(const char *results, Error *error)
{
    struct stat status;
    if (stat(results, &status) != 0 || is_empty(results) || !other_users_may_look(results) ||
        (path_exists_in(results, TOURNAMENT_FILE) && !(status.st_mode & S_ISVTX)))
        return true;
    return fail_usage(error,
                      "with no Landlock, the results folder is closed to other users, and %s holds "
                      "other files too. Name a new folder with --out",
                      results);
}

/* The folder itself is ours to open and close. */
static bool check_way_to_results(const char *results, Error *error)
{
    char *parent = path_join(results, "..");
    char *above = nearest_existing_folder(parent);
    bool is_clear = !above || other_users_check(above, X_OK, "their builds in the results folder",
                                                "Keep the results elsewhere, as with --out "
                                                "/srv/results/NAME",
                                                error);
    free(above);
    free(parent);
    return is_clear;
}

bool path_modes_check(const GuardedPaths *paths, Error *error)
{
    if (!other_users_check(temporary_directory(), X_OK, "their scratch folders",
                           "Set TMPDIR to /tmp", error))
        return false;
    for (size_t i = 0; paths->readable && i < paths->readable->count; i++)
        if (!other_users_check(paths->readable->items[i], R_OK, "what --allow-read names",
                               "Move it to a place such as /opt", error))
            return false;
    return (!paths->results || (check_way_to_results(paths->results, error) &&
                                check_may_close(paths->results, error))) &&
           check_closed(paths, error);
}

/* One that was played with Landlock, or copied here, has its usual modes. */
static void add_open_neighbours(const char *results, Text *words)
{
    char *parent = path_join(results, "..");
    char *above = nearest_existing_folder(parent);
    DIR *folder = above ? opendir(above) : NULL;
    for (const struct dirent *item = NULL; folder && (item = readdir(folder));) {
        char *path = path_join(above, item->d_name);
        if (item->d_name[0] != '.' && path_exists_in(path, TOURNAMENT_FILE) &&
            !path_holds(path, results))
            add_if_open(words, path);
        free(path);
    }
    if (folder)
        closedir(folder);
    free(above);
    free(parent);
}

void path_modes_add_notes(const GuardedPaths *paths, Text *notes)
{
    Text words = {0};
    if (paths->results)
        add_open_neighbours(paths->results, &words);
    if (words.length > 0)
        text_format(notes, " Engines can read other tournaments until you run `chmod go-rwx%s`.",
                    words.data);
    text_truncate(&words, 0);
    /* In /usr/bin they have no folder of their own. */
    if (!string_equal(programs_directory(), "/usr/bin"))
        add_if_open(&words, programs_directory());
    if (words.length > 0)
        text_format(notes, " Engines can run the built-in ones until you run `chmod go-rwx%s`.",
                    words.data);
    text_free(&words);
}
