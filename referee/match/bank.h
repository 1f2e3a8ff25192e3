/* One player's time for a whole game. What a move is billed comes off, and then the increment goes
 * on. A move that needs the margin leaves a debt, so a game has the margin only once. */
#pragma once

#include "match/fault.h"
#include "match/settings.h"
#include "protocol/messages.h"

typedef struct {
    int ply;
    Nanos billed, cpu;
} BankedMove;

/* All zeros but `settings` is a full one. Without --bank it sets no limit. */
typedef struct {
    const Settings *settings;
    LIST_OF(BankedMove) moves;
    Nanos spent;
} Bank;

void bank_pay(Bank *bank, int ply, Timing timing);
/* Gives back what was paid for that ply and later ones, which a person has taken back. */
void bank_rewind(Bank *bank, int ply);
void bank_free(Bank *bank);

/* Below zero when it is in debt. */
Nanos bank_balance(const Bank *bank);
/* The same, as it is told and shown: never below zero. */
Nanos bank_left(const Bank *bank);
/* Whether the next move is limited by the bank, and not by --time. */
bool bank_sets_limit(const Bank *bank);
/* The most that the next move may be billed, with the margin. */
Nanos bank_allowance(const Bank *bank);

/* What the messages say of the limits, as the bank now stands. */
TurnTime bank_turn_time(const Bank *bank);
StartMessage start_message_for(const Settings *settings, int seat, int32_t seed);
