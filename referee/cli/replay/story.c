#include "cli/replay/story.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/lesson.h"
#include "analysis/replayed_bank.h"
#include "base/json_write.h"
#include "base/unicode.h"
#include "base/words.h"
#include "cli/console.h"
#include "cli/grid.h"
#include "match/time_limits.h"
#include "rules/options.h"
#include "store/engine_logs.h"
#include "store/stored_game.h"

static void add_line(Text *out, Style style, const char *format, ...) PRINTF_LIKE(3);

/* Every name and note passes through here, to be cleaned. */
static void add_line(Text *out, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = string_format_list(format, arguments);
    va_end(arguments);
    text_add(out, style == STYLE_PLAIN ? "" : console_style(stdout, style));
    text_add_clean_line(out, line, strlen(line));
    text_add(out, style == STYLE_PLAIN ? "" : console_style(stdout, STYLE_PLAIN));
    text_add_char(out, '\n');
    free(line);
}

static Label phrase_of(const Story *story, Move move)
{
    return move_phrase(story->replay->history.game, move);
}

/* NULL unless a bank had to last through this game. */
static const Settings *banked_settings(const Story *story)
{
    const Settings *settings = &story->folder->tournament.settings;
    return settings->bank && !replayed_game_is_exam(story->replay) ? settings : NULL;
}

void story_add_heading(const Story *story, Text *out)
{
    const ReplayedGame *replay = story->replay;
    Text about = {0};
    options_add_in_brackets(replay->history.game, &replay->history.options, &about);
    if (replay->stage > 0)
        text_format(&about, ", stage %d", replay->stage);
    text_format(&about, ", %s %d", replayed_game_is_exam(replay) ? "exam level" : "round",
                replay->round);
    if (replay->attempt > 1)
        text_format(&about, ", attempt %d", replay->attempt);
    add_line(out, STYLE_BOLD, "Game %s: %s%s", game_id_label(replay->id).text,
             replay->history.game->name, about.data);
    text_free(&about);

    add_line(out, STYLE_PLAIN, "%s (%c) against %s (%c)", replay->players[0], player_mark(1),
             replay->players[1], player_mark(2));
    if (banked_settings(story))
        add_line(out, STYLE_PLAIN, "Each has %s.", time_limits_phrase(banked_settings(story)).text);
    if (!ledger_counts(&story->folder->ledger, replay->id))
        add_line(out, STYLE_BAD, "This game was voided, and does not count.");
    else if (!stored_game_is_scheduled(story->folder, replay->id))
        add_line(out, STYLE_BAD, "This game no longer counts: %s.",
                 replay->stage ? "one that led to it was voided"
                               : "the entries or --games changed");
    if (story->void_reason)
        add_line(out, STYLE_PLAIN, "Why attempt %d was voided: %s", story->voided_attempt,
                 story->void_reason);
}

static void add_notes(const cJSON *notes, Text *out)
{
    static const char *const keys[] = {"score", "depth", "nodes", "pv"};
    Text figures = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const cJSON *value = json_get(notes, keys[i]);
        if (!value || cJSON_IsNull(value))
            continue;
        text_format(&figures, "%s%s ", figures.length ? ", " : "", keys[i]);
        if (cJSON_IsString(value))
            text_add_padded(&figures, value->valuestring, 0);
        else
            json_tree(&figures, NULL, value);
    }
    text_add_paragraph(out, "  ", text_string(&figures));
    text_free(&figures);
    const char *comment = json_get_string(notes, "comment");
    if (comment)
        text_add_paragraph(out, "  | ", comment);
}

static Decision decision_of(const Story *story)
{
    return analysis_decision(story->analysis, story->replay->opening, story->replay->winner);
}

/* What the move did wrong, or NULL. */
static const char *error_phrase(const Story *story, int ply)
{
    Mistake mistake = analysis_mistake(story->analysis, ply);
    if (mistake == MISTAKE_NONE && analysis_is_blunder(story->analysis, ply))
        return blunder_phrase(&story->analysis->moves[ply - 1]);
    return mistake_phrase(mistake);
}

static void add_values(const Story *story, int ply, Text *out)
{
    const MoveValue *move = &story->analysis->moves[ply - 1];
    Text values = {0};
    text_format(&values, "  value %s, best %s", value_label(move->played).text,
                value_label(move->best).text);
    if (move->best.kind != VALUE_UNKNOWN && value_compare(move->best, move->played) > 0)
        text_format(&values, " by %s", phrase_of(story, move->best_move).text);
    add_line(out, STYLE_PLAIN, "%s", values.data);
    text_free(&values);
    if (error_phrase(story, ply))
        add_line(out, STYLE_BAD, "  ?? This %s%s.", error_phrase(story, ply),
                 decision_of(story).ply == ply ? ", and decided the game" : "");
}

