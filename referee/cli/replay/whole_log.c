#include "cli/replay/whole_log.h"

#include <stdlib.h>
#include <sys/param.h>

#include "analysis/verify.h"
#include "base/unicode.h"
#include "cli/console.h"
#include "cli/folder_arguments.h"
#include "cli/grid.h"
#include "cli/replay/story.h"
#include "tournament/folder_paths.h"

enum { WIDEST_NAME = 32 };

static int name_width(const Entries *entries)
{
    int width = utf8_width("Player 1");
    for (size_t i = 0; i < entries->count; i++)
        width = MAX(width, utf8_width(entries->items[i].name));
    return MIN(width, WIDEST_NAME);
}

static const char *result_word(const Tournament *tournament, PlayedGame game)
{
    static const char *const scores[] = {"0-0", "draw", "1-0", "0-1"};
    if (!pairing_is_exam(game.pairing))
        return scores[game.result->winner - NO_WINNER];
    return result_answers(game.result, pairing_question(tournament, game.pairing)) ? "right"
                                                                                   : "wrong";
}

static void print_game(const Tournament *tournament, PlayedGame game, int width)
{
    GameIdentity identity = pairing_identity(tournament, game.pairing);
    Text line = {0};
    text_format(&line, "%s  ", game_id_label(game.result->id).text);
    if (identity.stage > 0)
        text_format(&line, "%5d  ", identity.stage);
    text_format(&line, "%5d  ", identity.round);
    for (int i = 0; i < 2; i++) {
        text_add_padded(&line, identity.names[i], width);
        text_add(&line, "  ");
    }
    text_format(&line, "%-6s  %5d  %s\n", result_word(tournament, game), game.result->plies,
                reason_name((Reason)game.result->reason));
    text_print(&line);
}

static void print_left_out(const Entry *entry)
{
    Text out = {0};
    char *why = string_format("%s was left out, since it could not start. %s", entry->name,
                              entry_problem(entry) ?: "");
    text_add_paragraph(&out, "", why);
    free(why);
    Text evidence = {0};
    text_add(&evidence, entry->evidence ?: "");
    story_add_quoted("Evidence from", entry->name, &evidence, &out);
    text_free(&evidence);
    text_print(&out);
}

/* The lines are printed as they are made, since there may be millions. */
bool whole_log_list(const Folder *folder, const char *player, Error *error)
{
    size_t place = 0;
    if (player && !folder_find_player(folder, player, &place, error))
        return false;
    const Entries *entries = &folder->tournament.entries;
    if (player && stages_leave_out(&folder->stages, place)) {
        print_left_out(&entries->items[place]);
        return true;
    }
    int width = name_width(entries);
    PlayedGames games = ledger_all_played(&folder->ledger, &folder->schedule);
    size_t count = 0;
    for (size_t i = 0; i < games.count; i++) {
        if (player && !pairing_seat(games.items[i].pairing, place))
            continue;
        if (count++ == 0)
            printf("%s%-16s  %sRound  %-*s  %-*s  Result  Plies  Reason%s\n",
                   console_style(stdout, STYLE_BOLD), "Game",
                   folder->tournament.drawn_format ? "Stage  " : "", width, "Player 1", width,
                   "Player 2", console_style(stdout, STYLE_PLAIN));
        print_game(&folder->tournament, games.items[i], width);
    }
    free(games.items);

    char *command = folder_command(folder, count ? "replay" : "resume");
    if (count > 0)
        console_note("%zu game%s. To see one: %s ID", count, plural((int64_t)count), command);
    else
        console_note("There are no games yet. To play them: %s", command);
    free(command);
    return true;
}

typedef struct {
    const Folder *folder;
    size_t games, bad_lines, unreadable_lines;
} Tally;

/* Opening the folder counted every line that it could not read as damaged, except a torn one. A
 * whole record that merely lacks its newline is scored, so it must be judged like any other. */
static bool is_torn(Tally *tally, const LogLine *line)
{
    Ledger alone = {0};
    Error ignored;
    bool is_readable =
        ledger_add_line(&alone, line->bytes, line->length, 0, &ignored) == LINE_TAKEN;
    ledger_free(&alone);
    tally->unreadable_lines += !is_readable;
    return !is_readable && !line->has_newline &&
           tally->unreadable_lines > tally->folder->damaged_lines;
}

static bool verify_one(void *context, const LogLine *line, Error *error)
{
    Tally *tally = context;
    Error fault;
    Verified verdict = verify_line(&tally->folder->tournament, line->bytes, line->length, &fault);
    if (verdict == VERIFIED_BAD && fault.is_of_rules) {
        *error = fault;
        return false;
    }
    if (!game_check(tally->folder->tournament.settings.game, error))
        return false;
    tally->games += verdict == VERIFIED_GAME;
    if (verdict == VERIFIED_BAD && is_torn(tally, line)) {
        console_warn("line %zu, the last, is unfinished, as after a crash. It does not count, and "
                     "`referee resume` plays its game again.",
                     line->number);
    } else if (verdict == VERIFIED_BAD) {
        tally->bad_lines++;
        Text report = {0};
        text_format(&report, LOG_FILE " line %zu: ", line->number);
        text_add_padded(&report, fault.message, 0);
        text_add_char(&report, '\n');
        text_print(&report);
    }
    return true;
}

static void explain_surplus(const Folder *folder, size_t verified)
{
    PlayedGames games = ledger_all_played(&folder->ledger, &folder->schedule);
    if (games.count < verified)
        printf("The standings count %zu of them. The rest are voided, repeated or no longer "
               "scheduled.\n",
               games.count);
    free(games.items);
}

bool whole_log_verify(const Folder *folder, Error *error)
{
    Tally tally = {.folder = folder};
    if (folder->log >= 0 && !log_file_read(folder->log, verify_one, &tally, error))
        return false;
    if (tally.bad_lines == 0) {
        printf("Verified %zu game%s: the moves and results follow the rules.\n", tally.games,
               plural((int64_t)tally.games));
        explain_surplus(folder, tally.games);
        return true;
    }
    error_set(error, STATUS_NO,
              "%zu bad line%s, beside %zu sound game%s. Fix or delete each; `referee resume` then "
              "plays the games that are missing",
              tally.bad_lines, plural((int64_t)tally.bad_lines), tally.games,
              plural((int64_t)tally.games));
    return false;
}
