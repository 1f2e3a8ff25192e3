#include "match/bank.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Increments can pile up, and engines read milliseconds into 32 bits. */
#define MOST_TOLD (24 * HOUR)

void bank_pay(Bank *bank, int ply, Timing timing)
{
    assert(timing.billed >= 0);
    if (!bank->settings->bank)
        return;
    LIST_ADD(&bank->moves, (BankedMove){ply, timing.billed, MIN(timing.cpu, timing.billed)});
    bank->spent += timing.billed;
}

void bank_rewind(Bank *bank, int ply)
{
    while (bank->moves.count > 0 && bank->moves.items[bank->moves.count - 1].ply >= ply)
        bank->spent -= bank->moves.items[--bank->moves.count].billed;
}

void bank_free(Bank *bank)
{
    free(bank->moves.items);
    *bank = (Bank){.settings = bank->settings};
}

Nanos bank_balance(const Bank *bank)
{
    const Settings *settings = bank->settings;
    return settings->bank + (Nanos)bank->moves.count * settings->increment - bank->spent;
}

Nanos bank_left(const Bank *bank)
{
    return MAX(bank_balance(bank), 0);
}

bool bank_sets_limit(const Bank *bank)
{
    const Settings *settings = bank->settings;
    return settings->bank && (!settings->time || bank_balance(bank) <= settings->time);
}

Nanos bank_allowance(const Bank *bank)
{
    const Settings *settings = bank->settings;
    return (bank_sets_limit(bank) ? bank_balance(bank) : settings->time) + settings->margin;
}

TurnTime bank_turn_time(const Bank *bank)
{
    Nanos left = MIN(bank_left(bank), MOST_TOLD);
    return (TurnTime){.limit = bank_sets_limit(bank) ? left : bank->settings->time,
                      .has_bank = bank->settings->bank > 0,
                      .bank = left};
}

StartMessage start_message_for(const Settings *settings, int seat, int32_t seed)
{
    return (StartMessage){.game = settings->game,
                          .options = settings->options,
                          .player = seat,
                          .seed = seed,
                          .time = bank_turn_time(&(Bank){.settings = settings}),
                          .increment = settings->increment,
                          .startup = settings->startup,
                          .memory = settings->memory};
}
