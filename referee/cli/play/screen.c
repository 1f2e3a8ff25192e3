#include "cli/play/screen.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/grid.h"
#include "cli/play/typed_word.h"
#include "rules/options.h"
#include "rules/rule_text.h"

enum { MOST_MOVES_UNASKED = 40 };

void screen_welcome(const History *history, const Opponent *opponent)
{
    const Game *game = history->game;
    int seat = other_player(opponent->seat);
    Text out = {0};
    text_format(&out, "%s", game->title);
    options_add_in_brackets(game, &history->options, &out);
    text_format(&out, ". You are %c%s and move %s; %s is %c.\n", player_mark(seat),
                !game->source ? ""
                : seat == 1   ? " (player 1)"
                              : " (player 2)",
                seat == history_to_move(history) ? "first" : "second", opponent->build.entry.name,
                player_mark(opponent->seat));
    text_print(&out);
    if (game->about && *game->about) {
        putchar('\n');
        screen_rules(history);
        putchar('\n');
    }
    screen_how_to_move(history);
}

/* A file's lines are broken to suit an editor. A list or a diagram keeps its own. */
static bool continues_line(const char *line, const char *newline)
{
    enum { SHORTEST_FULL_LINE = 60 };
    return newline - line >= SHORTEST_FULL_LINE && *line != ' ' &&
           (isalpha((unsigned char)newline[1]) || newline[1] == '"' || newline[1] == '(');
}

static void print_rule(const Rule *rule, const History *history)
{
    Text text = {0};
    text_format(&text, "%s. ", rule->heading);
    rule_write(rule, history->game, &history->options, &text);
    Text out = {0};
    text_add_paragraph(&out, "", text_string(&text));
    text_add_char(&out, '\n');
    text_print(&out);
    text_free(&text);
}

void screen_rules(const History *history)
{
    const Game *game = history->game;
    if (game->rules) {
        for (const Rule *rule = game->rules; rule->heading; rule++)
            print_rule(rule, history);
        return;
    }
    if (!game->about || !*game->about) {
        puts("Its rules file does not put them in words.");
        return;
    }
    char *about = string_copy(game->about);
    for (char *line = about, *end; console_is_terminal(stdout) && (end = strchr(line, '\n'));
         line = end + 1)
        if (continues_line(line, end))
            *end = ' ';
    Text out = {0};
    text_add_paragraph(&out, "", about);
    text_print(&out);
    free(about);
}

void screen_how_to_move(const History *history)
{
    if (history->game->has_digit_moves)
        printf("Type the number of a %s", history->game->move_noun);
    else
        fputs("Type one of the legal moves", stdout);
    puts(typed_word_needs_slash(history) ? ", or /hint, /undo, /help or /quit."
                                         : ", or hint, undo, help or quit.");
}

void screen_help(const History *history)
{
    const Game *game = history->game;
    printf("  %-6s  play that %s; take as long as you like\n"
           "  hint    ask @best for the best move\n"
           "  undo    take back your last move, and the reply to it\n"
           "  moves   list every legal move\n"
           "  rules   show the rules\n"
           "  quit    stop the game\n",
           game->has_digit_moves ? "NUMBER" : "MOVE", game->move_noun);
    if (!game->has_digit_moves)
        puts("If a move has the name of one of these, put a slash before the word, as in /quit.");
}

bool screen_board(const History *history, Error *error)
{
    Text out = {0};
    text_add_char(&out, '\n');
    history->game->draw(history, &out);
    text_add_char(&out, '\n');
    bool is_true = game_check(history->game, error);
    if (is_true)
        text_print(&out);
    text_free(&out);
    return is_true;
}

void screen_legal_moves(const History *history, int most)
{
    MoveList legal;
    history_legal(history, &legal);
    Text list = {0};
    text_add(&list, "Legal moves:");
    for (int i = 0; i < MIN(legal.count, most); i++)
        text_format(&list, " %s", move_label(legal.moves[i]).text);
    if (legal.count > most)
        text_format(&list, " and %d more (type moves to list them)", legal.count - most);
    if (legal.count == 1 && game_is_pass(history->game, legal.moves[0]))
        text_add(&list, " (you must pass)");
    Text out = {0};
    text_add_paragraph(&out, "", text_string(&list));
    text_print(&out);
    text_free(&list);
}

bool screen_turn(const History *history, Error *error)
{
    if (!screen_board(history, error))
        return false;
    if (history_moves_again(history))
        puts("You move again.");
    screen_legal_moves(history, MOST_MOVES_UNASKED);
    return true;
}

void screen_move(const char *before, const char *verb, const Game *game, const Opponent *opponent)
{
    printf("%s %s %s%s", before, verb, move_label(opponent->move).text,
           move_is_number(opponent->move) && game_is_pass(game, opponent->move) ? ", a pass" : "");
    if (opponent->comment)
        printf(" %s(%s)%s", console_style(stdout, STYLE_DIM), opponent->comment,
               console_style(stdout, STYLE_PLAIN));
    if (opponent->has_bank)
        printf(", and has %s left", time_left_label(opponent->bank_left).text);
    puts(".");
}

void screen_fault(const Opponent *opponent)
{
    const Fault *fault = &opponent->fault;
    Text out = {0};
    text_format(&out, "\n%s faulted (%s). ", opponent->build.entry.name,
                reason_name(fault->reason));
    text_add_clean(&out, fault->detail, strlen(fault->detail));
    text_add_char(&out, '\n');
    for (const char *line = fault->evidence ? fault->evidence : ""; *line;) {
        size_t length = strcspn(line, "\n");
        text_add(&out, "  | ");
        text_add_clean_line(&out, line, length);
        text_add_char(&out, '\n');
        line += length + (line[length] == '\n');
    }
    text_print(&out);
}

static void add_result(const History *history, const Opponent *opponent, Text *out)
{
    int outcome = history_outcome(history);
    bool has_lost = outcome == opponent->seat;
    text_add(out, console_style(stdout, STYLE_BOLD));
    if (opponent_has_faulted(opponent))
        text_add(out, "You win by forfeit.");
    else if (outcome == OUTCOME_OPEN)
        text_add(out, "The game is left unfinished.");
    else if (outcome == OUTCOME_DRAW)
        text_add(out, "It is a draw.");
    else
        text_format(out, has_lost ? "%s wins." : "You win against %s!", opponent->build.entry.name);
    text_add(out, console_style(stdout, STYLE_PLAIN));
}

void screen_ending(const History *history, const Opponent *opponent)
{
    Text out = {0};
    add_result(history, opponent, &out);
    if (history->length > 0) {
        text_add(&out, " Moves: ");
        history_write(history, &out);
    }
    text_add_char(&out, '\n');
    text_print(&out);
}
