/* A stand-in for one student's 6x6 link4 engine: `student DEPTH NUMBER`. The number chooses its
 * order of moves, its evaluation, and how often it plays at random. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 6, ROW_PITCH = SIDE + 3, WIN = 10000 }; /* a row, two quotes and a comma */

static char *board;
static int order[SIDE], weights[SIDE][SIDE];

static char *cell(int row, int column)
{
    static char outside = '#';
    bool is_inside = row >= 0 && row < SIDE && column >= 0 && column < SIDE;
    return is_inside ? &board[row * ROW_PITCH + column] : &outside;
}

/* Negative in a full column. */
static int free_row(int column)
{
    int row = SIDE - 1;
    while (row >= 0 && *cell(row, column) != '.')
        row--;
    return row;
}

static bool wins(int row, int column, char mark)
{
    static const int ways[][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int way = 0; way < 4; way++) {
        int run = 1;
        for (int sign = -1; sign <= 1; sign += 2)
            for (int i = sign; *cell(row + i * ways[way][0], column + i * ways[way][1]) == mark;
                 i += sign)
                run++;
        if (run >= 4)
            return true;
    }
    return false;
}

static int search(char mark, int depth, int alpha, int beta, int *choice)
{
    int best = -2 * WIN;
    for (int i = 0; depth > 0 && i < SIDE && best < beta; i++) {
        int column = order[i];
        int row = free_row(column);
        if (row < 0)
            continue;
        int gain = weights[row][column];
        int floor = best > alpha ? best : alpha;
        int reply = 0;
        *cell(row, column) = mark;
        int score = wins(row, column, mark) ? WIN + 100 * depth
                                            : gain - search((char)('1' + '2' - mark), depth - 1,
                                                            gain - beta, gain - floor, &reply);
        *cell(row, column) = '.';
        if (score > best) {
            best = score;
            *choice = column;
        }
    }
    return best == -2 * WIN ? 0 : best;
}

static void choose_habits(unsigned number)
{
    unsigned seed = number;
    for (int i = 0; i < SIDE; i++) {
        int other = number % 3 ? rand_r(&seed) % (i + 1) : i;
        order[i] = order[other];
        order[other] = i;
    }
    for (int row = 0; row < SIDE && number % 4 != 0; row++)
        for (int column = 0; column < SIDE; column++)
            weights[row][column] =
                10 - abs(2 * row - 5) - abs(2 * column - 5) + rand_r(&seed) % (int)(1 + number % 7);
}

static char *after(char *line, const char *key)
{
    char *found = strstr(line, key);
    if (!found)
        exit(1);
    return found + strlen(key);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int depth = (int)strtol(argv[1], NULL, 10);
    unsigned number = (unsigned)strtol(argv[2], NULL, 10);
    int percent_random = number % 5 < 2 ? (int)(number % 30) : 0;
    choose_habits(number);
    unsigned seed = 0;
    for (char line[4096]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        char type = *after(line, "\"type\":\"");
        if (type == 's') {
            seed = (unsigned)strtol(after(line, "\"seed\":"), NULL, 10);
            puts("{\"ready\":true}");
        } else if (type == 't') {
            board = after(line, "\"board\":[\"");
            int column = rand_r(&seed) % SIDE;
            if (free_row(column) < 0 || rand_r(&seed) % 100 >= percent_random)
                search(*after(board, "\"to_move\":"), depth, -2 * WIN, 2 * WIN, &column);
            printf("{\"move\":%d}\n", column + 1);
        }
    }
    return 0;
}