static void add_move(const Story *story, const History *before, Text *out)
{
    const ReplayedGame *replay = story->replay;
    int ply = before->length + 1;
    int player = history_to_move(before);
    Move move = replay->history.moves[ply - 1];
    Text action = {0};
    if (history_moves_again(before))
        text_add(&action, "moves again, and ");
    if (game_is_pass(replay->history.game, move))
        text_add(&action, "passes");
    else
        text_format(&action, "plays %s", phrase_of(story, move).text);
    double time = cJSON_GetNumberValue(cJSON_GetArrayItem(json_get(replay->record, "ms"), ply - 1));
    if (ply <= replay->opening)
        text_add(&action, " (given opening)");
    else if (isfinite(time))
        text_format(&action, " in %.*f ms", time < 0.1 ? 2 : 1, time);
    if (ply > replay->opening && banked_settings(story))
        text_format(
            &action, ", %s left",
            time_left_label(replayed_bank_left(replay, banked_settings(story), player, ply)).text);
    add_line(out, STYLE_BOLD, "Ply %d: %s (%c) %s", ply, replay->players[player - 1],
             player_mark(player), action.data);
    text_free(&action);
}

void story_add_ply(const Story *story, int ply, Text *out)
{
    History history = story->replay->history;
    history_rewind(&history, ply > 0 ? ply - 1 : 0);
    if (ply == 0) {
        add_line(out, STYLE_BOLD, "The start");
        history.game->draw(&history, out);
        return;
    }
    add_move(story, &history, out);
    history_play(&history, story->replay->history.moves[ply - 1]);
    history.game->draw(&history, out);
    if (story->analysis)
        add_values(story, ply, out);
    add_notes(cJSON_GetArrayItem(json_get(story->replay->record, "notes"), ply - 1), out);
}

static void add_exam_verdict(const Story *story, Text *out)
{
    const Question *question = stored_game_question(story->folder, story->replay->id);
    if (!question)
        return;
    const Result *result = ledger_find(&story->folder->ledger, story->replay->id);
    char *right = strings_join(&question->right, " or ");
    if (result_answers(result, question))
        add_line(out, STYLE_BOLD, "The answer is right.");
    else
        add_line(out, STYLE_BOLD, "It missed this position. The right answer is %s.", right);
    free(right);
}

void story_add_verdict(const Story *story, Text *out)
{
    const ReplayedGame *replay = story->replay;
    if (replayed_game_is_exam(replay))
        add_exam_verdict(story, out);
    else if (replay->winner > 0)
        add_line(out, STYLE_BOLD, "%s (%c) wins. Reason: %s", replay->players[replay->winner - 1],
                 player_mark(replay->winner), replay->reason);
    else
        add_line(out, STYLE_BOLD, "%s. Reason: %s", replay->winner == 0 ? "A draw" : "Both lose",
                 replay->reason);
    bool has_fault = false;
    for (int seat = 1; seat <= 2; seat++) {
        RecordedFault fault;
        if (!replayed_game_fault(replay, seat, &fault))
            continue;
        has_fault = true;
        char *sentence = string_format("%s: %s", replay->players[seat - 1], fault.detail);
        text_add_paragraph(out, "  ", sentence);
        free(sentence);
        if (string_equal(replay->reason, "timeout") &&
            isfinite(fault.wall_ms + fault.cpu_ms + fault.wait_ms))
            add_line(out, STYLE_PLAIN,
                     "  Ply %d took %.0f ms by the clock: %.0f ms computing, %.0f ms waiting for a "
                     "core.",
                     fault.ply, fault.wall_ms, fault.cpu_ms, fault.wait_ms);
    }
    if (!has_fault && !replayed_game_is_exam(replay))
        text_add_paragraph(out, "  ", replay->detail);
}

static void add_mistake(const Story *story, int ply, Text *out)
{
    const MoveValue *move = &story->analysis->moves[ply - 1];
    char *sentence = string_format(
        "Ply %d, %s: %s (%s) %s; %s (%s) was %s.", ply,
        ply <= story->replay->opening ? "given" : story->replay->players[move->player - 1],
        phrase_of(story, move->move).text, value_label(move->played).text, error_phrase(story, ply),
        phrase_of(story, move->best_move).text, value_label(move->best).text,
        move->best.kind == VALUE_UNKNOWN ? "better" : "best");
    text_add_paragraph(out, "  ", sentence);
    free(sentence);
}

