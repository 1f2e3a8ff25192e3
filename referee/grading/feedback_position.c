/* What the sections of a page say of a position. */
#include "analysis/replayed_bank.h"
#include "grading/feedback_sections.h"
#include "match/time_limits.h"

void feedback_add_messages(const Feedback *feedback, const History *position,
                           const ReplayedGame *replay, Page *page)
{
    const Settings *stored = &feedback->folder->tournament.settings;
    Settings settings = replayed_game_is_exam(replay) ? settings_for_lone_move(stored) : *stored;
    int seat = history_to_move(position);
    int64_t seed = 0;
    json_as_int(cJSON_GetArrayItem(json_get(replay->record, "seeds"), seat - 1), 0, INT32_MAX,
                &seed);
    MoveList legal;
    history_legal(position, &legal);
    if (legal.count == 0)
        return;
    Text lines = {0};
    StartMessage start = start_message_for(&settings, seat, (int32_t)seed);
    Bank bank = replayed_bank(replay, &settings, seat, position->length);
    message_start(&lines, &start);
    message_turn(&lines, position, &legal, bank_turn_time(&bank));
    bank_free(&bank);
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
