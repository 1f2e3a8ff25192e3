/* An engine whose bank ran out: where the time went, and how to make it last. */
#include "match/diagnosis/finding.h"

static BankedMove slowest_move(const Bank *bank)
{
    BankedMove slowest = {0};
    for (size_t i = 0; i < bank->moves.count; i++)
        if (bank->moves.items[i].billed >= slowest.billed)
            slowest = bank->moves.items[i];
    return slowest;
}

static Nanos time_asleep(const Bank *bank)
{
    Nanos asleep = 0;
    for (size_t i = 0; i < bank->moves.count; i++)
        asleep += bank->moves.items[i].billed - bank->moves.items[i].cpu;
    return asleep;
}

bool has_emptied_bank(const Symptoms *symptoms)
{
    return symptoms->history && symptoms->bank && bank_sets_limit(symptoms->bank);
}

void state_empty_bank(Finding *finding)
{
    const Bank *bank = finding->symptoms->bank;
    Text *detail = &finding->detail;
    text_format(detail, "Its bank of %s ran out at ply %d.",
                bank_label(bank->settings->bank, bank->settings->increment).text,
                finding->symptoms->history->length + 1);
    if (bank->moves.count == 0) {
        text_add(detail, " All of it went on this move, its first.");
        return;
    }
    BankedMove slowest = slowest_move(bank);
    if (bank->moves.count == 1)
        text_format(detail, " Its move at ply %d took %.0f ms", slowest.ply,
                    in_milliseconds(slowest.billed));
    else
        text_format(detail, " Its %zu earlier moves took %.0f ms, the slowest %.1f ms at ply %d",
                    bank->moves.count, in_milliseconds(bank->spent),
                    in_milliseconds(slowest.billed), slowest.ply);
    text_format(detail, ", which left %.0f ms for this one.", in_milliseconds(bank_left(bank)));
}

const char *how_to_budget(const Settings *settings)
{
    return settings->increment
               ? "\"time_ms\" is only the most that a move may take: spend about a twentieth of "
                 "\"bank_ms\" on each, plus half of \"increment_ms\""
               : "\"time_ms\" is only the most that a move may take: spend about a twentieth of "
                 "\"bank_ms\" on each";
}

bool explain_spent_bank(Finding *finding)
{
    const Bank *bank = finding->symptoms->bank;
    /* A move that took far longer than any before it has a cause of its own. */
    if (bank->moves.count == 0 || bank_left(bank) > 2 * slowest_move(bank).billed)
        return false;
    if (time_asleep(bank) > bank->spent / 2)
        return conclude(finding, "bank_spent",
                        "It was asleep for %.0f ms of that time. Remove any sleep, since that "
                        "comes off the bank too.",
                        in_milliseconds(time_asleep(bank)));
    return conclude(finding, "bank_spent",
                    "The bank must last the whole game, and %s. Watch %s, or search less deeply.",
                    how_to_budget(bank->settings), finding->phrases->clock);
}
