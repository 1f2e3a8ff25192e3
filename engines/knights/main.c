/* The knights puzzle: options in, the answer out. */
#include <argp.h>
#include <stdio.h>
#include <string.h>

#include "base/json_write.h"
#include "base/unicode.h"
#include "base/version.h"
#include "knights/drawing.h"

enum { DEFAULT_MAX_NODES = 8000000, MOST_MAX_NODES = 100000000, DEFAULT_DOT_DEPTH = 3 };
enum { NO_TREE = -1, MOST_TREE_DEPTH = 1000 };

typedef struct {
    Puzzle puzzle;
    const char *start, *goal;
    int tree_depth;
    bool dot, json;
} PuzzleRequest;

enum {
    KEY_START = 0x100,
    KEY_GOAL,
    KEY_ANY_ORDER,
    KEY_PRUNE,
    KEY_MAX_NODES,
    KEY_TREE,
    KEY_DOT,
    KEY_JSON,
};

static const struct argp_option options[] = {
    {"start", KEY_START, "BOARD", 0, "Where the knights begin (default W.W/.../B.B)", 1},
    {"goal", KEY_GOAL, "BOARD", 0, "Where they must end (default B.B/.../W.W)", 1},
    {"any-order", KEY_ANY_ORDER, NULL, 0, "Let either colour move at any time", 2},
    {"prune", KEY_PRUNE, "RULE", 0,
     "seen (the default) skips boards already met, and is exact; square lets no knight stand on a "
     "square twice, and can miss a solution; none is the bare tree",
     3},
    {"max-nodes", KEY_MAX_NODES, "N", 0, "Give up at this many nodes (default 8000000)", 4},
    {"tree", KEY_TREE, "DEPTH", 0, "Draw the top of the tree in place of the boards", 5},
    {"dot", KEY_DOT, NULL, 0, "Draw it for Graphviz (to depth 3, without --tree)", 6},
    {"json", KEY_JSON, NULL, 0, "Print the answer as JSON", 6},
    {0},
};

static const char about[] =
    "Finds the fewest knight moves that turn one board into another.\v"
    "A BOARD is its rows, top first, joined by /, with W and B for knights and . for a free "
    "square. It is at most 8x8. White moves first, and the colours alternate. The exit code is 0 "
    "with a solution, and 1 when there is none or the search leaves that open.\n\n"
    "Example:\n"
    "  knights --start WWW/.../.../BBB --goal BBB/.../.../WWW";

static void reject(const struct argp_state *state, const Error *error)
{
    static Text message;
    text_add_clean_line(&message, error->message, strlen(error->message));
    argp_error(state, "%s", text_string(&message));
}

static bool read_number(const char *option, const char *text, int least, int most, int64_t *number,
                        Error *error)
{
    return parse_integer(text, least, most, number, error) || fail_within(error, "%s", option);
}

static bool read_prune(const char *name, Prune *prune, Error *error)
{
    for (*prune = 0; *prune < PRUNE_COUNT; (*prune)++)
        if (strcmp(name, prune_names[*prune]) == 0)
            return true;
    return fail_usage(error, "--prune: there is no rule '%.40s'. Use seen, square or none", name);
}

static bool check_count(const char *colour, Squares start, Squares goal, Error *error)
{
    int count = count_squares(start);
    return count == count_squares(goal) ||
           fail_usage(error,
                      "the start has %d %s knight%s and the goal has %d. Nothing is captured, so "
                      "give both the same number",
                      count, colour, plural(count), count_squares(goal));
}

