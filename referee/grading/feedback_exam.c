/* The exam on an entry's page: each level's score, and the shallowest positions that it missed. */
#include <stdlib.h>

#include "analysis/lesson.h"
#include "grading/feedback_sections.h"
#include "match/time_limits.h"
#include "store/stored_game.h"

enum { MOST_MISSES_SHOWN = 3 }; /* a student who hands in again meets the same exam */

static char *level_task(int level)
{
    if (level <= 2)
        return string_copy(level == 1 ? "win at once" : "avoid a loss in 2 plies");
    return string_format(level % 2 ? "force a win in %d plies" : "avoid a loss in %d plies", level);
}

static void add_levels(const Part *part, const Grade *grade, Page *page)
{
    static const char *const headings[] = {"Level", "The task", "Right", "Points"};
    Strings cells = {0};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        strings_add(&cells, headings[i]);
    for (int level = 1; level <= part->plies; level++) {
        LevelScore score = grade->levels[level];
        if (score.asked == 0)
            continue;
        double out_of = level_out_of(part, grade);
        Text right = {0};
        text_format(&right, "%d of %d", score.right, score.asked);
        if (score.faults > 0)
            text_format(&right, ", with %d fault%s", score.faults, plural(score.faults));
        strings_add_owned(&cells, string_format("%d", level));
        strings_add_owned(&cells, level_task(level));
        strings_add_owned(&cells, text_take(&right));
        strings_add_owned(&cells,
                          string_format("%s of %s", grade_label(out_of * level_share(score)).text,
                                        grade_label(out_of).text));
    }
    page_add_table(page, &cells, COUNT_OF(headings));
}

static void add_advice(const Grade *grade, Page *page)
{
    int level = grade_first_wrong_level(grade);
    if (grade_suggests_a_bug(grade))
        page_add(
            page, BLOCK_PARAGRAPH,
            "Your program often sees as far as level %d, so its misses there look like a bug. "
            "Check that it knows every rule and every way of winning, and that a finished game "
            "outweighs any evaluation. If it prunes, compare its moves with the pruning off.",
            level);
    else if (level == 1)
        page_add(page, BLOCK_PARAGRAPH,
                 "Start here: try each legal move, and if one wins the game, play it.");
    else
        page_add(
            page, BLOCK_PARAGRAPH,
            "Your program does not see what happens at ply %d. Search at least that deep, counting "
            "both players' moves, and test for a finished game at the last ply too. If it "
            "stops for the clock, make it faster with alpha-beta pruning.",
            level);
}

/* The proof of a win is the best move's, and that of a loss is the played move's. */
static bool find_proof(const Question *question, const History *position, Move played,
                       History *proof)
{
    for (size_t i = 0; i < question->proofs.count; i++) {
        Error ignored;
        *proof = *position;
        if (history_parse(proof, question->proofs.items[i], &ignored) &&
            proof->length > position->length &&
            (question->level % 2 || proof->moves[position->length] == played))
            return true;
    }
    return false;
}

static void explain_miss(const Question *question, const History *position, Move played, Page *page)
{
    const Game *game = position->game;
    MoveList legal;
    history_legal(position, &legal);
    Text words = {0};
    text_format(&words, "Your program played %s. The right move is",
                move_phrase(game, played).text);
    /* Any other that counts at an odd level wins too, but maybe too late for anyone to see. */
    for (size_t i = 0; i < (question->level % 2 ? 1 : question->right.count); i++)
        text_format(&words, "%s %s", i ? " or" : "",
                    move_phrase(game, move_list_find(&legal, question->right.items[i])).text);
    text_add_char(&words, '.');

    History proof;
    bool has_proof = find_proof(question, position, played, &proof);
    char *moves = moves_from(&proof, position->length);
    if (has_proof && question->level == 1)
        text_add(&words, " It wins at once.");
    else if (has_proof && question->level % 2)
        text_format(&words, " It wins whatever the opponent does, as in the line %s.", moves);
    else if (has_proof)
        text_format(&words, " Your move loses whatever you do next, as in the line %s.", moves);
    page_add(page, BLOCK_PARAGRAPH, "%s", words.data);

    char *before = string_format("You are %c, and to move", player_mark(question->seat));
    char *after = string_format("After %s", moves);
    page_add_board(page, before, position);
    if (has_proof)
        page_add_board(page, after, &proof);
    free(after);
    free(before);
    free(moves);
    text_free(&words);
}

static bool add_miss(const Feedback *feedback, PlayedGame answer, Page *page, Error *error)
{
    const Question *question = pairing_question(feedback->grades->tournament, answer.pairing);
    ReplayedGame replay;
    bool is_read = stored_game_play(feedback->folder, answer.result, &replay, error);
    if (is_read && replay.plies > replay.opening) {
        History position = replay.history;
        history_rewind(&position, replay.opening);
        char *task = level_task(question->level);
        page_add(page, BLOCK_SUBHEADING, "Missed at level %d: %s", question->level, task);
        free(task);
        explain_miss(question, &position, replay.history.moves[replay.opening], page);
        feedback_add_messages(feedback, &position, &replay, page);
    }
    replayed_game_free(&replay);
    return is_read;
}

bool feedback_add_exam(const Feedback *feedback, Page *page, Error *error)
{
    const Grade *grade = feedback->grade;
    if (grade->answers.count == (size_t)grade->exam_faults)
        return true;
    page_add(page, BLOCK_HEADING, "The exam");
    page_add(page, BLOCK_PARAGRAPH,
             "Your program was asked for one move in each of %zu positions. At level N, the right "
             "move takes N plies to see, and a ply is one player's move. A correct search of that "
             "depth gets every one, whatever its evaluation. So a level pays in full only with no "
             "miss; otherwise each right answer pays half.",
             grade->answers.count);
    const Settings *settings = &feedback->folder->tournament.settings;
    if (settings->bank)
        page_add(page, BLOCK_PARAGRAPH,
                 "Each position began with a full bank, and allowed %s for the move.",
                 duration_label(settings_for_lone_move(settings).time).text);
    add_levels(rubric_find(feedback->grades->rubric, PART_LOOKAHEAD), grade, page);
    if (grade_first_wrong_level(grade) > 0)
        add_advice(grade, page);

    int shown = 0;
    for (size_t i = 0; i < grade->answers.count && shown < MOST_MISSES_SHOWN; i++) {
        PlayedGame answer = grade->answers.items[i];
        if (answer.result->reason != REASON_RULES ||
            result_answers(answer.result,
                           pairing_question(feedback->grades->tournament, answer.pairing)))
            continue;
        if (!add_miss(feedback, answer, page, error))
            return false;
        shown++;
    }
    return true;
}