static void add_decision(const Story *story, const Lesson *lesson, Text *out)
{
    Decision decision = decision_of(story);
    if (decision.kind == DECIDED_BY_MOVE) {
        const MoveValue *move = &story->analysis->moves[decision.ply - 1];
        add_line(out, STYLE_BOLD, "The deciding move was ply %d: %s played %s.", decision.ply,
                 story->replay->players[move->player - 1], phrase_of(story, move->move).text);
    } else if (decision.kind == DECIDED_BY_OPENING) {
        add_line(out, STYLE_BOLD, "The given opening decided the game, at ply %d.", decision.ply);
    } else if (decision.kind == DECIDED_FROM_START && lesson->ply) {
        add_line(out, STYLE_BOLD, "Against perfect play, the game was lost from the start.");
    } else {
        add_line(out, STYLE_BOLD, "%s", decision_phrase(decision.kind));
    }
}

static void add_lesson(const Story *story, Text *out)
{
    const ReplayedGame *replay = story->replay;
    Lesson lesson =
        analysis_lesson(story->analysis, replay->history.game, replay->opening, replay->winner, 0);
    add_decision(story, &lesson, out);
    if (!lesson.ply)
        return;
    if (lesson.ply != decision_of(story).ply)
        add_line(out, STYLE_BOLD, "Ply %d was a plain blunder by %s.", lesson.ply,
                 replay->players[story->analysis->moves[lesson.ply - 1].player - 1]);
    text_add_paragraph(out, "  ", lesson.sentence);
}

static void add_analysis(const Story *story, Text *out)
{
    text_add_char(out, '\n');
    add_line(out, STYLE_BOLD, "Analysis");
    text_add(out, "  For the mover, W9 is a win in 9 plies, L4 a loss in 4, and D a draw.\n");
    for (int ply = 1; ply <= story->analysis->length; ply++)
        if (error_phrase(story, ply))
            add_mistake(story, ply, out);
    int unknown = analysis_unknown_count(story->analysis);
    if (unknown > 0)
        text_format(out, "  Time ran out with %d move%s unsolved (?). --budget gives it longer.\n",
                    unknown, plural(unknown));
    if (unknown > 0 && story->replay->history.game->source)
        text_add(out, "  This game has no solver, and a search proves only moves near the end.\n");
    if (!replayed_game_is_exam(story->replay))
        add_lesson(story, out);
}

/* An engine that prints in a loop would otherwise bury the rest under thousands of lines. */
static void add_without_repeats(const char *lines, Text *out)
{
    enum { FEWEST_FOLDED = 4 };
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        length += lines[length] == '\n';
        size_t count = 1;
        while (strncmp(lines, lines + count * length, length) == 0 && lines[length - 1] == '\n')
            count++;
        text_add_bytes(out, lines, count < FEWEST_FOLDED ? count * length : length);
        if (count >= FEWEST_FOLDED)
            text_format(out, "[the same line %zu more times]\n", count - 1);
        lines += count * length;
    }
}

void story_add_quoted(const char *title, const char *player, const Text *words, Text *out)
{
    if (words->length == 0)
        return;
    text_add_char(out, '\n');
    add_line(out, STYLE_BOLD, "%s %s", title, player);
    Text clean = {0}; /* a NUL must not end it early */
    Text folded = {0};
    text_add_clean(&clean, words->data, words->length);
    add_without_repeats(text_string(&clean), &folded);
    text_add_paragraph(out, "  | ", text_string(&folded));
    text_free(&clean);
    text_free(&folded);
}

void story_add_ending(const Story *story, Text *out)
{
    const ReplayedGame *replay = story->replay;
    story_add_verdict(story, out);
    if (story->analysis)
        add_analysis(story, out);
    for (int seat = 1; seat <= 2; seat++) {
        Text evidence = {0};
        RecordedFault fault;
        if (replayed_game_fault(replay, seat, &fault))
            text_add(&evidence, fault.evidence);
        story_add_quoted("Evidence from", replay->players[seat - 1], &evidence, out);
        text_free(&evidence);
    }
}

void story_add_logs(const Story *story, Text *out)
{
    const ReplayedGame *replay = story->replay;
    for (int seat = 1; seat <= 2; seat++) {
        Text log = {0};
        LogName name = {replay->id, replay->attempt, seat};
        if (engine_logs_read(story->folder->path, name, &log))
            story_add_quoted("Log of", replay->players[seat - 1], &log, out);
        text_free(&log);
    }
}
