#include "analysis/lesson.h"

#include <ctype.h>
#include <stdio.h>

Label move_phrase(const Game *game, Move move)
{
    Label phrase = move_label(move);
    if (!string_equal(game->move_noun, "move"))
        snprintf(phrase.text, sizeof phrase.text, "%.12s %.16s", game->move_noun,
                 move_label(move).text);
    return phrase;
}

const char *blunder_phrase(const MoveValue *move)
{
    static const char *const phrases[PLAIN_BLUNDER_PLIES + 1] = {
        [1] = "lost at once",
        [2] = "let the opponent win at once",
        [3] = "let the opponent force a win within 3 plies",
        [4] = "let the opponent force a win within 4 plies",
    };
    return phrases[move->played.plies];
}

/* To begin a sentence: "Column 4", "Move d3". */
static void add_move(const Game *game, Move move, Text *out)
{
    text_format(out, "%c%.11s %s", toupper((unsigned char)game->move_noun[0]), game->move_noun + 1,
                move_label(move).text);
}

static void add_better_move(const Game *game, const MoveValue *move, Text *out)
{
    add_move(game, move->best_move, out);
    if (move->best.kind == VALUE_UNKNOWN)
        text_add(out, " would have prevented that.");
    else if (move->best.kind == VALUE_LOSS)
        text_format(out, " would have held out for %d plies, even against perfect play.",
                    move->best.plies);
    else if (move->best.kind == VALUE_DRAW)
        text_add(out, " would have kept the draw.");
    else if (move->best.plies == 1)
        text_add(out, " would have won at once.");
    else
        text_format(out, " would have forced a win in %d plies.", move->best.plies);
}

static void add_error(const Analysis *analysis, const Game *game, int ply, Text *out)
{
    const MoveValue *move = &analysis->moves[ply - 1];
    bool is_blunder = analysis_is_blunder(analysis, ply);
    add_move(game, move->move, out);
    text_format(out, " %s",
                is_blunder ? blunder_phrase(move)
                           : mistake_phrase(analysis_mistake(analysis, ply)));
    if (!is_blunder && move->played.kind == VALUE_LOSS)
        text_format(out, " in %d plies", move->played.plies);
    text_add(out, ". ");
    add_better_move(game, move, out);
}

static bool best_outlasts(const MoveValue *move, int plies)
{
    if (move->best.kind == VALUE_UNKNOWN)
        return move->safe_plies >= plies;
    return move->best.kind != VALUE_LOSS || move->best.plies > plies;
}

static int ply_to_blame(const Analysis *analysis, Decision decision, int opening, int winner,
                        int lookahead)
{
    int settled = decision.ply > opening ? decision.ply : opening;
    bool has_loser = winner > 0 && decision.kind != DECIDED_BY_FAULT;
    for (int ply = analysis->length; has_loser && ply > settled; ply--)
        if (analysis->moves[ply - 1].player != winner && analysis_is_blunder(analysis, ply) &&
            best_outlasts(&analysis->moves[ply - 1], lookahead))
            return ply;
    return decision.kind == DECIDED_BY_MOVE ? decision.ply : 0;
}

const char *decision_phrase(DecisionKind kind)
{
    static const char *const phrases[] = {
        [DECIDED_UNKNOWN] = "The deciding move is not among those that were solved.",
        [DECIDED_BY_OPENING] = "The given opening decided the game.",
        [DECIDED_FROM_START] = "No move decided the game: it ended as perfect play does.",
        [DECIDED_BY_FAULT] = "The fault decided the game, and no move did.",
    };
    return phrases[kind];
}

Lesson analysis_lesson(const Analysis *analysis, const Game *game, int opening, int winner,
                       int lookahead)
{
    Decision decision = analysis_decision(analysis, opening, winner);
    Lesson lesson = {ply_to_blame(analysis, decision, opening, winner, lookahead), NOT_A_MOVE, ""};
    Text sentence = {0};
    if (lesson.ply) {
        lesson.better = analysis->moves[lesson.ply - 1].best_move;
        add_error(analysis, game, lesson.ply, &sentence);
    } else {
        text_add(&sentence, decision_phrase(decision.kind));
    }
    snprintf(lesson.sentence, sizeof lesson.sentence, "%s", sentence.data);
    text_free(&sentence);
    return lesson;
}
