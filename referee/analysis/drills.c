#include "analysis/drills.h"

#include "base/random.h"

enum { MOST_PLAYOUTS = 4000, DIGITS = 10 };

/* A rules file is a thousand times slower than a game in C. So it gets fewer playouts, and we try
 * every reply to every move only near the end of one, and only where the moves are few. */
enum { MOST_PLAYOUTS_OF_A_FILE = 12, MOST_PLIES_OF_A_FILE = 600, LAST_PLIES = 2 };
enum { MOST_MOVES_TO_REFUTE = 30 };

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
    if (legal.count > MOST_MOVES_TO_REFUTE)
        return false;
    for (int i = 0; i < legal.count; i++) {
        history_play(&line, legal.moves[i]);
        if (history_outcome(&line) != opponent && !can_win_at_once(&line, opponent))
            return false;
        history_undo(&line, &history->position);
    }
    return true;
}

static bool must_pass(const History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    return legal.count == 1 && game_is_pass(history->game, legal.moves[0]);
}

static bool has_no_choice(const History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    return legal.count == 1 && !must_pass(history);
}

static const Drill first_drills[] = {
    {"plays a game as player 1", is_first_turn, 0},
    {"plays a game as player 2", is_second_turn, 0},
    {"starts mid-game", is_mid_game, 3},
    {0},
};

/* For a game that lists no hard cases of its own. One that never comes up is left out. */
static const Drill usual_drills[] = {
    {"moves again, when the turn stays with it", history_moves_again, 2},
    {"finds its only legal move", has_no_choice, 1},
    {"passes when it must", must_pass, 2},
    {"moves after a pass", history_follows_a_pass, 1},
    {0},
};

static const Drill last_drills[] = {
    {"still moves when every move loses", is_lost_whatever_it_plays, 1},
    {0},
};

const Drill *drill_after(const Game *game, const Drill *drill)
{
    const Drill *const lists[] = {first_drills, game->drills ? game->drills : usual_drills,
                                  last_drills};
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
    if (legal.count == 0)
        return 0; /* the rules have just failed, and any move ends the game */
    MoveList quiet = {0};
    /* Of a rules file we ask only until we have one. */
    int wanted = history->game->source ? 1 : legal.count;
    int first = wanted < legal.count ? random_below(random, legal.count) : 0;
    for (int i = 0; i < legal.count && quiet.count < wanted; i++) {
        Move move = legal.moves[(first + i) % legal.count];
        if (move != spared && history_outcome_after(&line, move) == OUTCOME_OPEN)
            quiet.moves[quiet.count++] = move;
    }
    if (quiet.count == 0 && move_list_has(&legal, spared))
        return spared;
    const MoveList *choices = quiet.count > 0 ? &quiet : &legal;
    return choices->moves[random_below(random, choices->count)];
}

static bool fits_near_end(const Drill *drill, History *finished)
{
    for (int back = 0; back < LAST_PLIES && finished->length > 0; back++) {
        history_rewind(finished, finished->length - 1);
        if (drill->fits(finished))
            return true;
    }
    return false;
}

bool drill_find_start(const Drill *drill, const Game *game, const Options *options,
                      History *history)
{
    Random random = {1};
    int playouts = game->source ? MOST_PLAYOUTS_OF_A_FILE : MOST_PLAYOUTS;
    bool waits_for_end = game->source && drill->fits == is_lost_whatever_it_plays;
    int plies = 0;
    for (int playout = 0; playout < playouts; playout++) {
        /* Holding one move back leads to the lopsided positions that chance alone would not. */
        Move spared = playout % DIGITS;
        *history = history_start(game, options);
        while (!history_is_over(history)) {
            if (!waits_for_end && drill->fits(history))
                return true;
            if (game->source && ++plies > MOST_PLIES_OF_A_FILE)
                return false;
            history_play(history, quiet_move(history, spared, &random));
        }
        if (waits_for_end && fits_near_end(drill, history))
            return true;
    }
    return false;
}

DrillStarts drill_find_starts(const Game *game, const Options *options)
{
    DrillStarts starts = {0};
    for (DrillStart start = {0}; (start.drill = drill_after(game, start.drill));) {
        if (!drill_find_start(start.drill, game, options, &start.history))
            continue;
        start.seat = history_to_move(&start.history);
        LIST_ADD(&starts, start);
    }
    return starts;
}
