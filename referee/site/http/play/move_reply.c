#include "site/http/play/move_reply.h"

#include "base/json_write.h"
#include "site/http/rules_queue.h"
#include "site/records.h"

static const char *const progress_names[] = {
    [MOVE_WAITING] = "waiting", [MOVE_STARTING] = "starting", [MOVE_THINKING] = "thinking",
    [MOVE_MADE] = "moved",      [MOVE_FAULTED] = "faulted",
};

/* Each follows "It was started again: ". */
static const char *const stop_causes[] = {
    [STOP_NONE] = NULL,
    [STOP_UNDO] = "you took a move back",
    [STOP_VISITOR_LEFT] = "this page was away while it was thinking",
    [STOP_IDLE] = "it had waited over 10 minutes for you",
    [STOP_NO_ROOM] = "the server needed room for other people's games",
    [STOP_RAN_OFF_TURN] = "it was computing during your turn",
    [STOP_HOST_FAILED] = "the server had failed to run it",
};
static_assert(IDLE_MINUTES == 10, "as the visitor is told");

static void write_move(const Site *site, const BrowserGame *game, Text *out)
{
    json_move(out, "move", game->played.moves[game->played.length - 1]);
    cJSON *note = game->note ? json_parse(game->note, strlen(game->note)) : NULL;
    note_make_public(site, note);
    json_tree(out, "note", note);
    cJSON_Delete(note);
    if (game->settings.bank)
        json_milliseconds(out, "bank_ms", bank_left(&game->bank));
}

static void write_fault(const Site *site, const BrowserGame *game, Text *out)
{
    json_open_object(out, "fault");
    json_string(out, "reason", reason_name(game->fault.reason));
    json_string(out, "detail", game->fault.detail);
    if (site_shows_evidence(site))
        json_string(out, "evidence", game->fault.evidence);
    json_close_object(out);
    json_int(out, "joined", game->joined);
}

static void reply_progress(const BrowserGames *games, const BrowserGame *game, Exchange *exchange)
{
    const Site *site = games->slots.service->site;
    Text json = {0};
    json_open_object(&json, NULL);
    json_string(&json, "progress", progress_names[game->progress]);
    json_string(&json, "restart", stop_causes[game->restart]);
    if (game->progress == MOVE_WAITING)
        json_int(&json, "place", (int64_t)browser_games_place(games, game));
    else if (game->progress == MOVE_MADE)
        write_move(site, game, &json);
    else if (game->progress == MOVE_FAULTED)
        write_fault(site, game, &json);
    json_close_object(&json);
    reply_json(exchange, &json);
}

void move_reply(const BrowserGames *games, BrowserGame *game, Exchange *exchange)
{
    assert(game->progress != MOVE_UNASKED);
    if (game->progress == MOVE_RULES_FAILED) {
        reply_rules_failed(games->slots.service, exchange, &game->failure);
        browser_game_cancel(game, STOP_NONE);
    } else if (game->progress == MOVE_HOST_FAILED) {
        reply_error(exchange, MHD_HTTP_SERVICE_UNAVAILABLE,
                    "The server could not run that engine just now. Try again in a moment.");
        browser_game_cancel(game, STOP_NONE);
    } else {
        reply_progress(games, game, exchange);
    }
}
