#include "rules_process/games.h"

#include <stdlib.h>
#include <strings.h>

#include "base/decoder.h"
#include "base/embedded.h"
#include "base/unicode.h"
#include "os/files.h"
#include "rules_file/rules_file.h"
#include "rules_process/confinement.h"
#include "rules_process/waited_worker.h"

enum { LONGEST_NAME = 64, LONGEST_SOURCE = 64 * 1024 };

static const char ENDING[] = ".py";
static const char SHIPPED_FOLDER[] = "referee/rules/";

bool names_rules_file(const char *word)
{
    size_t length = strlen(word);
    return length >= strlen(ENDING) && strcasecmp(word + length - strlen(ENDING), ENDING) == 0;
}

static const EmbeddedFile *find_shipped(const char *name)
{
    char *path = string_format("%s%s%s", SHIPPED_FOLDER, name, ENDING);
    const EmbeddedFile *file = embedded_files;
    while (file->path && strcasecmp(file->path, path) != 0)
        file++;
    free(path);
    return file->path ? file : NULL;
}

static bool is_shipped(const char *name, const char *source)
{
    const EmbeddedFile *shipped = find_shipped(name);
    return shipped && string_equal(shipped->data, source);
}

bool game_is_shipped(const Game *game)
{
    return !game->source || is_shipped(game->name, game->source);
}

static bool fail_no_game(const char *word, Error *error)
{
    return fail_usage(error,
                      "there is no game '%.60s'. Choose one of: link4, croquet, othello, kalah, "
                      "or the path of a rules file, which ends in .py",
                      word);
}

static bool read_file(const char *path, Text *source, Error *error)
{
    Text bytes = {0};
    bool is_read = file_read(path, (size_t)(MIB), &bytes, error);
    text_add_decoded(source, text_string(&bytes), bytes.length);
    text_free(&bytes);
    if (is_read && strlen(text_string(source)) != source->length)
        return fail_usage(error, "%s is not a text file. Save it as plain text", path);
    if (is_read && source->length > LONGEST_SOURCE)
        return fail_usage(error,
                          "%s is over %s, the limit for a rules file. Have it work out "
                          "its tables when it starts",
                          path, size_label(LONGEST_SOURCE).text);
    return is_read;
}

bool game_read_source(const char *word, Text *source, Error *error)
{
    if (names_rules_file(word))
        return read_file(word, source, error);
    const EmbeddedFile *shipped = find_shipped(word);
    if (shipped)
        text_add(source, shipped->data);
    return shipped || fail_no_game(word, error);
}

char *game_read_name(const char *word)
{
    const char *file = path_name(names_rules_file(word) ? word : find_shipped(word)->path);
    return string_copy_part(file, strlen(file) - strlen(ENDING));
}

/* It names a folder, and is shown everywhere. */
static bool check_name(const char *name, Error *error)
{
    char *clean = string_clean_line(name);
    bool is_plain = *name && *name != '.' && !strchr(name, '/') && strlen(name) <= LONGEST_NAME &&
                    string_equal(clean, name);
    if (!is_plain)
        error_set(error, STATUS_USAGE,
                  "'%.80s' cannot be a game's name. Give the rules file a short, plain name, such "
                  "as isolation.py",
                  clean);
    free(clean);
    return is_plain;
}

static void close_workers(void)
{
    for (const Game *const *game = known_games(); *game; game++)
        if ((*game)->source)
            waited_worker_close(rules_file_of(*game)->context);
}

static const Game *open_source(const char *name, const char *source, Error *error)
{
    static bool has_workers;
    for (const Game *const *game = known_games(); *game; game++)
        if (string_equal((*game)->source, source) && string_equal((*game)->name, name))
            return *game;
    if (!check_name(name, error) || !rules_may_run(name, is_shipped(name, source), error))
        return NULL;
    WaitedWorker *worker = waited_worker_open(error);
    RulesFile *file =
        worker ? rules_file_open(name, source, waited_worker_ask, worker, error) : NULL;
    if (!file) {
        if (worker)
            waited_worker_close(worker);
        return NULL;
    }
    known_games_add(&file->game);
    if (!has_workers)
        atexit(close_workers);
    has_workers = true;
    return &file->game;
}

const Game *game_open_rules(const char *word, Error *error)
{
    Text source = {0};
    const Game *game = NULL;
    if (game_read_source(word, &source, error)) {
        char *name = game_read_name(word);
        game = open_source(name, text_string(&source), error);
        free(name);
    }
    text_free(&source);
    return game;
}

const Game *game_open(const char *word, Error *error)
{
    return compiled_game_find(word) ?: game_open_rules(word, error);
}

const Game *game_open_copy(const char *name, const char *path, const char *hash, Error *error)
{
    Text source = {0};
    bool is_read = read_file(path, &source, error);
    char *found = rules_hash(text_string(&source));
    if (is_read && !string_equal(found, hash))
        is_read = fail_host(error, "%s is not the file that these games were played by", path);
    if (!is_read)
        error_append(error, ". Put that file back there. To play by other rules, start a new "
                            "folder with `referee run FILE --out DIR`");
    const Game *game = is_read ? open_source(name, text_string(&source), error) : NULL;
    free(found);
    text_free(&source);
    return game;
}
