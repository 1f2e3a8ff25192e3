#include "run/check_totals.h"

#include <stdio.h>
#include <sys/param.h>

#include "match/time_limits.h"

enum { CLOSE_CALL_PERCENT = 80 };

Label trial_remark(const Trial *trial)
{
    Label remark = {0};
    if (trial->moves > 0)
        snprintf(remark.text, sizeof remark.text, "%d move%s", trial->moves, plural(trial->moves));
    else if (trial->was_ready)
        snprintf(remark.text, sizeof remark.text, "%.0f ms", in_milliseconds(trial->startup));
    return remark;
}

void check_totals_add(CheckTotals *totals, const Trial *trial)
{
    totals->moves += trial->moves;
    totals->slowest_move = MAX(totals->slowest_move, trial->slowest_move);
    totals->bank_used = MAX(totals->bank_used, trial->bank_used);
    totals->peak_memory = MAX(totals->peak_memory, trial->peak_memory);
    if (trial->fault.detail)
        totals->failed++;
    else
        totals->chatter_lines += trial->transcript.printed - trial->transcript.messages;
}

static void add_time(Strings *figures, const char *title, Nanos used, Nanos limit)
{
    Text line = {0};
    text_format(&line, "%s: %.1f ms", title, in_milliseconds(used));
    if (limit)
        text_format(&line, ", of %.0f ms", in_milliseconds(limit));
    strings_add_owned(figures, text_take(&line));
}

static bool is_close_call(int64_t used, int64_t limit)
{
    return limit && used > limit / 100 * CLOSE_CALL_PERCENT;
}

static void add_notes(const CheckTotals *totals, const Settings *settings, Strings *notes)
{
    if (is_close_call(totals->slowest_move, settings->time))
        strings_add(notes,
                    "The slowest move was close to the limit. Unless the engine watches the clock, "
                    "a slower machine may make it late.");
    if (is_close_call(totals->bank_used, settings->bank))
        strings_add(notes, "The bank ran low, and a longer game may empty it. Spend about a "
                           "twentieth of \"bank_ms\" on each move: \"time_ms\" is only the most "
                           "that one may take.");
    Nanos for_exam = settings_for_lone_move(settings).time;
    if (!settings->time && totals->slowest_move > for_exam)
        strings_add_owned(notes, string_format("If your course grades with an exam, one move there "
                                               "may take only %s.",
                                               duration_label(for_exam).text));
    if (is_close_call(totals->peak_memory, settings->memory) && totals->failed == 0)
        strings_add(notes, "Its peak was close to the memory limit.");
    if (totals->chatter_lines > 0)
        strings_add_owned(
            notes, string_format("%lld more line%s came on stdout, and we ignored "
                                 "that. Debugging belongs on stderr, and a turn takes "
                                 "one reply.",
                                 (long long)totals->chatter_lines, plural(totals->chatter_lines)));
}

void check_totals_describe(const CheckTotals *totals, const Settings *settings, Strings *figures,
                           Strings *notes)
{
    if (totals->moves > 0)
        add_time(figures, "Slowest move", totals->slowest_move, settings->time);
    if (totals->moves > 0 && settings->bank)
        add_time(figures, "Most of the bank used in a game", totals->bank_used, settings->bank);
    if (totals->peak_memory > 0)
        strings_add_owned(figures,
                          string_format("Peak memory: %.1f MB", (double)totals->peak_memory / MIB));
    add_notes(totals, settings, notes);
}
