/* What the sections of a page say of a position. */
#include "grading/feedback_sections.h"
#include "protocol/messages.h"

void feedback_add_messages(const Feedback *feedback, const History *position, const cJSON *record,
                           Page *page)
{
    const Settings *settings = &feedback->folder->tournament.settings;
    int seat = history_to_move(position);
    int64_t seed = 0;
    json_as_int(cJSON_GetArrayItem(json_get(record, "seeds"), seat - 1), 0, INT32_MAX, &seed);
    MoveList legal;
    history_legal(position, &legal);
    if (legal.count == 0)
        return;
    Text lines = {0};
    message_start(&lines, &(StartMessage){settings->game, settings->options, seat, (int32_t)seed,
                                          settings->time, settings->startup, settings->memory});
    message_turn(&lines, position, &legal, settings->time);
    page_open_fold(page, "To try this position, start your program and paste these two lines.");
    page_add_quote(page, lines.data);
    page_close_fold(page);
    text_free(&lines);
}

char *moves_from(const History *history, int first)
{
    Text moves = {0};
    for (int i = first; i < history->length; i++)
        text_format(&moves, "%s%s", i > first ? " " : "", move_label(history->moves[i]).text);
    return text_take(&moves);
}
