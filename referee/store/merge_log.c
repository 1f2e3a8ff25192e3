#include "store/merge_log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/files.h"
#include "tournament/folder_paths.h"

typedef enum { EVENT_GAME, EVENT_VOID, EVENT_UNKNOWN, EVENT_DAMAGED } EventKind;

/* Two lines with one key say the same thing, and the first is the one that counts. */
typedef struct {
    EventKind kind;
    GameId id;
    uint64_t key;
} Event;

typedef struct {
    Folder *target;
    Merge *merge;
    Index present;       /* the keys of the target's lines */
    Index unknown_lines; /* how often each has come up in the log that is being read */
    const char *log_path;
    bool wants_voids;
} Joining;

/* A line of an unknown type is known by its bytes, and by how many like it came before. */
static uint64_t key_of_unknown(Joining *joining, const LogLine *line)
{
    uint64_t hash = hash_bytes(0, line->bytes, line->length);
    size_t earlier = 0;
    index_find(&joining->unknown_lines, hash, &earlier);
    index_set(&joining->unknown_lines, hash, earlier + 1);
    return hash_bytes(hash, &earlier, sizeof earlier);
}

static Event read_event(Joining *joining, const LogLine *line, Error *error)
{
    Ledger alone = {0};
    Event event = {EVENT_UNKNOWN, 0, 0};
    if (ledger_add_line(&alone, line->bytes, line->length, 0, error) != LINE_TAKEN) {
        event.kind = EVENT_DAMAGED;
    } else if (alone.results.count == 0) {
        event.key = key_of_unknown(joining, line);
    } else {
        const Result *result = alone.results.items;
        const int32_t attempts[] = {result->attempt, result->voided};
        event = (Event){result->voided ? EVENT_VOID : EVENT_GAME, result->id,
                        hash_bytes(result->id, attempts, sizeof attempts)};
    }
    ledger_free(&alone);
    return event;
}

static bool note_present(void *context, const LogLine *line, Error *error)
{
    Joining *joining = context;
    index_set(&joining->present, read_event(joining, line, error).key, 0);
    return true;
}

static bool is_wanted(const Joining *joining, Event event)
{
    Shard part = joining->merge->part;
    if (event.kind == EVENT_UNKNOWN ? part.count > 0 : !shard_has(part, event.id))
        return false;
    return (event.kind == EVENT_VOID) == joining->wants_voids &&
           !index_find(&joining->present, event.key, NULL);
}

static bool copy_line(void *context, const LogLine *line, Error *error)
{
    Joining *joining = context;
    Merge *merge = joining->merge;
    Event event = read_event(joining, line, error);
    if (event.kind == EVENT_DAMAGED && line->has_newline && !joining->wants_voids)
        strings_add_owned(&merge->damage,
                          string_format("%s line %zu is damaged: %s", joining->log_path,
                                        line->number, error->message));
    if (event.kind == EVENT_DAMAGED || line->length == 0 || !is_wanted(joining, event))
        return true;

    Text whole = {0};
    text_add_bytes(&whole, line->bytes, line->length);
    text_add_char(&whole, '\n');
    bool is_added = folder_append(joining->target, whole.data, whole.length, error);
    text_free(&whole);
    index_set(&joining->present, event.key, 0);
    merge->new_games += event.kind == EVENT_GAME;
    merge->new_voids += event.kind == EVENT_VOID;
    return is_added;
}

static bool copy_from(Joining *joining, const char *source, Error *error)
{
    char *path = path_join(source, LOG_FILE);
    joining->log_path = path;
    index_free(&joining->unknown_lines);
    int log = open(path, O_RDONLY | O_CLOEXEC);
    bool is_copied = log >= 0 ? log_file_read(log, copy_line, joining, error)
                              : errno == ENOENT || fail_host(error, "cannot read %s: %m", path);
    if (log >= 0)
        close(log);
    joining->log_path = NULL;
    free(path);
    return is_copied;
}

/* The voids go first, so that a merge that is cut short lets no voided game count. */
bool merge_log(Folder *target, Merge *merge, Error *error)
{
    Joining joining = {.target = target, .merge = merge};
    bool is_fine = log_file_read(target->log, note_present, &joining, error);
    for (int pass = 0; pass < 2; pass++) {
        joining.wants_voids = pass == 0;
        for (size_t i = 0; is_fine && i < merge->sources.count; i++)
            is_fine = copy_from(&joining, merge->sources.items[i], error);
    }
    index_free(&joining.present);
    index_free(&joining.unknown_lines);
    return is_fine && folder_sync(target, error);
}
