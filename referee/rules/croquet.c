#include "rules/croquet.h"

#include "base/json_write.h"
#include "rules/history.h"

typedef enum { ALLOWED, NOT_A_STEP, PAST_GOAL, WRONG_EXIT, MISSES_HOOP, BARRED } Ruling;

static Position position_of(const Croquet *lawn)
{
    Position position = {0};
    memcpy(&position, lawn, sizeof *lawn);
    return position;
}

static bool croquet_check_options(const Game *game, const Options *options, Error *error)
{
    (void)game;
    int goal = options->values[CROQUET_GOAL];
    if (goal % CROQUET_HOOP_SPACING != 0)
        return fail_usage(error, "goal must be a multiple of 10, not %d", goal);
    return true;
}

/* Each player takes at most `goal` steps, and the rest is room for passes. A test checks this
 * against the whole tree. */
static int croquet_longest_game(const Options *options)
{
    return 4 * options->values[CROQUET_GOAL];
}

static Position croquet_start(const Options *options)
{
    return position_of(&(Croquet){.goal = (uint8_t)options->values[CROQUET_GOAL]});
}

static int next_hoop(int place)
{
    return (place / CROQUET_HOOP_SPACING + 1) * CROQUET_HOOP_SPACING;
}

static bool is_barred(const Croquet *lawn, int step)
{
    return lawn->barred >> step & 1;
}

static Ruling rule_on(const Croquet *lawn, int step)
{
    int from = lawn->position[lawn->mover];
    int exit = lawn->exit[lawn->mover];
    int to_hoop = next_hoop(from) - from;
    if (step < 1 || step > CROQUET_LONGEST_STEP)
        return NOT_A_STEP;
    if (from + step > lawn->goal)
        return PAST_GOAL;
    if (exit && step != exit)
        return WRONG_EXIT;
    if (step > to_hoop && step != 2 * to_hoop)
        return MISSES_HOOP;
    return is_barred(lawn, step) ? BARRED : ALLOWED;
}

int croquet_winner(const Position *position)
{
    Croquet lawn = croquet_of(position);
    return lawn.position[0] == lawn.goal ? 1 : lawn.position[1] == lawn.goal ? 2 : OUTCOME_OPEN;
}

int croquet_list_steps(const Position *position, Move steps[CROQUET_LONGEST_STEP])
{
    Croquet lawn = croquet_of(position);
    int count = 0;
    for (int step = 1; step <= CROQUET_LONGEST_STEP; step++)
        if (rule_on(&lawn, step) == ALLOWED)
            steps[count++] = step;
    if (count == 0)
        steps[count++] = CROQUET_PASS;
    return count;
}

static void croquet_legal_moves(const History *history, MoveList *legal)
{
    bool is_open = croquet_winner(&history->position) == OUTCOME_OPEN;
    legal->count = is_open ? croquet_list_steps(&history->position, legal->moves) : 0;
}

static bool on_home_stretch(const Croquet *lawn, int player)
{
    return lawn->position[player] > lawn->goal - CROQUET_HOOP_SPACING;
}

/* What the mover's step forbids the opponent. */
static unsigned steps_barred_by(const Croquet *lawn, int step)
{
    int mover = lawn->mover;
    int opponent = 1 - mover;
    int to = lawn->position[mover] + step;
    if (step == CROQUET_PASS)
        return lawn->exit[mover] && lawn->last_step[opponent] ? 1U << lawn->last_step[opponent] : 0;
    if (to == lawn->goal || croquet_is_hoop(lawn, to))
        return 0;
    if (on_home_stretch(lawn, mover) && !on_home_stretch(lawn, opponent))
        return 0;
    return 1U << step | 1U << (9 - step);
}

static void croquet_play(Position *position, Move step)
{
    Croquet lawn = croquet_of(position);
    int mover = lawn.mover;
    lawn.barred = (uint16_t)steps_barred_by(&lawn, step);
    if (step != CROQUET_PASS) {
        lawn.position[mover] += step;
        lawn.exit[mover] = croquet_is_hoop(&lawn, lawn.position[mover]) ? step : 0;
    }
    lawn.last_step[mover] = step;
    lawn.mover = 1 - mover;
    *position = position_of(&lawn);
}

static int croquet_to_move(const History *history)
{
    return croquet_of(&history->position).mover + 1;
}

static int croquet_outcome(const History *history)
{
    return croquet_winner(&history->position);
}

/* Adds "2 and 9 - 2 = 7". */
static void add_steps_barred_by(int step, Text *out)
{
    text_format(out, "%d and 9 - %d = %d", step, step, 9 - step);
}

