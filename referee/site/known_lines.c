#include "site/known_lines.h"

#include "protocol/game_json.h"

unsigned known_lines_wants(PictureUse pictures)
{
    return WANT_LEGAL | WANT_STATE | (pictures == WITH_PICTURES ? WANT_PICTURE : 0);
}

/* Unlike history_try, it never asks why a move is illegal. */
static bool play_if_legal(History *line, const cJSON *item)
{
    Label word;
    if (!game_json_read_move(item, line->game, &word))
        return false;
    MoveList legal;
    history_legal(line, &legal);
    Move move = move_list_find(&legal, word.text);
    if (move != NOT_A_MOVE)
        history_play(line, move);
    return move != NOT_A_MOVE;
}

LineProgress known_lines_follow(History *line, const cJSON *moves, HeldFacts *held)
{
    history_rewind(line, 0);
    for (const cJSON *item = cJSON_GetArrayItem(moves, 0);; item = item->next) {
        Facts *facts = answers_find(line, known_lines_wants(WITH_PICTURES));
        if (!facts)
            return LINE_UNKNOWN;
        held_facts_add(held, facts);
        if (!item)
            return LINE_KNOWN;
        if (!play_if_legal(line, item))
            return LINE_ILLEGAL;
    }
}

Query known_lines_query(const History *line, const cJSON *moves, PictureUse pictures, Text *more)
{
    const cJSON *item = cJSON_GetArrayItem(moves, line->length);
    Label word;
    for (int ply = line->length;
         ply < MAX_PLIES && item && game_json_read_move(item, line->game, &word);
         ply++, item = item->next)
        text_format(more, " %s", word.text);
    return (Query){line, text_string(more), line->length, known_lines_wants(pictures)};
}

bool known_lines_learn(const Settings *settings, const cJSON *moves, PictureUse pictures,
                       Error *error)
{
    History start = history_start(settings->game, &settings->options);
    Text more = {0};
    Query query = known_lines_query(&start, moves, pictures, &more);
    bool is_learned = answers_ask(&query, error);
    text_free(&more);
    return is_learned;
}
