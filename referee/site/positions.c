#include "site/positions.h"

#include "base/json_write.h"
#include "rules/coordinates.h"
#include "rules/rule_text.h"
#include "site/known_lines.h"

/* They seldom change in a game, so they are left out when they are the same as `last`. */
static void write_labels(const History *line, Text *last, Text *out)
{
    Text labels = {0};
    coordinates_write_labels(&labels, NULL, line);
    if (!string_equal(text_string(&labels), text_string(last))) {
        json_key(out, "labels");
        text_add(out, text_string(&labels));
    }
    text_free(last);
    *last = labels;
}

static void write_pictured(const History *line, PictureUse pictures, Text *last_labels, Text *out)
{
    Text picture = {0};
    if (pictures == WITH_PICTURES)
        line->game->write_picture(line, &picture);
    json_open_object(out, NULL);
    json_int(out, "to_move", history_to_move(line));
    if (picture.length == 0 || string_equal(picture.data, "null")) {
        json_key(out, "members");
        line->game->write_state(line, out);
    } else {
        json_key(out, "picture");
        text_add(out, text_string(&picture));
        write_labels(line, last_labels, out);
    }
    json_close_object(out);
    text_free(&picture);
}

void positions_write(const History *history, int first, PictureUse pictures, Text *out)
{
    History line = *history;
    history_rewind(&line, first);
    const Game *game = line.game;
    Text last_labels = {0};
    json_open_array(out, "states");
    for (;; history_play(&line, history->moves[line.length])) {
        if (game->write_picture) {
            write_pictured(&line, pictures, &last_labels, out);
        } else {
            json_key(out, NULL);
            (game->write_board_state ? game->write_board_state : game->write_state)(&line, out);
        }
        if (line.length == history->length)
            break;
    }
    json_close_array(out);
    text_free(&last_labels);
}

static void write_rule(const Rule *rule, const Settings *settings, Text *out)
{
    Text text = {0};
    rule_write(rule, settings->game, &settings->options, &text);
    json_open_object(out, NULL);
    json_string(out, "heading", rule->heading);
    json_string(out, "text", text_string(&text));
    History example;
    if (rule_example(rule, settings->game, &settings->options, &example)) {
        json_open_object(out, "example");
        json_string(out, "caption", rule->caption);
        positions_write(&example, 0, WITH_PICTURES, out);
        winning_cells_write(&example, out);
        json_close_object(out);
    }
    json_close_object(out);
    text_free(&text);
}

bool positions_write_start(const Settings *settings, PictureUse pictures, Text *out, Error *error)
{
    const Game *game = settings->game;
    History start = history_start(game, &settings->options);
    if (game->source) {
        /* Coordinates are otherwise found at the first picture, and the start may have none. */
        if (pictures == WITH_PICTURES)
            coordinates_find(&start);
        if (!game_check(game, error) || !known_lines_learn(settings, NULL, pictures, error))
            return false;
        json_string(out, "about", game->about);
        positions_write(&start, 0, pictures, out);
    } else {
        json_open_array(out, "rules");
        for (const Rule *rule = game->rules; rule->heading; rule++)
            write_rule(rule, settings, out);
        json_close_array(out);
    }
    json_bool(out, "zero_is_pass", game_is_pass(game, 0));
    return true;
}

void winning_cells_write(const History *history, Text *out)
{
    json_open_array(out, "winning_cells");
    if (history->game->write_winning_cells)
        history->game->write_winning_cells(history, out);
    json_close_array(out);
}