static void explain_bar(const Croquet *lawn, int step, Text *out)
{
    int cause = lawn->last_step[1 - lawn->mover];
    if (cause == CROQUET_PASS) {
        text_format(out, "%d is barred: you just played it, and your opponent passed in a hoop",
                    step);
    } else {
        text_format(out, "%d is barred: your opponent just played %d, which bars ", step, cause);
        add_steps_barred_by(cause, out);
    }
}

/* Adds a sentence on what the last move bars and why, or nothing if that needs no words. */
static void describe_bars(const Croquet *lawn, Text *out)
{
    int cause = lawn->last_step[1 - lawn->mover];
    if (cause == CROQUET_PASS && lawn->barred) {
        text_format(out, "A pass in a hoop bars the step before it, %d.",
                    lawn->last_step[lawn->mover]);
    } else if (lawn->barred) {
        text_format(out, "The last step, %d, bars ", cause);
        add_steps_barred_by(cause, out);
        text_add_char(out, '.');
    } else if (cause != CROQUET_PASS) {
        text_add(out, lawn->exit[1 - lawn->mover]
                          ? "A step into a hoop bars nothing."
                          : "A step on the home stretch bars nothing until both are on it.");
    }
}

static void croquet_explain_illegal(const History *history, const char *move, Text *out)
{
    Croquet lawn = croquet_of(&history->position);
    int step = digit_move(move);
    int from = lawn.position[lawn.mover];
    Ruling ruling = rule_on(&lawn, step);
    if (step == CROQUET_PASS)
        text_add(out, "0 is a pass: you may pass only when you have no legal step");
    else if (ruling == NOT_A_STEP)
        text_format(out, "there is no step %s: a step is 1 to %d", move, CROQUET_LONGEST_STEP);
    else if (is_barred(&lawn, step))
        explain_bar(&lawn, step, out);
    else if (ruling == PAST_GOAL)
        text_format(out, "%d goes past the goal: you are %d short of it", step, lawn.goal - from);
    else if (ruling == WRONG_EXIT)
        text_format(out, "%d does not leave the hoop: you came in by %d and must leave by it", step,
                    lawn.exit[lawn.mover]);
    else
        text_format(out,
                    "%d misses the hoop at %d: stop short of it, land in it, or land as far "
                    "past it as you are before it",
                    step, next_hoop(from));
}

static void add_barred(const Croquet *lawn, const char *separator, Text *out)
{
    const char *before = "";
    for (int step = 1; step <= CROQUET_LONGEST_STEP; step++) {
        if (is_barred(lawn, step)) {
            text_add(out, before);
            text_add_int(out, step);
            before = separator;
        }
    }
}

static void add_pair(const char *before, const uint8_t pair[2], Text *out)
{
    text_add(out, before);
    text_add_int(out, pair[0]);
    text_add_char(out, ',');
    text_add_int(out, pair[1]);
}

/* Leaves the object open. */
static void open_state(const Croquet *lawn, Text *out)
{
    add_pair("{\"position\":[", lawn->position, out);
    add_pair("],\"exit\":[", lawn->exit, out);
    add_pair("],\"last_step\":[", lawn->last_step, out);
    text_add(out, "],\"barred\":[");
    add_barred(lawn, ",", out);
    text_add(out, "],\"to_move\":");
    text_add_int(out, lawn->mover + 1);
}

static void croquet_write_state(const History *history, Text *out)
{
    Croquet lawn = croquet_of(&history->position);
    open_state(&lawn, out);
    json_close_object(out);
}

static void croquet_write_board_state(const History *history, Text *out)
{
    Croquet lawn = croquet_of(&history->position);
    MoveList legal;
    croquet_legal_moves(history, &legal);
    Text bars = {0};
    if (legal.count > 0)
        describe_bars(&lawn, &bars);
    open_state(&lawn, out);
    json_moves(out, "legal", legal.moves, legal.count);
    json_string(out, "bars", text_string(&bars));
    json_close_object(out);
    text_free(&bars);
}

enum { PLACES_IN_A_ROW = 50 };

static char place_symbol(const Croquet *lawn, int player, int place)
{
    if (lawn->position[player] == place)
        return player_mark(player + 1);
    if (place == lawn->goal)
        return '#';
    return croquet_is_hoop(lawn, place) ? 'n' : '.';
}

static void draw_stretch(const Croquet *lawn, int first, int last, Text *out)
{
    text_add(out, "  ");
    for (int place = first; place <= last; place += CROQUET_HOOP_SPACING)
        text_format(out, place + CROQUET_HOOP_SPACING <= last ? "%-10d" : "%d\n", place);
    for (int player = 0; player < 2; player++) {
        text_add(out, "  ");
        for (int place = first; place <= last; place++)
            text_add_char(out, place_symbol(lawn, player, place));
        text_add_char(out, '\n');
    }
}

