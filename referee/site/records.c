#include "site/records.h"

#include <stdlib.h>

#include "base/json_write.h"

#define VIEWED_MEMBERS                                                                             \
    "id", "players", "stage", "round", "opening", "moves", "ms", "notes", "winner", "reason",      \
        "detail", "fault", "second_fault"
#define ANONYMOUS_MEMBERS                                                                          \
    VIEWED_MEMBERS, "format", "type", "attempt", "game", "options", "finished", "version", "movers"
#define FAULT_MEMBERS                                                                              \
    "player", "ply", "cause", "detail", "billed_ms", "wall_ms", "cpu_ms", "wait_ms"

static const char *const viewed_members[] = {VIEWED_MEMBERS, NULL};
static const char *const anonymous_members[] = {ANONYMOUS_MEMBERS, NULL};
/* Seeds follow from the two names, so anyone with a class list could undo a pseudonym. */
static const char *const named_members[] = {ANONYMOUS_MEMBERS, "fingerprints", "seeds", "host",
                                            NULL};
static const char *const fault_members[] = {FAULT_MEMBERS, NULL};
static const char *const fault_members_with_evidence[] = {FAULT_MEMBERS, "evidence", NULL};
static const char *const note_figures[] = {"score", "depth", "nodes", NULL};
static const char *const note_members[] = {"score", "depth", "nodes", "pv", "comment", NULL};

static bool is_listed(const char *const *keys, const char *key)
{
    for (; *keys; keys++)
        if (string_equal(*keys, key))
            return true;
    return false;
}

static void keep_members(cJSON *object, const char *const *keys, bool only_numbers)
{
    for (cJSON *member = object ? object->child : NULL, *next; member; member = next) {
        next = member->next;
        if (!is_listed(keys, member->string) || (only_numbers && !cJSON_IsNumber(member)))
            cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
    }
}

void note_make_public(const Site *site, cJSON *note)
{
    bool anonymous = site->privacy.anonymous;
    keep_members(note, anonymous ? note_figures : note_members, anonymous);
}

static void rename_players(const Site *site, cJSON *record)
{
    const cJSON *players = json_get(record, "players");
    const char *names[2];
    for (int i = 0; i < 2; i++)
        names[i] = site_public_name(site, cJSON_GetStringValue(cJSON_GetArrayItem(players, i)));
    if (players)
        cJSON_ReplaceItemInObjectCaseSensitive(record, "players",
                                               cJSON_CreateStringArray(names, 2));
}

static void keep_day_only(cJSON *record)
{
    char *day = string_format("%.10sT00:00:00Z", json_get_string(record, "finished") ?: "");
    if (json_get(record, "finished"))
        cJSON_ReplaceItemInObjectCaseSensitive(record, "finished", cJSON_CreateString(day));
    free(day);
}

static void make_public(const Site *site, cJSON *record, bool hides_when)
{
    keep_members(record, site->privacy.anonymous ? anonymous_members : named_members, false);
    const char *const *of_fault =
        site_shows_evidence(site) ? fault_members_with_evidence : fault_members;
    keep_members(json_get(record, "fault"), of_fault, false);
    keep_members(json_get(record, "second_fault"), of_fault, false);
    const cJSON *notes = json_get(record, "notes");
    for (cJSON *note = notes ? notes->child : NULL; note; note = note->next)
        note_make_public(site, note);
    if (site->privacy.anonymous)
        rename_players(site, record);
    if (hides_when)
        keep_day_only(record);
}

/* Takes the record over. */
static bool write_public(const Site *site, cJSON *record, bool hides_when, Text *out)
{
    if (!record)
        return false;
    make_public(site, record, hides_when);
    json_tree(out, NULL, record);
    cJSON_Delete(record);
    return true;
}

bool public_new_record_write(const Site *site, const char *line, size_t length, Text *out)
{
    return write_public(site, json_parse(line, length), false, out);
}

bool public_record_write(const Site *site, const Result *result, Text *out)
{
    Text line = {0};
    Error ignored;
    bool is_written = folder_read_record(&site->folder, result, &line, &ignored) &&
                      write_public(site, json_parse(text_string(&line), line.length),
                                   site_hides_when(site, result), out);
    text_free(&line);
    return is_written;
}

bool public_record_read(const Site *site, const Result *result, ReplayedGame *replay, Error *error)
{
    Text line = {0};
    replay->record = NULL;
    bool is_read = folder_read_record(&site->folder, result, &line, error) &&
                   (replayed_game_parse(replay, text_string(&line), line.length, error) ||
                    fail_within(error, "game %s", game_id_label(result->id).text));
    text_free(&line);
    if (!is_read)
        return false;
    make_public(site, replay->record, site_hides_when(site, result));
    const cJSON *players = json_get(replay->record, "players");
    for (int i = 0; i < 2; i++)
        replay->players[i] = cJSON_GetStringValue(cJSON_GetArrayItem(players, i));
    return true;
}

bool public_record_play(const Site *site, ReplayedGame *replay, Error *error)
{
    return replayed_game_play(replay, site->folder.tournament.settings.game, error) ||
           fail_within(error, "game %s", game_id_label(replay->id).text);
}

bool public_replay_read(const Site *site, const Result *result, ReplayedGame *replay, Error *error)
{
    return public_record_read(site, result, replay, error) &&
           public_record_play(site, replay, error);
}

void game_view_write(ReplayedGame *replay, const Analysis *analysis, PictureUse pictures, Text *out)
{
    keep_members(replay->record, viewed_members, false);
    json_open_object(out, NULL);
    json_children(out, replay->record);
    positions_write(&replay->history, 0, pictures, out);
    if (analysis)
        replayed_game_write_analysis(replay, analysis, out);
    winning_cells_write(&replay->history, out);
    json_close_object(out);
}