static bool read_boards(const char *start, const char *goal, Puzzle *puzzle, Error *error)
{
    PuzzleShape shape;
    if (!start && !goal)
        return read_boards("W.W/.../B.B", "B.B/.../W.W", puzzle, error);
    if (start && !board_parse(start, &puzzle->shape, &puzzle->start, error))
        return fail_within(error, "--start");
    if (goal && !board_parse(goal, &shape, &puzzle->goal, error))
        return fail_within(error, "--goal");
    if (!start || !goal)
        return fail_usage(error, "--start and --goal go together. Add %s BOARD",
                          start ? "--goal" : "--start");
    if (shape.width != puzzle->shape.width || shape.height != puzzle->shape.height)
        return fail_usage(error, "the start is %dx%d and the goal is %dx%d. Give both one size",
                          puzzle->shape.width, puzzle->shape.height, shape.width, shape.height);
    return check_count("white", puzzle->start.white, puzzle->goal.white, error) &&
           check_count("black", puzzle->start.black, puzzle->goal.black, error);
}

static bool finish_request(PuzzleRequest *request, Error *error)
{
    if (request->dot && request->json)
        return fail_usage(error, "--dot and --json are two forms of output. Choose one");
    if (request->dot && request->tree_depth == NO_TREE)
        request->tree_depth = DEFAULT_DOT_DEPTH;
    return read_boards(request->start, request->goal, &request->puzzle, error);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    PuzzleRequest *request = state->input;
    Error error;
    int64_t number = 0;
    bool fine = true;
    switch (key) {
    case KEY_START:
        request->start = text;
        break;
    case KEY_GOAL:
        request->goal = text;
        break;
    case KEY_ANY_ORDER:
        request->puzzle.any_order = true;
        break;
    case KEY_PRUNE:
        fine = read_prune(text, &request->puzzle.prune, &error);
        break;
    case KEY_MAX_NODES:
        fine = read_number("--max-nodes", text, 1, MOST_MAX_NODES, &number, &error);
        request->puzzle.max_nodes = (NodeId)number;
        break;
    case KEY_TREE:
        fine = read_number("--tree", text, 0, MOST_TREE_DEPTH, &number, &error);
        request->tree_depth = (int)number;
        break;
    case KEY_DOT:
        request->dot = true;
        break;
    case KEY_JSON:
        request->json = true;
        break;
    case ARGP_KEY_ARG:
        fine = fail_usage(&error, "'%.80s' is no option. Boards follow --start and --goal", text);
        break;
    case ARGP_KEY_END:
        fine = finish_request(request, &error);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    if (!fine)
        reject(state, &error);
    return 0;
}

static void print_report(const PuzzleRequest *request, const PuzzleReport *report)
{
    Text out = {0};
    Text aside = {0};
    if (request->json) {
        json_open_object(&out, NULL);
        report_json(report, &out);
        if (request->tree_depth != NO_TREE)
            draw_tree_json(report, request->tree_depth, &out);
        json_close_object(&out);
        text_add_char(&out, '\n');
    } else {
        if (request->dot)
            draw_tree_dot(report, request->tree_depth, &out);
        else if (request->tree_depth != NO_TREE)
            draw_tree_text(report, request->tree_depth, &out);
        else
            report_boards(report, &out);
        report_summary(report, request->dot ? &aside : &out);
    }
    fputs(text_string(&out), stdout);
    fputs(text_string(&aside), stderr);
    text_free(&out);
    text_free(&aside);
}

int main(int argc, char **argv)
{
    static const struct argp argp = {.options = options, .parser = parse_option, .doc = about};
    PuzzleRequest request = {.puzzle.max_nodes = DEFAULT_MAX_NODES, .tree_depth = NO_TREE};
    argp_program_version = "knights " REFEREE_VERSION;
    argp_err_exit_status = STATUS_USAGE;
    if (argp_parse(&argp, argc, argv, 0, NULL, &request) != 0)
        return STATUS_USAGE;

    PuzzleReport report = {.puzzle = request.puzzle};
    report.verdict = puzzle_solve(&report.puzzle, &report.tree);
    print_report(&request, &report);
    tree_free(&report.tree);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("knights: cannot write the output");
        return STATUS_HOST;
    }
    return report.verdict == SEARCH_SOLVED ? STATUS_DONE : STATUS_NO;
}