static void croquet_draw(const History *history, Text *out)
{
    Croquet lawn = croquet_of(&history->position);
    for (int first = 0; first < lawn.goal; first += PLACES_IN_A_ROW) {
        bool is_last = first + PLACES_IN_A_ROW >= lawn.goal;
        draw_stretch(&lawn, first, is_last ? lawn.goal : first + PLACES_IN_A_ROW - 1, out);
    }
    for (int player = 0; player < 2; player++) {
        text_format(out, "  %c is at %d", player_mark(player + 1), lawn.position[player]);
        if (lawn.exit[player])
            text_format(out, ", in the hoop (leaves by %d)", lawn.exit[player]);
        if (player == lawn.mover && lawn.barred) {
            text_add(out, "; barred: ");
            add_barred(&lawn, " and ", out);
        }
        text_add_char(out, '\n');
    }
}

static bool croquet_is_pass(Move step)
{
    return step == CROQUET_PASS;
}

static bool is_in_hoop(const History *history)
{
    Croquet lawn = croquet_of(&history->position);
    return lawn.exit[lawn.mover] != 0;
}

static bool can_leave_hoop(const History *history)
{
    return is_in_hoop(history) && !history_allows(history, CROQUET_PASS);
}

static bool has_barred_exit(const History *history)
{
    return is_in_hoop(history) && history_allows(history, CROQUET_PASS);
}

static bool must_pass_outside_hoop(const History *history)
{
    return !is_in_hoop(history) && history_allows(history, CROQUET_PASS);
}

static const Drill croquet_drills[] = {
    {"leaves a hoop", can_leave_hoop, 1},
    {"passes on a barred hoop exit", has_barred_exit, 2},
    {"makes a forced pass near the goal", must_pass_outside_hoop, 1},
    {"moves after its opponent's pass", history_follows_a_pass, 1},
    {0},
};

/* The examples stay below 20, so they hold for every goal. */
static const Rule croquet_rules[] = {
    {"The race",
     "Two players race from 0 to {goal}. Each has a count of their own, and only their own moves "
     "change it. They take turns, and player 1 begins. A move adds a step of 1 to 8 to your count. "
     "The first to land exactly on {goal} wins, and nobody may go past it. There are no draws.",
     "",
     "Each player has a lane, which goes on from strip to strip. Under the lawn are the two "
     "counts, "
     "and the steps. The filled ones are legal: at the start, all of them."},
    {"Bars",
     "When you play a step s, your opponent may play neither s nor 9 - s on their next move. So "
     "steps are barred in pairs: 1 and 8, 2 and 7, 3 and 6, 4 and 5. A bar lasts for one move, and "
     "holds even against a step that would win.",
     "2", "Player 1 has played 2, so player 2 may play neither 2 nor 7."},
    {"Hoops",
     "Every multiple of 10 below {goal} is a hoop. A step may stop short of your next hoop, or "
     "land "
     "in it. It may go through only by landing as far past the hoop as it began before it. Any "
     "other step past a hoop is illegal.",
     "74",
     "Player 1 is at 7, which is 3 before the hoop. Steps 1 and 2 stop short, 3 lands in it, and 6 "
     "goes through to 13."},
    {"Leaving a hoop", "The only way out of a hoop is the step that took you in.", "7431",
     "Player 1 went from 7 to 10 by a step of 3, and can leave only by another 3."},
    {"Steps that bar nothing",
     "A step that lands in a hoop bars nothing. Nor does a step that begins on the home stretch, "
     "the last nine numbers before {goal}, while your opponent is not on it.",
     "743", "Player 1's step of 3 landed in the hoop, so player 2 may still play 3 or 6."},
    {"Passing",
     "If you have no legal step you must pass, and otherwise you may not. A pass is the move 0. "
     "Outside a hoop it bars nothing.",
     "7433", "Player 1 needs a 3 to leave the hoop, but player 2 has just barred it."},
    {"Passing in a hoop",
     "A pass in a hoop bars the step s that your opponent played last, but not 9 - s. So to keep "
     "someone in a hoop, play s and 9 - s by turns.",
     "74330",
     "Player 1's pass bars 3. Player 2 can play 6, which bars 3 again and forces another pass."},
    {0},
};

const Game croquet_game = {
    .name = "croquet",
    .title = "Arithmetical Croquet",
    .move_noun = "step",
    .option_count = 1,
    .options = {{"goal", 100, 20, 200}},
    .check_options = croquet_check_options,
    .longest_game = croquet_longest_game,
    .start = croquet_start,
    .legal_moves = croquet_legal_moves,
    .play = croquet_play,
    .to_move = croquet_to_move,
    .outcome = croquet_outcome,
    .explain_illegal = croquet_explain_illegal,
    .write_state = croquet_write_state,
    .draw = croquet_draw,
    .has_digit_moves = true,
    .is_pass = croquet_is_pass,
    .drills = croquet_drills,
    .rules = croquet_rules,
    .write_board_state = croquet_write_board_state,
};
