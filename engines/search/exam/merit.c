#include "search/exam/merit.h"

#include "search/minimax.h"

/* Each of the first three outweighs all that follow it. */
enum {
    FULLY_PROVEN = 4000,
    WANTED_SEAT = 2000,
    SURE_TRAP = 1000,
    LIKELY_TRAP = 200,
    FEW_RIGHT_MOVES = 300,
    FOOLS_SHALLOW_SEARCH = 100,
    FOOLS_GUESSES = 150,
    ALL_TRAPS = SURE_TRAP + LIKELY_TRAP + FOOLS_SHALLOW_SEARCH,
    FULL_MERIT = FULLY_PROVEN + WANTED_SEAT + FEW_RIGHT_MOVES + FOOLS_GUESSES + ALL_TRAPS,
    PARDONABLE = 100,
};

enum { SURE = 100 };      /* percent */
enum { USUAL_DEPTH = 4 }; /* of a student's search */
enum { POSITIONS_FOR_TRAPS = 200 * 1000, SLOW_POSITIONS_FOR_TRAPS = 500 };

/* A guess is a move that is always played, or one of these places in the list of moves. */
enum { FIRST_MOVE = -1, MIDDLE_MOVE = -2, LAST_MOVE = -3, MOST_GUESSES = MAX_MOVES + 3 };

static int list_lucky_guesses(const Puzzle *puzzle, int guesses[MOST_GUESSES])
{
    int count = 0;
    for (int i = 0; i < puzzle->move_count; i++) {
        if (!puzzle->moves[i].is_right)
            continue;
        guesses[count++] = puzzle->moves[i].move;
        if (i == 0)
            guesses[count++] = FIRST_MOVE;
        if (i == puzzle->move_count / 2)
            guesses[count++] = MIDDLE_MOVE;
        if (i == puzzle->move_count - 1)
            guesses[count++] = LAST_MOVE;
    }
    return count;
}

void coverage_add(Coverage *coverage, const Puzzle *puzzle)
{
    coverage->count++;
    coverage->of_seat[history_to_move(&puzzle->history) - 1]++;
    int guesses[MOST_GUESSES];
    for (int i = list_lucky_guesses(puzzle, guesses) - 1; i >= 0; i--)
        index_add_to_count(&coverage->lucky_guesses, (uint64_t)guesses[i], 1);
}

void coverage_free(Coverage *coverage)
{
    index_free(&coverage->lucky_guesses);
}

/* Less for a puzzle that rewards a guess which has done well already. */
static int guess_merit(const Puzzle *puzzle, const Coverage *coverage)
{
    int guesses[MOST_GUESSES];
    int most = 0;
    for (int i = list_lucky_guesses(puzzle, guesses) - 1; i >= 0; i--) {
        int hits = (int)index_count_of(&coverage->lucky_guesses, (uint64_t)guesses[i]);
        most = hits > most ? hits : most;
    }
    return FOOLS_GUESSES - FOOLS_GUESSES * most / (coverage->count + 1);
}

/* By the chance that a search one ply too shallow, with no evaluation, goes wrong. */
static int choice_merit(const Puzzle *puzzle)
{
    int wrong = 0;
    int right = 0;
    for (int i = 0; i < puzzle->move_count; i++) {
        right += puzzle->moves[i].is_right;
        wrong += !puzzle->moves[i].is_right && puzzle_looks_safe(puzzle, &puzzle->moves[i]);
    }
    return wrong > 0 ? FEW_RIGHT_MOVES * wrong / (wrong + right) : 0;
}

bool fools_shallow_search(const Puzzle *puzzle, Prover *prover)
{
    if (puzzle->level == 1)
        return true;
    Search search = {
        .engine = prover->engine,
        .depth = puzzle->level - 1,
        .deadline = NO_DEADLINE,
        .node_limit = prover->engine->is_slow ? SLOW_POSITIONS_FOR_TRAPS : POSITIONS_FOR_TRAPS,
    };
    SearchResult result = minimax(&search, &puzzle->history);
    prover->budget.spent += (int64_t)search.nodes;
    return !search.stopped && !puzzle_is_right(puzzle, result.line.moves[0]);
}

