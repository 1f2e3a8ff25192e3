#include "analysis/drills.h"

#include "base/memory.h"
#include "rules/croquet.h"
#include "rules/link4.h"

enum { MOST_PLAYOUTS = 4000, NO_MOVE = -1 };

static MoveList legal_moves(const History *history)
{
    return history->game->legal_moves(&history->position);
}

static Position after(const Game *game, Position position, Move move)
{
    game->play(&position, move);
    return position;
}

static bool is_first_turn(const History *history)
{
    return history->length == 0;
}

static bool is_second_turn(const History *history)
{
    return history->length == 1;
}

static bool is_mid_game(const History *history)
{
    return history->length == 5;
}

static bool can_win_at_once(const Game *game, const Position *position)
{
    MoveList legal = game->legal_moves(position);
    for (int i = 0; i < legal.count; i++) {
        Position next = after(game, *position, legal.moves[i]);
        if (game->outcome(&next) == game->to_move(position))
            return true;
    }
    return false;
}

/* A search that starts from "no move yet" often keeps that when nothing beats losing. */
static bool is_lost_whatever_it_plays(const History *history)
{
    MoveList legal = legal_moves(history);
    for (int i = 0; i < legal.count; i++) {
        Position next = after(history->game, history->position, legal.moves[i]);
        if (!can_win_at_once(history->game, &next))
            return false;
    }
    return true;
}

static bool has_full_middle_column(const History *history)
{
    MoveList legal = legal_moves(history);
    int width = history->options.values[LINK4_WIDTH];
    return !move_list_has(&legal, (width + 1) / 2) && !move_list_has(&legal, width / 2 + 1);
}

static bool has_only(const History *history, Move move)
{
    MoveList legal = legal_moves(history);
    return legal.count == 1 && legal.moves[0] == move;
}

static bool has_only_first_column(const History *history)
{
    return has_only(history, 1);
}

static bool has_only_last_column(const History *history)
{
    return has_only(history, history->options.values[LINK4_WIDTH]);
}

static bool is_in_hoop(const History *history)
{
    Croquet lawn = croquet_of(&history->position);
    return lawn.exit[lawn.mover] != 0;
}

static bool can_leave_hoop(const History *history)
{
    return is_in_hoop(history) && !has_only(history, CROQUET_PASS);
}

static bool has_barred_exit(const History *history)
{
    return is_in_hoop(history) && has_only(history, CROQUET_PASS);
}

static bool must_pass_outside_hoop(const History *history)
{
    return !is_in_hoop(history) && has_only(history, CROQUET_PASS);
}

static bool follows_a_pass(const History *history)
{
    return history->length > 0 && history->moves[history->length - 1] == CROQUET_PASS;
}

const Drill all_drills[] = {
    {"plays a game as player 1", NULL, is_first_turn, 0},
    {"plays a game as player 2", NULL, is_second_turn, 0},
    {"starts mid-game", NULL, is_mid_game, 3},
    {"avoids a full column", "link4", has_full_middle_column, 2},
    {"finds the first column, when the rest are full", "link4", has_only_first_column, 1},
    {"finds the last column, when the rest are full", "link4", has_only_last_column, 1},
    {"leaves a hoop", "croquet", can_leave_hoop, 1},
    {"passes on a barred hoop exit", "croquet", has_barred_exit, 2},
    {"makes a forced pass near the goal", "croquet", must_pass_outside_hoop, 1},
    {"moves after its opponent's pass", "croquet", follows_a_pass, 1},
    {"still moves when every move loses", NULL, is_lost_whatever_it_plays, 1},
    {0},
};

/* Plays `spared` only when nothing else keeps the game going. */
static Move quiet_move(const History *history, Move spared, Random *random)
{
    MoveList legal = legal_moves(history);
    MoveList quiet = {0};
    for (int i = 0; i < legal.count; i++) {
        Position next = after(history->game, history->position, legal.moves[i]);
        if (legal.moves[i] != spared && history->game->outcome(&next) == OUTCOME_OPEN)
            quiet.moves[quiet.count++] = legal.moves[i];
    }
    if (quiet.count == 0 && move_list_has(&legal, spared))
        return spared;
    const MoveList *choices = quiet.count > 0 ? &quiet : &legal;
    return choices->moves[random_below(random, choices->count)];
}

Move drill_opponent_move(const History *history, Random *random)
{
    return quiet_move(history, NO_MOVE, random);
}

bool drill_find_start(const Drill *drill, const Game *game, const Options *options,
                      History *history)
{
    if (drill->game && !string_equal(drill->game, game->name))
        return false;
    Random random = {1};
    for (int playout = 0; playout < MOST_PLAYOUTS; playout++) {
        /* Holding one move back leads to the lopsided positions that chance alone would not. */
        Move spared = playout % MAX_MOVES;
        *history = history_start(game, options);
        while (!history_is_over(history)) {
            if (drill->fits(history))
                return true;
            history_play(history, quiet_move(history, spared, &random));
        }
    }
    return false;
}
