#include "analysis/drills.h"

#include "base/memory.h"

/* A rules file is a thousand times slower than a game in C. */
enum { MOST_PLAYOUTS = 4000, MOST_PLAYOUTS_OF_A_FILE = 8, DIGITS = 10 };

static bool is_first_turn(const History *history)
{
    return history_to_move(history) == 1;
}

static bool is_second_turn(const History *history)
{
    return history_to_move(history) == 2;
}

static bool is_mid_game(const History *history)
{
    return history->length == 5;
}

static bool can_win_at_once(History *history, int player)
{
    MoveList legal;
    history_legal(history, &legal);
    for (int i = 0; history_to_move(history) == player && i < legal.count; i++)
        if (history_outcome_after(history, legal.moves[i]) == player)
            return true;
    return false;
}

/* A search that starts from "no move yet" often keeps that when nothing beats losing. */
static bool is_lost_whatever_it_plays(const History *history)
{
    int opponent = other_player(history_to_move(history));
    History line = *history;
    MoveList legal;
    history_legal(history, &legal);
    for (int i = 0; i < legal.count; i++) {
        history_play(&line, legal.moves[i]);
        if (history_outcome(&line) != opponent && !can_win_at_once(&line, opponent))
            return false;
        history_undo(&line, &history->position);
    }
    return true;
}

static const Drill first_drills[] = {
    {"plays a game as player 1", is_first_turn, 0},
    {"plays a game as player 2", is_second_turn, 0},
    {"starts mid-game", is_mid_game, 3},
    {0},
};

static const Drill last_drills[] = {
    {"still moves when every move loses", is_lost_whatever_it_plays, 1},
    {0},
};

const Drill *drill_after(const Game *game, const Drill *drill)
{
    const Drill *const lists[] = {first_drills, game->drills, last_drills};
    bool is_next = drill == NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Drill *each = lists[i]; each && each->title; each++) {
            if (is_next)
                return each;
            is_next = each == drill;
        }
    }
    return NULL;
}

/* Plays `spared` only when nothing else keeps the game going. */
static Move quiet_move(const History *history, Move spared, Random *random)
{
    History line = *history;
    MoveList legal;
    history_legal(history, &legal);
    MoveList quiet = {0};
    for (int i = 0; i < legal.count; i++)
        if (legal.moves[i] != spared &&
            history_outcome_after(&line, legal.moves[i]) == OUTCOME_OPEN)
            quiet.moves[quiet.count++] = legal.moves[i];
    if (quiet.count == 0 && move_list_has(&legal, spared))
        return spared;
    const MoveList *choices = quiet.count > 0 ? &quiet : &legal;
    return choices->moves[random_below(random, choices->count)];
}

Move drill_opponent_move(const History *history, Random *random)
{
    return quiet_move(history, NOT_A_MOVE, random);
}

bool drill_find_start(const Drill *drill, const Game *game, const Options *options,
                      History *history)
{
    Random random = {1};
    int playouts = game->source ? MOST_PLAYOUTS_OF_A_FILE : MOST_PLAYOUTS;
    for (int playout = 0; playout < playouts; playout++) {
        /* Holding one move back leads to the lopsided positions that chance alone would not. */
        Move spared = playout % DIGITS;
        *history = history_start(game, options);
        while (!history_is_over(history)) {
            if (drill->fits(history))
                return true;
            history_play(history, quiet_move(history, spared, &random));
        }
    }
    return false;
}
