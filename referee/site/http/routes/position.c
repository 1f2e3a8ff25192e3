#include "site/http/routes/position.h"

#include <math.h>

#include "base/json_write.h"
#include "protocol/game_json.h"
#include "site/records.h"

cJSON *position_read(const Service *service, Exchange *exchange, Line *line)
{
    const Settings *settings = &service->site->folder.tournament.settings;
    *line = line_start(settings->game, &settings->options);
    cJSON *request = json_parse(text_string(&exchange->upload), exchange->upload.length);
    Error error;
    if (game_json_read_moves(json_get(request, "moves"), line, &error))
        return request;
    cJSON_Delete(request);
    reply_error(exchange, MHD_HTTP_BAD_REQUEST, "That is not a line of play: %s.", error.message);
    return NULL;
}

static void write_states(const Line *line, Text *out)
{
    Position position = line->game->start(&line->options);
    json_open_array(out, "states");
    for (int ply = 0; ply <= line->length; ply++) {
        if (ply > 0)
            line->game->play(&position, line->moves[ply - 1]);
        json_key(out, NULL);
        line->game->write_state(&position, out);
    }
    json_close_array(out);
}

static void write_choices(const Line *line, Text *out)
{
    MoveList legal = line->game->legal_moves(&line->position);
    json_open_array(out, "legal");
    for (int i = 0; i < legal.count; i++)
        json_int(out, NULL, legal.moves[i]);
    json_close_array(out);

    json_open_array(out, "illegal");
    for (Move move = 0; legal.count > 0 && move < MAX_MOVES; move++) {
        Text why = {0};
        if (!move_list_has(&legal, move))
            line->game->explain_illegal(&line->position, move, &why);
        json_string(out, NULL, why.data);
        text_free(&why);
    }
    json_close_array(out);
}

void position_answer(Service *service, Exchange *exchange)
{
    Line line;
    cJSON *request = position_read(service, exchange, &line);
    if (!request)
        return;
    cJSON_Delete(request);
    int outcome = line.game->outcome(&line.position);
    Text json = {0};
    json_open_object(&json, NULL);
    write_states(&line, &json);
    write_choices(&line, &json);
    json_number(&json, "winner", outcome == OUTCOME_OPEN ? NAN : (double)outcome);
    winning_cells_write(&line, &json);
    json_close_object(&json);
    reply_json(exchange, &json);
}