/* The percentage of wrong moves among those that a search by the prover's rules likes best. */
static int chance_of_mistake(Puzzle *puzzle, Prover *prover, int depth)
{
    int mover = history_to_move(&puzzle->history);
    bool sees_win = wins_within(prover, &puzzle->history, mover, depth);
    int liked = 0;
    int wrong = 0;
    for (int i = 0; i < puzzle->move_count; i++) {
        Move move = puzzle->moves[i].move;
        if (sees_win ? wins_after(prover, &puzzle->history, move, mover, depth)
                     : !wins_after(prover, &puzzle->history, move, other_player(mover), depth)) {
            liked++;
            wrong += !puzzle->moves[i].is_right;
        }
    }
    return liked > 0 ? SURE * wrong / liked : SURE / 2;
}

static int merit_of_chance(int chance)
{
    return LIKELY_TRAP * chance / SURE + (chance == SURE ? SURE_TRAP : 0);
}

/* By the least chance of a mistake at any usual depth, for as long as that beats `to_beat`. */
static int trap_merit(Puzzle *puzzle, Prover *prover, const Coverage *coverage, int to_beat)
{
    const ExamGuide *guide = prover->engine->exam;
    if (!guide)
        return merit_of_chance(SURE);
    prover_allow(prover, POSITIONS_FOR_TRAPS);
    prover->misreading = coverage->count % guide->misreading_count;
    int least = chance_of_mistake(puzzle, prover, puzzle->level);
    /* One ply is too few to be lured by a threat, so there a mistake need only be possible. */
    if (puzzle->level == 1 && least > 0)
        least = SURE;
    for (int depth = puzzle->level + 1;
         depth <= USUAL_DEPTH && least > 0 && merit_of_chance(least) > to_beat; depth++) {
        int chance = chance_of_mistake(puzzle, prover, depth);
        least = chance < least ? chance : least;
    }
    prover->misreading = TRUE_RULES;
    return budget_is_spent(&prover->budget) ? 0 : merit_of_chance(least);
}

/* The level decides who goes first, so that each trap is set for both seats. */
static int seat_merit(const Coverage *coverage, int level, int player)
{
    int lead = coverage->of_seat[player - 1] - coverage->of_seat[2 - player];
    return lead < 0 || (lead == 0 && player == 1 + level / 2 % 2) ? WANTED_SEAT : 0;
}

int merit_ceiling(const Coverage *coverage, int level, int player)
{
    return FULL_MERIT - WANTED_SEAT + seat_merit(coverage, level, player);
}

int merit_of(Puzzle *puzzle, Prover *prover, const Coverage *coverage, int to_beat)
{
    int merit = (puzzle->proven_to ? 0 : FULLY_PROVEN) +
                seat_merit(coverage, puzzle->level, history_to_move(&puzzle->history)) +
                choice_merit(puzzle) + guess_merit(puzzle, coverage);
    if (merit + ALL_TRAPS <= to_beat)
        return to_beat;
    merit += trap_merit(puzzle, prover, coverage, to_beat - merit - FOOLS_SHALLOW_SEARCH);
    if (merit + FOOLS_SHALLOW_SEARCH <= to_beat)
        return to_beat;
    return merit + (fools_shallow_search(puzzle, prover) ? FOOLS_SHALLOW_SEARCH : 0);
}

Lack merit_lack(int merit, const Engine *engine, const Coverage *coverage, int level)
{
    bool must_be_sure = level == 1 && engine->exam && coverage->count < engine->exam->sure_traps;
    if (merit == 0 || (must_be_sure && merit < FULLY_PROVEN + WANTED_SEAT + SURE_TRAP))
        return LACKS_ESSENTIAL;
    if (merit < FULLY_PROVEN + WANTED_SEAT)
        return LACKS_PROOF_OR_SEAT;
    return merit > FULL_MERIT - PARDONABLE ? LACKS_NOTHING : LACKS_POLISH;
}
