#include "store/folder.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/files.h"
#include "os/pinned_folder.h"
#include "rules_process/games.h"
#include "tournament/folder_paths.h"
#include "tournament/stages_read.h"

enum { NAMED_DAMAGED_LINES = 20 };

#define TOURNAMENT_FILE_LIMIT ((size_t)(64 * MIB))

typedef struct {
    Folder *folder;
    const char *log_path;
    int64_t torn_offset; /* or -1 */
    bool lacks_newline;
} LogReading;

/* The start of one record and nothing more. Lines that an editor joined are damage, to be kept. */
static bool is_torn(const LogLine *line)
{
    static const char record_start[] = "{\"format\":";
    return !line->has_newline && line->length < MAX_LOG_LINE &&
           !memmem(line->bytes + 1, line->length - 1, record_start, sizeof record_start - 1);
}

static bool take_line(void *context, const LogLine *line, Error *error)
{
    LogReading *reading = context;
    Folder *folder = reading->folder;
    LineVerdict verdict =
        ledger_add_line(&folder->ledger, line->bytes, line->length, line->offset, error);
    if (verdict == LINE_TOO_NEW)
        return fail_within(error, "%s line %zu", reading->log_path, line->number);
    if (verdict == LINE_DAMAGED && is_torn(line)) {
        reading->torn_offset = line->offset;
        return true;
    }
    reading->lacks_newline = !line->has_newline;
    if (verdict == LINE_DAMAGED && folder->damaged_lines++ < NAMED_DAMAGED_LINES)
        strings_add_owned(&folder->damage,
                          string_format("%s line %zu is damaged: %s", reading->log_path,
                                        line->number, error->message));
    return true;
}

/* A torn last line is a write that never finished, so its game was never recorded. */
static bool read_log(Folder *folder, const char *path, Error *error)
{
    LogReading reading = {folder, path, .torn_offset = -1};
    if (folder->log < 0)
        return true;
    if (!log_file_read(folder->log, take_line, &reading, error))
        return false;
    folder->had_torn_line = folder->is_writer && reading.torn_offset >= 0;
    if (folder->had_torn_line && ftruncate(folder->log, reading.torn_offset) != 0)
        return fail_host(error, "cannot repair the last line of %s: %m", path);
    if (folder->is_writer && reading.lacks_newline && !write_fully(folder->log, "\n", 1))
        return fail_host(error, "cannot write to %s: %m", path);
    folder->log_length = lseek(folder->log, 0, SEEK_END);
    return true;
}

