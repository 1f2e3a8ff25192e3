#include "analysis/replayed_bank.h"

#include <math.h>

/* An edited record may hold anything. */
#define MOST_BILLED (100 * HOUR)

static Nanos billed_for(const cJSON *ms)
{
    double microseconds = round(cJSON_GetNumberValue(ms) * 1000);
    return microseconds > 0 ? (Nanos)fmin(microseconds * MICROSECOND, MOST_BILLED) : 0;
}

Bank replayed_bank(const ReplayedGame *replay, const Settings *settings, int seat, int plies)
{
    Bank bank = {.settings = settings};
    const cJSON *ms = cJSON_GetArrayItem(json_get(replay->record, "ms"), 0);
    for (int ply = 1; ms && ply <= plies && ply <= MAX_PLIES; ply++, ms = ms->next)
        if (ply > replay->opening && replayed_game_mover(replay, ply) == seat)
            bank_pay(&bank, ply, (Timing){.billed = billed_for(ms)});
    return bank;
}

Nanos replayed_bank_left(const ReplayedGame *replay, const Settings *settings, int seat, int plies)
{
    Bank bank = replayed_bank(replay, settings, seat, plies);
    Nanos left = bank_left(&bank);
    bank_free(&bank);
    return left;
}

void replayed_bank_add_to_record(ReplayedGame *replay, const Settings *settings)
{
    if (!settings->bank)
        return;
    json_remove(replay->record, "bank_ms");
    cJSON *banks = cJSON_AddArrayToObject(replay->record, "bank_ms");
    for (int ply = 1; ply <= replay->plies; ply++) {
        Nanos left = replayed_bank_left(replay, settings, replayed_game_mover(replay, ply), ply);
        cJSON_AddItemToArray(banks, cJSON_CreateNumber(in_milliseconds(left)));
    }
}

/* Our engine has no margin to pass when it searches by a rules file. */
static bool is_exempt(const ReplayedGame *replay, const Settings *settings, int seat)
{
    const cJSON *fingerprint =
        cJSON_GetArrayItem(json_get(replay->record, "fingerprints"), seat - 1);
    return settings->game->source &&
           string_starts_with(cJSON_GetStringValue(fingerprint) ?: "", "@");
}

/* The ply of the first move that was too dear, or 0. */
static int find_overdraft(const Bank *whole)
{
    Bank bank = {.settings = whole->settings};
    int ply = 0;
    for (size_t i = 0; i < whole->moves.count && !ply; i++) {
        BankedMove move = whole->moves.items[i];
        if (move.billed > bank_balance(&bank) + bank.settings->margin)
            ply = move.ply;
        bank_pay(&bank, move.ply, (Timing){.billed = move.billed});
    }
    bank_free(&bank);
    return ply;
}

bool replayed_bank_check(const ReplayedGame *replay, const Settings *settings, Error *error)
{
    for (int seat = 1; seat <= 2 && settings->bank; seat++) {
        Bank bank = replayed_bank(replay, settings, seat, replay->plies);
        int ply = find_overdraft(&bank);
        bank_free(&bank);
        if (ply && !is_exempt(replay, settings, seat))
            return fail_usage(
                error, "by \"ms\", the bank of player %d ran out at ply %d, but that move stands",
                seat, ply);
    }
    return true;
}
