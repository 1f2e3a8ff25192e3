#include "site/private/own_games.h"

#include <stdlib.h>

#include "analysis/replayed_game.h"
#include "base/json_write.h"
#include "base/unicode.h"
#include "store/engine_logs.h"
#include "tournament/scores.h"

enum { GAMES_IN_A_PAGE = 50 };

typedef LIST_OF(OwnGame) OwnGames;

/* 0 unless it is a game of theirs. */
static int own_seat(const PrivateView *view, const Pairing *pairing)
{
    if (!view->entry || pairing_is_exam(pairing))
        return 0;
    return pairing_seat(pairing, (size_t)(view->entry - view->folder->tournament.entries.items));
}

/* False unless it is theirs, and has a result that counts. */
static bool read_pairing(const PrivateView *view, const Pairing *pairing, OwnGame *game)
{
    int seat = own_seat(view, pairing);
    const Result *result = seat ? ledger_find(&view->folder->ledger, pairing->id) : NULL;
    if (!result || !result_counts(result))
        return false;
    const Entry *opponent = &view->folder->tournament.entries.items[pairing->entries[2 - seat]];
    *game = (OwnGame){result, seat, opponent->name, result_is_fault_of(result, seat),
                      site_hides_when(view->site, result)};
    return true;
}

/* Their own faults first, and then the newest. */
static int compare_games(const void *left, const void *right)
{
    const OwnGame *a = left;
    const OwnGame *b = right;
    if (a->is_own_fault != b->is_own_fault)
        return a->is_own_fault ? -1 : 1;
    if (a->hides_when && b->hides_when)
        return (a->result->id > b->result->id) - (a->result->id < b->result->id);
    return (a->result->offset < b->result->offset) - (a->result->offset > b->result->offset);
}

static const char *result_name(const OwnGame *game)
{
    int winner = (int)game->result->winner;
    return winner == NO_WINNER    ? "none"
           : winner == 0          ? "draw"
           : winner == game->seat ? "win"
                                  : "loss";
}

static void write_totals(const OwnGames *games, Text *out)
{
    Score score = {0};
    int64_t faults = 0;
    for (size_t i = 0; i < games->count; i++) {
        const OwnGame *game = &games->items[i];
        score_add(&score, game->result->winner, game->seat);
        faults += game->is_own_fault;
    }
    json_int(out, "total", (int64_t)games->count);
    json_int(out, "wins", score.wins);
    json_int(out, "draws", score.draws);
    json_int(out, "losses", score.losses);
    json_int(out, "faults", faults);
}

static void write_row(const PrivateView *view, const OwnGame *game, Text *out)
{
    json_open_object(out, NULL);
    json_string(out, "id", game_id_label(game->result->id).text);
    json_string(out, "opponent", site_public_name(view->site, game->opponent));
    json_int(out, "seat", game->seat);
    json_string(out, "result", result_name(game));
    json_string(out, "reason", reason_name(game->result->reason));
    json_int(out, "plies", game->result->plies);
    json_bool(out, "is_own_fault", game->is_own_fault);
    json_close_object(out);
}

void own_games_write(const PrivateView *view, size_t offset, Text *out)
{
    const Schedule *schedule = &view->folder->schedule;
    OwnGames games = {0};
    int64_t scheduled = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        OwnGame game;
        scheduled += own_seat(view, &schedule->items[i]) != 0;
        if (read_pairing(view, &schedule->items[i], &game))
            LIST_ADD(&games, game);
    }
    LIST_SORT(&games, compare_games);
    json_open_object(out, NULL);
    json_int(out, "scheduled", scheduled);
    write_totals(&games, out);
    json_open_array(out, "games");
    for (size_t i = offset; i < games.count && i - offset < GAMES_IN_A_PAGE; i++)
        write_row(view, &games.items[i], out);
    json_close_array(out);
    json_close_object(out);
    free(games.items);
}

bool own_game_find(const PrivateView *view, const char *id, OwnGame *game)
{
    const Schedule *schedule = &view->folder->schedule;
    GameId wanted = 0;
    if (!game_id_parse(id, &wanted))
        return false;
    for (size_t i = 0; i < schedule->count; i++)
        if (schedule->items[i].id == wanted)
            return read_pairing(view, &schedule->items[i], game);
    return false;
}

static void write_clean(Text *out, const char *key, const char *bytes, size_t length)
{
    Text clean = {0};
    text_add_clean(&clean, bytes, length);
    json_string(out, key, text_string(&clean));
    text_free(&clean);
}

static void write_fault(const ReplayedGame *replay, int seat, Text *out)
{
    RecordedFault fault;
    if (!replayed_game_fault(replay, seat, &fault)) {
        json_null(out, "fault");
        return;
    }
    json_open_object(out, "fault");
    json_string(out, "cause", fault.cause);
    json_string(out, "detail", fault.detail);
    write_clean(out, "evidence", fault.evidence, strlen(fault.evidence));
    json_int(out, "ply", fault.ply);
    json_close_object(out);
}

static void write_log(const Folder *folder, const OwnGame *game, Text *out)
{
    LogName name = {game->result->id, game->result->attempt, game->seat};
    Text log = {0};
    if (engine_logs_read(folder->path, name, &log))
        write_clean(out, "log", text_string(&log), log.length);
    else
        json_null(out, "log");
    text_free(&log);
}

bool own_game_write(const PrivateView *view, const OwnGame *game, Text *out)
{
    Text line = {0};
    ReplayedGame replay = {0};
    Error ignored;
    bool is_read = folder_read_record(view->folder, game->result, &line, &ignored) &&
                   replayed_game_parse(&replay, text_string(&line), line.length, &ignored);
    if (is_read) {
        json_open_object(out, NULL);
        json_string(out, "id", game_id_label(game->result->id).text);
        json_string(out, "detail", replay.detail); /* which is public, whoever faulted */
        write_fault(&replay, game->seat, out);
        write_log(view->folder, game, out);
        json_close_object(out);
    }
    replayed_game_free(&replay);
    text_free(&line);
    return is_read;
}
