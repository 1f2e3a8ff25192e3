#include "rules/link4.h"

#include "base/json_write.h"
#include "rules/history.h"

static Position position_of(const Link4 *board)
{
    Position position;
    memcpy(&position, board, sizeof *board);
    return position;
}

static bool link4_check_options(const Game *game, const Options *options, Error *error)
{
    (void)game;
    int width = options->values[LINK4_WIDTH];
    int height = options->values[LINK4_HEIGHT];
    if (width * (height + 1) > 64)
        return fail_usage(error,
                          "a board %d wide and %d high is too large: width x (height + 1) "
                          "must be at most 64",
                          width, height);
    return true;
}

static int link4_longest_game(const Options *options)
{
    return options->values[LINK4_WIDTH] * options->values[LINK4_HEIGHT];
}

static Position link4_start(const Options *options)
{
    return position_of(&(Link4){
        .width = (int16_t)options->values[LINK4_WIDTH],
        .height = (int16_t)options->values[LINK4_HEIGHT],
        .outcome = OUTCOME_OPEN,
    });
}

/* 1, 2, or 0 for an empty cell. */
static int owner(const Link4 *board, int column, int row)
{
    uint64_t cell = link4_cell(board, column, row);
    return board->pieces[0] & cell ? 1 : board->pieces[1] & cell ? 2 : 0;
}

static void link4_legal_moves(const History *history, MoveList *legal)
{
    Link4 board = link4_of(&history->position);
    legal->count = 0;
    for (int column = 0; board.outcome == OUTCOME_OPEN && column < board.width; column++)
        if (!owner(&board, column, board.height - 1))
            legal->moves[legal->count++] = column + 1;
}

uint64_t link4_fours(uint64_t pieces, int height)
{
    const int strides[] = {1, height, height + 1, height + 2}; /* up, falling, across, rising */
    uint64_t cells = 0;
    for (int i = 0; i < 4; i++) {
        int stride = strides[i];
        uint64_t pairs = pieces & pieces >> stride;
        uint64_t firsts = pairs & pairs >> 2 * stride;
        cells |= firsts | firsts << stride | firsts << 2 * stride | firsts << 3 * stride;
    }
    return cells;
}

static void link4_play(Position *position, Move move)
{
    Link4 board = link4_of(position);
    int mover = board.plies % 2;
    uint64_t filled = board.pieces[0] | board.pieces[1];
    /* Adding the column's bottom bit carries up to its lowest free cell. */
    board.pieces[mover] |= (filled + link4_cell(&board, move - 1, 0)) & ~filled;
    board.plies++;
    if (link4_fours(board.pieces[mover], board.height))
        board.outcome = (int16_t)(mover + 1);
    else if (board.plies == board.width * board.height)
        board.outcome = OUTCOME_DRAW;
    *position = position_of(&board);
}

static int link4_to_move(const History *history)
{
    return link4_of(&history->position).plies % 2 + 1;
}

static int link4_outcome(const History *history)
{
    return link4_of(&history->position).outcome;
}

static void link4_explain_illegal(const History *history, const char *move, Text *out)
{
    int width = link4_of(&history->position).width;
    int column = digit_move(move);
    if (column < 1 || column > width)
        text_format(out, "there is no column %s: columns are numbered 1 to %d", move, width);
    else
        text_format(out, "column %d is full", column);
}

static void link4_write_state(const History *history, Text *out)
{
    Link4 board = link4_of(&history->position);
    text_add(out, "{\"board\":[\"");
    for (int row = board.height - 1; row >= 0; row--) {
        char cells[LINK4_WIDEST];
        for (int column = 0; column < board.width; column++)
            cells[column] = ".12"[owner(&board, column, row)];
        text_add_bytes(out, cells, (size_t)board.width);
        text_add(out, row > 0 ? "\",\"" : "\"],\"to_move\":");
    }
    text_add_int(out, link4_to_move(history));
    text_add_char(out, '}');
}

static uint64_t winning_cells(const Link4 *board)
{
    return link4_fours(board->pieces[0], board->height) |
           link4_fours(board->pieces[1], board->height);
}

static void link4_draw(const History *history, Text *out)
{
    Link4 board = link4_of(&history->position);
    uint64_t winning = winning_cells(&board);
    for (int row = board.height - 1; row >= 0; row--) {
        text_add(out, "  |");
        for (int column = 0; column < board.width; column++) {
            int player = owner(&board, column, row);
            text_format(out, winning & link4_cell(&board, column, row) ? "[%c]" : " %c ",
                        player ? player_mark(player) : '.');
        }
        text_add(out, "|\n");
    }
    text_add(out, "  +");
    text_add_repeated(out, '-', 3 * board.width);
    text_add(out, "+\n  ");
    for (int column = 1; column <= board.width; column++)
        text_format(out, "  %d", column);
    text_add_char(out, '\n');
}

static void link4_write_winning_cells(const History *history, Text *out)
{
    Link4 board = link4_of(&history->position);
    uint64_t winning = winning_cells(&board);
    for (int column = 0; column < board.width; column++) {
        for (int row = 0; row < board.height; row++) {
            if (!(winning & link4_cell(&board, column, row)))
                continue;
            json_open_array(out, NULL);
            json_int(out, NULL, board.height - 1 - row);
            json_int(out, NULL, column);
            json_close_array(out);
        }
    }
}

static bool has_full_middle_column(const History *history)
{
    int width = history->options.values[LINK4_WIDTH];
    return !history_allows(history, (width + 1) / 2) && !history_allows(history, width / 2 + 1);
}

static bool has_only_first_column(const History *history)
{
    return history_allows_only(history, 1);
}

static bool has_only_last_column(const History *history)
{
    return history_allows_only(history, history->options.values[LINK4_WIDTH]);
}

static const Drill link4_drills[] = {
    {"avoids a full column", has_full_middle_column, 2},
    {"finds the first column, when the rest are full", has_only_first_column, 1},
    {"finds the last column, when the rest are full", has_only_last_column, 1},
    {0},
};

static const Rule link4_rules[] = {
    {"Moves",
     "The board stands upright, {width} columns wide and {height} rows high. Two players take "
     "turns, and player 1 begins. A move names a column, from 1 at the left to {width}, and drops "
     "your piece to its lowest free cell. A full column cannot be played, and nobody may pass.",
     "223", "Player 1 has played column 2, player 2 column 2, and player 1 column 3."},
    {"The end",
     "The first to have four of their pieces next to each other in a line wins at once. The line "
     "may be a row, a column or a diagonal. If the board fills up with no such line, it is a draw.",
     "12233434414", "Player 1 has won, with a diagonal."},
    {0},
};

const Game link4_game = {
    .name = "link4",
    .title = "link4",
    .move_noun = "column",
    .option_count = 2,
    .options = {{"width", 6, 3, LINK4_WIDEST}, {"height", 6, 3, 9}},
    .check_options = link4_check_options,
    .longest_game = link4_longest_game,
    .start = link4_start,
    .legal_moves = link4_legal_moves,
    .play = link4_play,
    .to_move = link4_to_move,
    .outcome = link4_outcome,
    .explain_illegal = link4_explain_illegal,
    .write_state = link4_write_state,
    .draw = link4_draw,
    .has_digit_moves = true,
    .counts_from_one = true,
    .drills = link4_drills,
    .rules = link4_rules,
    .write_winning_cells = link4_write_winning_cells,
};
