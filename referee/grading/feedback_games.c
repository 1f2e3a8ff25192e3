/* The lost games on an entry's page, each with the move to learn from. */
#include <stdlib.h>

#include "analysis/lesson.h"
#include "grading/feedback_sections.h"
#include "grading/lost_games.h"
#include "store/stored_game.h"

/* A plain blunder teaches the most, but the game may have been lost before it. */
static void add_earlier_decision(const Analysis *analysis, const ReplayedGame *replay, int blunder,
                                 Page *page)
{
    Decision decision = analysis_decision(analysis, replay->opening, replay->winner);
    if (decision.kind != DECIDED_BY_MOVE || decision.ply == blunder)
        return;
    const Game *game = replay->history.game;
    const MoveValue *move = &analysis->moves[decision.ply - 1];
    page_add(
        page, BLOCK_PARAGRAPH,
        "Against perfect play, the deciding move came earlier: at ply %d, %s %s. The best was %s.",
        decision.ply, move_phrase(game, move->move).text,
        mistake_phrase(analysis_mistake(analysis, decision.ply)),
        move_phrase(game, move->best_move).text);
}

static void add_game(const Feedback *feedback, const ReplayedGame *replay, Page *page)
{
    Analysis analysis = analysis_make(&replay->history, feedback->solutions);
    Lesson lesson = analysis_lesson(&analysis, replay->history.game, replay->opening,
                                    replay->winner, feedback->grade->lookahead);

    Text summary = {0};
    text_format(&summary, "Game %.8s, as %c", game_id_label(replay->id).text,
                player_mark(other_player(replay->winner)));
    if (lesson.ply > 0)
        text_format(&summary, ", at ply %d", lesson.ply);
    text_format(&summary, ". %s", lesson.sentence);
    page_open_fold(page, summary.data);
    text_free(&summary);

    add_earlier_decision(&analysis, replay, lesson.ply, page);
    analysis_free(&analysis);
    if (lesson.ply > 0) {
        History before = replay->history;
        history_rewind(&before, lesson.ply - 1);
        page_add_board(page, "Before that move", &before);
    }
    page_add_board(page, "The end", &replay->history);
    char *moves = moves_from(&replay->history, 0);
    page_add(page, BLOCK_REMARK, "The moves, of which the first %d were given: %s", replay->opening,
             moves);
    free(moves);
    page_close_fold(page);
}

static bool add_games_against(const Feedback *feedback, size_t opponent, bool *has_heading,
                              Page *page, Error *error)
{
    const Grade *grade = feedback->grade;
    bool is_fine = true;
    bool is_first = true;
    for (size_t i = 0; is_fine && i < grade->games.count; i++) {
        PlayedGame game = grade->games.items[i];
        if (!pairing_seat(game.pairing, opponent) || !is_lost_by_rules(grade, game))
            continue;
        if (!*has_heading) {
            page_add(page, BLOCK_HEADING, "Lost games");
            page_add(
                page, BLOCK_PARAGRAPH,
                "Each game began from a random opening, which you played from both sides. "
                "Even a correct search loses some. A loss that was many plies away is a matter "
                "for the evaluation; one that was only a few away is the search's.");
        }
        if (is_first) {
            char *title = opponent_title(&feedback->grades->tournament->entries.items[opponent]);
            page_add(page, BLOCK_SUBHEADING, "Against %s", title);
            free(title);
        }
        *has_heading = true;
        is_first = false;
        ReplayedGame replay;
        is_fine = stored_game_play(feedback->folder, game.result, &replay, error);
        if (is_fine)
            add_game(feedback, &replay, page);
        replayed_game_free(&replay);
    }
    return is_fine;
}

bool feedback_add_lost_games(const Feedback *feedback, Page *page, Error *error)
{
    const Entries *entries = &feedback->grades->tournament->entries;
    bool has_heading = false;
    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i].is_opponent &&
            !add_games_against(feedback, i, &has_heading, page, error))
            return false;
    return true;
}
