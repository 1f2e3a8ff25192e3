#include "player/path_modes.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "player/other_users.h"
#include "rules/game.h"
#include "tournament/folder_paths.h"

/* So that a message still fits. Whoever runs the command is told the rest on the next try. */
enum { LONGEST_COMMAND = 600 };

static void add_if_open(Text *words, const char *path)
{
    if (!path || words->length > LONGEST_COMMAND || !other_users_may_look(path))
        return;
    char *real = realpath(path, NULL);
    text_add_char(words, ' ');
    text_add_shell_word(words, real ? real : path);
    free(real);
}

bool path_modes_check_closed(const GuardedPaths *paths, Error *error)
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
    bool is_ours = path_exists_in(results, TOURNAMENT_FILE) || path_exists_in(results, LOG_FILE);
    if (stat(results, &status) != 0 || is_empty(results) ||
        (is_ours && !(status.st_mode & S_ISVTX)))
        return true;
    return fail_usage(error,
                      "with no Landlock, the results folder is closed to other users, and %s holds "
                      "other files too. Name a new folder with --out",
                      results);
}

/* No `chmod` could mend that: the one that lets engines in would open the students' work. */
static bool check_outside_closed(const GuardedPaths *paths, const char *path, const char *instead,
                                 Error *error)
{
    char *nearest = nearest_existing_folder(path);
    const char *holder = folder_that_holds(&paths->classes, nearest);
    if (!holder)
        holder = folder_that_holds(&paths->entries, nearest);
    free(nearest);
    return !holder || fail_usage(error,
                                 "with no Landlock, engines are kept out of the folder %s, so they "
                                 "could not reach %s inside it. %s",
                                 holder, path, instead);
}

static bool check_reachable(const GuardedPaths *paths, const char *path, int what, const char *role,
                            const char *instead, Error *error)
{
    return check_outside_closed(paths, path, instead, error) &&
           other_users_check(path, what, role, instead, error);
}

static char *existing_folder_above(const char *path)
{
    char *parent = path_join(path, "..");
    char *above = nearest_existing_folder(parent);
    free(parent);
    return above;
}

/* The folder itself is ours to open and close. */
static bool check_way_to_results(const GuardedPaths *paths, Error *error)
{
    static const char INSTEAD[] = "Keep the results elsewhere, as with --out /srv/results/NAME";
    char *above = existing_folder_above(paths->results);
    bool is_clear = check_outside_closed(paths, paths->results, INSTEAD, error) &&
                    (!above || other_users_check(above, X_OK, "their builds in the results folder",
                                                 INSTEAD, error));
    free(above);
    return is_clear;
}

bool path_modes_check(const GuardedPaths *paths, Error *error)
{
    if (!check_reachable(paths, temporary_directory(), X_OK, "their scratch folders",
                         "Set TMPDIR to /tmp", error))
        return false;
    for (size_t i = 0; paths->readable && i < paths->readable->count; i++)
        if (!check_reachable(paths, paths->readable->items[i], R_OK, "what --allow-read names",
                             "Move it to a place such as /opt", error))
            return false;
    return (!paths->results ||
            (check_way_to_results(paths, error) && check_may_close(paths->results, error))) &&
           path_modes_check_closed(paths, error);
}

/* One that was played with Landlock, or copied here, has its usual modes. */
static void add_open_neighbours(const char *results, Text *words)
{
    char *above = existing_folder_above(results);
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
}

/* Not their folder, which may be /usr/local/bin or hold the results. */
static void add_open_engines(Text *words)
{
    for (const Game *const *game = compiled_games; *game; game++) {
        char *path = game_engine_path((*game)->name);
        add_if_open(words, path);
        free(path);
    }
    char *path = game_engine_path("rules");
    add_if_open(words, path);
    free(path);
}

void path_modes_add_notes(const GuardedPaths *paths, Text *notes)
{
    text_add(notes, " So engines are confined only as users of their own, to whom the class and "
                    "the results are closed. They can still read any file that all users can, see "
                    "every process's command line, and leave files in /tmp, beyond their disk "
                    "limit and for later games. Languages that they cannot reach, such as those "
                    "under /root, are passed over.");
    Text words = {0};
    if (paths->results)
        add_open_neighbours(paths->results, &words);
    if (words.length > 0)
        text_format(notes, " Engines can read other tournaments until you run `chmod go-rwx%s`.",
                    words.data);
    text_truncate(&words, 0);
    add_open_engines(&words);
    if (words.length > 0)
        text_format(notes, " Engines can run the built-in ones until you run `chmod go-rwx%s`.",
                    words.data);
    text_free(&words);
}