static bool open_log(Folder *folder, const char *path, bool is_writer, Error *error)
{
    int access = is_writer ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY;
    folder->log = open(path, access | O_CLOEXEC, 0666);
    if (folder->log < 0)
        return (!is_writer && errno == ENOENT) || fail_host(error, "cannot open %s: %m", path);
    /* The kernel drops the lock when we die, so there is never a stale one. */
    if (!is_writer || flock(folder->log, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return fail_host(error,
                         "%s is in use: another referee is writing to it. Wait for that "
                         "one or stop it, or choose another folder with --out",
                         folder->path);
    return fail_host(error, "cannot lock %s: %m. Use a folder on a file system with locks", path);
}

static const Game *open_rules(const void *folder_path, const char *name, const char *hash,
                              Error *error)
{
    char *path = path_join(folder_path, RULES_COPY_FILE);
    const Game *game = game_open_copy(name, path, hash, error);
    free(path);
    return game;
}

static bool read_tournament(Folder *folder, const char *path, Error *error)
{
    StoredRules rules = {open_rules, folder->path};
    Text json = {0};
    bool is_read =
        file_read(path, TOURNAMENT_FILE_LIMIT, &json, error) &&
        (tournament_read(text_string(&json), json.length, rules, &folder->tournament, error) ||
         fail_within(error, "%s", path));
    text_free(&json);
    return is_read;
}

static bool read_stages(Folder *folder, const char *log_path, Error *error)
{
    if (!stages_read(&folder->tournament, &folder->ledger, &folder->stages, error)) {
        error_append(error, ". Undo the edit to that line or to " TOURNAMENT_FILE);
        return fail_within(error, "%s", log_path);
    }
    folder->schedule = schedule_make(&folder->tournament, &folder->stages, &folder->ledger);
    return true;
}

static bool open_files(Folder *folder, const char *tournament_path, const char *log_path,
                       FolderMode mode, Error *error)
{
    if (path_exists(folder->path) && !path_is_directory(folder->path))
        return fail_usage(error, "%s is a file. Name the tournament's folder", folder->path);
    if (mode != FOLDER_CREATE && !path_exists(tournament_path) && errno != EACCES)
        return fail_usage(error,
                          "%s holds no " TOURNAMENT_FILE ". Name the folder that `referee run` "
                          "wrote, such as results/link4",
                          folder->path);

    if (mode == FOLDER_CREATE && !directory_make(folder->path, error)) {
        error_append(error, ". Name another place for the results");
        return false;
    }
    if (!open_log(folder, log_path, mode != FOLDER_READ, error))
        return false;
    folder->is_writer = mode != FOLDER_READ;
    if (folder->is_writer && !pinned_folder_set(folder->path, error))
        return false;
    folder->is_new = mode == FOLDER_CREATE && !path_exists(tournament_path);
    return (folder->is_new || read_tournament(folder, tournament_path, error)) &&
           read_log(folder, log_path, error) && read_stages(folder, log_path, error);
}

bool folder_open(Folder *folder, const char *path, FolderMode mode, Error *error)
{
    *folder = (Folder){.path = string_copy(path), .log = -1};
    char *tournament_path = path_join(path, TOURNAMENT_FILE);
    char *log_path = path_join(path, LOG_FILE);
    bool is_open = open_files(folder, tournament_path, log_path, mode, error);
    if (!is_open && path_is_directory(path) && access(tournament_path, R_OK) != 0 &&
        errno == EACCES) {
        /* As after a run under sudo with no Landlock. */
        error_append(error, ". Run this as the user who made it, or take the folder over with "
                            "`sudo chown -R $USER`");
    }
    free(tournament_path);
    free(log_path);
    return is_open;
}

bool folder_open_and_warn(Folder *folder, const char *path, FolderMode mode,
                          const Notifier *notifier, Error *error)
{
    if (!folder_open(folder, path, mode, error))
        return false;
    if (folder->had_torn_line)
        notifier->note(
            "The last line of the log was never finished, and is removed. Its game counts "
            "as unplayed.");
    for (size_t i = 0; i < folder->damage.count; i++)
        notifier->warn("%s", folder->damage.items[i]);
    if (folder->damaged_lines > folder->damage.count)
        notifier->warn("%zu more lines are damaged; `referee replay DIR --verify` names them all.",
                       folder->damaged_lines - folder->damage.count);
    if (folder->damaged_lines > 0)
        notifier->note("A game on a damaged line counts as unplayed. Fix the line, or let "
                       "`referee resume` play the game again.");
    return true;
}

void folder_close(Folder *folder)
{
    if (folder->path && folder->log >= 0)
        close(folder->log);
    if (folder->is_writer)
        pinned_folder_clear();
    free(folder->path);
    tournament_free(&folder->tournament);
    stages_free(&folder->stages);
    schedule_free(&folder->schedule);
    ledger_free(&folder->ledger);
    strings_free(&folder->damage);
    *folder = (Folder){0};
}

/* An editor or `cp` may write over the same file, which shows only in its length. */
static bool is_log_in_place(const Folder *folder)
{
    char *path = path_join(folder->path, LOG_FILE);
    struct stat ours;
    struct stat there;
    bool is_same = fstat(folder->log, &ours) == 0 && stat(path, &there) == 0 &&
                   ours.st_ino == there.st_ino && ours.st_dev == there.st_dev;
    free(path);
    return is_same && (ours.st_size == folder->log_length || folder->is_torn);
}

bool folder_check_in_place(const Folder *folder, Error *error)
{
    if (!folder->is_writer)
        return true;
    if (pinned_folder_is_lost())
        return fail_host(error,
                         "the folder %s was moved, replaced or deleted while in use. Put it back "
                         "and run the same command again, or give its new place with --out",
                         folder->path);
    return is_log_in_place(folder) ||
           fail_host(error,
                     "%s/" LOG_FILE " was moved, replaced or changed by another program. Put it "
                     "back if you can, and run the same command again: it plays the games that "
                     "the file lacks",
                     folder->path);
}

void folder_reschedule(Folder *folder)
{
    stages_free(&folder->stages);
    schedule_free(&folder->schedule);
    bool is_read = read_stages(folder, LOG_FILE, &(Error){0});
    assert(is_read); /* they were when it was opened, and their field is fixed */
    (void)is_read;
}

/* A file of that name that is not ours may be somebody's only copy. */
static bool store_rules(const Folder *folder, Error *error)
{
    const char *source = folder->tournament.settings.game->source;
    if (!source)
        return true;
    char *path = path_join(folder->path, RULES_COPY_FILE);
    Text there = {0};
    bool is_there = path_exists(path);
    bool is_stored = is_there && game_read_source(path, &there, error) &&
                     string_equal(text_string(&there), source);
    if (!is_stored && is_there && !path_exists_in(folder->path, TOURNAMENT_FILE))
        error_set(error, STATUS_USAGE,
                  "%s is in the way of the tournament's copy of the rules. Move it, or name "
                  "another folder with --out",
                  path);
    else if (!is_stored)
        is_stored = file_replace(path, source, strlen(source), error);
    text_free(&there);
    free(path);
    return is_stored;
}

bool folder_store(const Folder *folder, Error *error)
{
    if (!folder_check_in_place(folder, error) || !store_rules(folder, error))
        return false;
    Text json = {0};
    tournament_write(&folder->tournament, &json);
    char *path = path_join(folder->path, TOURNAMENT_FILE);
    bool is_stored = file_replace(path, json.data, json.length, error);
    free(path);
    text_free(&json);
    return is_stored;
}

bool folder_save(Folder *folder, Error *error)
{
    folder_reschedule(folder);
    return folder_store(folder, error);
}

bool folder_append(Folder *folder, const char *line, size_t length, Error *error)
{
    assert(length > 0 && memchr(line, '\n', length) == line + length - 1);
    if (!folder_check_in_place(folder, error))
        return false;
    bool is_written = !folder->is_torn && write_fully(folder->log, line, length);
    if (!is_written)
        error_set(error, STATUS_HOST, "cannot write to %s/" LOG_FILE ": %m", folder->path);
    if (is_written && ledger_add_line(&folder->ledger, line, length - 1, folder->log_length,
                                      error) == LINE_TAKEN) {
        folder->log_length += (int64_t)length;
        return true;
    }
    folder->is_torn = ftruncate(folder->log, folder->log_length) != 0;
    return false;
}

bool folder_sync(const Folder *folder, Error *error)
{
    return fdatasync(folder->log) == 0 ||
           fail_host(error, "cannot write %s/" LOG_FILE " to the disk: %m", folder->path);
}

bool folder_read_record(const Folder *folder, const Result *result, Text *out, Error *error)
{
    char *line = allocate(result->length, 1);
    ssize_t count = TEMP_FAILURE_RETRY(pread(folder->log, line, result->length, result->offset));
    bool is_whole = count == (ssize_t)result->length;
    if (is_whole)
        text_add_bytes(out, line, result->length);
    else
        error_set(error, STATUS_HOST, "cannot read game %s from %s/" LOG_FILE ": %s",
                  game_id_label(result->id).text, folder->path,
                  count < 0 ? strerror(errno) : "the file has been cut short");
    free(line);
    return is_whole;
}

const Result *folder_find_game(const Folder *folder, const char *prefix, Error *error)
{
    const Result *found = NULL;
    size_t matches = 0;
    for (size_t i = 0; *prefix && i < folder->ledger.results.count; i++) {
        const Result *result = &folder->ledger.results.items[i];
        if (result->attempt > 0 &&
            strncasecmp(game_id_label(result->id).text, prefix, strlen(prefix)) == 0) {
            found = result;
            matches++;
        }
    }
    if (matches == 0)
        error_set(error, STATUS_USAGE,
                  "no game's id starts with '%.40s'. `referee replay %s` "
                  "lists them",
                  prefix, folder->path);
    else if (matches > 1)
        error_set(error, STATUS_USAGE,
                  "%zu games have an id that starts with '%s'. Give more of it", matches, prefix);
    return matches == 1 ? found : NULL;
}

bool folder_write_file(const Folder *folder, const char *name, const Text *bytes, Error *error)
{
    char *path = path_join(folder->path, name);
    bool is_written = file_replace(path, text_string(bytes), bytes->length, error);
    free(path);
    return is_written;
}
