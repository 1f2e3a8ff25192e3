#include "site/http/routes/position.h"

#include <math.h>

#include "base/json_write.h"
#include "protocol/game_json.h"
#include "rules/coordinates.h"
#include "site/positions.h"

cJSON *position_read(const Service *service, Exchange *exchange, History *history)
{
    const Settings *settings = &service->site->folder.tournament.settings;
    *history = history_start(settings->game, &settings->options);
    cJSON *request = json_parse(text_string(&exchange->body), exchange->body.length);
    Error error;
    if (game_json_read_moves(json_get(request, "moves"), history, &error))
        return request;
    cJSON_Delete(request);
    reply_error(exchange, MHD_HTTP_BAD_REQUEST, "That is not a line of play: %s.", error.message);
    return NULL;
}

/* For each digit, why it cannot be played, or null. */
static void write_illegal_digits(const History *history, const MoveList *legal, Text *out)
{
    json_open_array(out, "illegal");
    for (Move move = 0; legal->count > 0 && move <= 9; move++) {
        Text why = {0};
        if (!move_list_has(legal, move))
            history->game->explain_illegal(history, move_label(move).text, &why);
        json_string(out, NULL, why.data);
        text_free(&why);
    }
    json_close_array(out);
}

static void write_choices(const History *history, Text *out)
{
    MoveList legal;
    history_legal(history, &legal);
    json_moves(out, "legal", legal.moves, legal.count);
    if (history->game->has_digit_moves)
        write_illegal_digits(history, &legal, out);
    if (history->game->write_picture)
        coordinates_write_squares(out, "squares", history);
}

static void write_movers(const History *history, Text *out)
{
    History line = history_start(history->game, &history->options);
    json_open_array(out, "movers");
    json_int(out, NULL, history_to_move(&line));
    while (line.length < history->length) {
        history_play(&line, history->moves[line.length]);
        json_int(out, NULL, history_to_move(&line));
    }
    json_close_array(out);
}

void position_answer(Service *service, Exchange *exchange)
{
    History history;
    cJSON *request = position_read(service, exchange, &history);
    if (!request)
        return;
    cJSON_Delete(request);
    int outcome = history_outcome(&history);
    Text json = {0};
    json_open_object(&json, NULL);
    /* Pictures can be large, and a grid needs only the last two. */
    bool is_cut = history.game->write_picture && history.length > 0;
    positions_write(&history, is_cut ? history.length - 1 : 0, WITH_PICTURES, &json);
    write_movers(&history, &json);
    write_choices(&history, &json);
    json_number(&json, "winner", outcome == OUTCOME_OPEN ? NAN : (double)outcome);
    winning_cells_write(&history, &json);
    json_close_object(&json);
    reply_json(exchange, &json);
}
