#include "run/game_runner.h"

#include <stdlib.h>

enum { HOPELESS_TIMEOUTS = 2 };

typedef struct {
    Player *player;
    const Contender *contender; /* whose process it may have kept */
    uint64_t last_game;
} Chair;

struct Table {
    uv_loop_t *loop;
    const Settings *settings;
    int core;
    TableHandler on_done;
    void *owner;

    Chair chairs[KEPT_ENGINES];
    Chair *seats[2];
    uint64_t games;
    bool is_busy;
    Assignment assignment;
    Match match;
    MatchAction action;
    int players_finishing;
};

static void empty_chair(Chair *chair)
{
    if (chair->player)
        player_close(chair->player);
    *chair = (Chair){0};
}

static Player *player_at(const Table *table, int seat)
{
    return table->seats[seat - 1]->player;
}

static void start_engine(Table *table, int seat)
{
    const Contender *contender = table->assignment.contenders[seat - 1];
    /* A class's engines that never say ready would otherwise cost hours of start-up limits. */
    player_doubt_start(player_at(table, seat),
                       !contender->has_started && contender->start_timeouts >= HOPELESS_TIMEOUTS);
    player_start(player_at(table, seat), &contender->program, seat,
                 identity_seed(&table->assignment.identity, seat));
}

static void act(Table *table, MatchAction action)
{
    const Match *match = &table->match;
    table->action = action;
    if (action.step == MATCH_START_ENGINE) {
        start_engine(table, action.seat);
    } else if (action.step == MATCH_ASK_FOR_MOVE) {
        player_ask(player_at(table, action.seat), &match->line);
    } else {
        table->players_finishing = 2;
        for (int seat = 1; seat <= 2; seat++)
            player_finish(player_at(table, seat), &match->line, match_winner(match),
                          match_reason(match));
    }
}

static void note_start(Table *table, const Answer *answer)
{
    Contender *contender = table->assignment.contenders[table->action.seat - 1];
    contender->has_started |= answer->kind == ANSWER_READY;
    contender->start_timeouts +=
        answer->kind == ANSWER_FAULT && answer->timing.billed > table->settings->startup;
}

static void spoil(Table *table, const char *trouble)
{
    char *kept = string_copy(trouble);
    table_abandon(table);
    table->on_done(table->owner, table, kept);
    free(kept);
}

static void on_answer(void *owner, const Answer *answer)
{
    Table *table = owner;
    if (table->action.step == MATCH_START_ENGINE)
        note_start(table, answer);
    switch (answer->kind) {
    case ANSWER_READY:
        act(table, match_on_ready(&table->match));
        break;
    case ANSWER_MOVE:
        act(table, match_on_move(&table->match, answer->move, answer->timing.billed, answer->note));
        break;
    case ANSWER_FAULT:
        act(table, match_on_fault(&table->match, answer->fault));
        break;
    case ANSWER_SPOILED:
        spoil(table, answer->trouble);
        break;
    case ANSWER_FINISHED:
        table->is_busy = --table->players_finishing > 0;
        if (!table->is_busy)
            table->on_done(table->owner, table, NULL);
        break;
    }
}

/* The chair that this contender had, or else the one that has been free the longest. */
static Chair *kept_chair(Table *table, const Contender *contender)
{
    Chair *oldest = &table->chairs[0];
    for (Chair *chair = table->chairs; chair < table->chairs + KEPT_ENGINES; chair++) {
        if (chair->contender == contender)
            return chair;
        if (chair->last_game < oldest->last_game)
            oldest = chair;
    }
    empty_chair(oldest);
    return oldest;
}

static Chair *take_chair(Table *table, int seat)
{
    const Contender *contender = table->assignment.contenders[seat - 1];
    Chair *chair = table->settings->reuse ? kept_chair(table, contender) : &table->chairs[seat - 1];
    if (!chair->player)
        chair->player = player_open(table->loop, table->settings, table->core, on_answer, table);
    chair->contender = contender;
    chair->last_game = table->games;
    return chair;
}

Table *table_open(uv_loop_t *loop, const Settings *settings, int core, TableHandler on_done,
                  void *owner)
{
    Table *table = allocate(1, sizeof *table);
    table->loop = loop;
    table->settings = settings;
    table->core = core;
    table->on_done = on_done;
    table->owner = owner;
    return table;
}

void table_close(Table *table)
{
    for (int i = 0; i < KEPT_ENGINES; i++)
        empty_chair(&table->chairs[i]);
    match_free(&table->match);
    free(table);
}

void table_play(Table *table, const Assignment *assignment, const Line *opening)
{
    table->assignment = *assignment;
    table->is_busy = true;
    table->games++;
    for (int seat = 1; seat <= 2; seat++)
        table->seats[seat - 1] = take_chair(table, seat);
    match_free(&table->match);
    act(table, match_begin(&table->match, opening));
}

void table_abandon(Table *table)
{
    for (int i = 0; i < KEPT_ENGINES; i++)
        empty_chair(&table->chairs[i]);
    table->is_busy = false;
}

bool table_is_busy(const Table *table)
{
    return table->is_busy;
}

const Assignment *table_assignment(const Table *table)
{
    return &table->assignment;
}

const Match *table_match(const Table *table)
{
    return &table->match;
}

const Text *table_log(Table *table, int seat)
{
    return player_log(player_at(table, seat));
}
