#include "cli/play/screen.h"

#include <string.h>

#include "base/unicode.h"
#include "cli/console.h"
#include "cli/grid.h"
#include "rules/options.h"

void screen_welcome(const History *history, const Opponent *opponent)
{
    int seat = other_player(opponent->seat);
    Text out = {0};
    text_format(&out, "%s", history->game->title);
    options_add_in_brackets(history->game, &history->options, &out);
    text_format(&out, ". You are %c and move %s; %s is %c.\n", player_mark(seat),
                seat == 1 ? "first" : "second", opponent->build.entry.name,
                player_mark(opponent->seat));
    text_format(&out, "Type the number of a %s, or hint, undo, help or quit.\n",
                history->game->move_noun);
    text_print(&out);
}

void screen_help(const Game *game)
{
    printf("  NUMBER  play that %s; take as long as you like\n"
           "  hint    ask @best for the best move\n"
           "  undo    take back your last move, and the reply to it\n"
           "  quit    stop the game\n",
           game->move_noun);
}

void screen_board(const History *history)
{
    Text out = {0};
    text_add_char(&out, '\n');
    history->game->draw(history, &out);
    text_add_char(&out, '\n');
    text_print(&out);
}

void screen_legal_moves(const History *history)
{
    MoveList legal;
    history_legal(history, &legal);
    fputs("Legal moves:", stdout);
    for (int i = 0; i < legal.count; i++)
        printf(" %s", move_label(legal.moves[i]).text);
    puts(game_is_pass(history->game, legal.moves[0]) ? " (you must pass)" : "");
}

void screen_move(const char *before, const char *verb, const Game *game, const Opponent *opponent)
{
    printf("%s %s %s%s", before, verb, move_label(opponent->move).text,
           game_is_pass(game, opponent->move) ? ", a pass" : "");
    if (opponent->comment)
        printf(" %s(%s)%s", console_style(stdout, STYLE_DIM), opponent->comment,
               console_style(stdout, STYLE_PLAIN));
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
