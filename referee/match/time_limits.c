#include "match/time_limits.h"

#include <math.h>
#include <stdio.h>
#include <sys/param.h>

#include "base/json_write.h"

/* Twice what the starters plan to spend on a first move. */
enum { LONE_MOVES_IN_A_BANK = 10 };

TimePhrase time_limits_phrase(const Settings *settings)
{
    Text words = {0};
    if (settings->bank)
        text_format(&words, "%s a game", duration_label(settings->bank).text);
    if (settings->increment)
        text_format(&words, " plus %s a move", duration_label(settings->increment).text);
    if (settings->time)
        text_format(&words, settings->bank ? " (at most %s a move)" : "%s a move",
                    duration_label(settings->time).text);
    TimePhrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s", text_string(&words));
    text_free(&words);
    return phrase;
}

void time_limits_write(const Settings *settings, Text *out)
{
    if (settings->time)
        json_milliseconds(out, "time_ms", settings->time);
    else
        json_null(out, "time_ms");
    if (settings->bank) {
        json_milliseconds(out, "bank_ms", settings->bank);
        json_milliseconds(out, "increment_ms", settings->increment);
    }
}

Settings settings_for_lone_move(const Settings *settings)
{
    Settings lone = *settings;
    if (!settings->bank)
        return lone;
    Nanos share = settings->bank / LONE_MOVES_IN_A_BANK + settings->increment;
    lone.time = MIN(settings->time ?: roundup(share, MILLISECOND), settings->bank);
    return lone;
}

double time_limits_longest_game(const Settings *settings, int plies)
{
    double by_moves = (double)(settings->time + settings->margin) * plies;
    double by_banks =
        2 * (double)(settings->bank + settings->margin) + (double)settings->increment * plies;
    return fmin(settings->time ? by_moves : INFINITY, settings->bank ? by_banks : INFINITY);
}

double time_limits_longest_lone_move(const Settings *settings)
{
    return (double)(settings_for_lone_move(settings).time + settings->margin);
}
