#include "analysis/solve_order.h"

#include <stdlib.h>

/* A round of questions: the move that was played, the position, and then each legal move. */
enum { STEP_PLAYED, STEP_POSITION, STEP_FIRST_MOVE };

static bool is_known(Value value)
{
    return value.kind != VALUE_UNKNOWN;
}

/* The place in `values` that a step asks about. */
static int subject_of(const Topic *topic, int step)
{
    if (step >= STEP_FIRST_MOVE)
        return step - STEP_FIRST_MOVE;
    if (step == STEP_POSITION)
        return topic->legal.count;
    int played = 0;
    while (topic->legal.moves[played] != topic->findings->move)
        played++;
    return played;
}

/* The best value is given out only together with a move that reaches it. */
static void update_findings(const Topic *topic)
{
    MoveValue *findings = topic->findings;
    Value best = topic->values[subject_of(topic, STEP_POSITION)];
    findings->played = topic->values[subject_of(topic, STEP_PLAYED)];
    for (int i = 0; is_known(best) && i < topic->legal.count; i++) {
        if (value_compare(topic->values[i], best) == 0) {
            findings->best = best;
            findings->best_move = topic->legal.moves[i];
            return;
        }
    }
}

/* Unknown while the game goes on. */
static Value value_of_last_move(int outcome, int mover)
{
    if (outcome == OUTCOME_OPEN)
        return (Value){VALUE_UNKNOWN, 0};
    if (outcome == OUTCOME_DRAW)
        return (Value){VALUE_DRAW, 0};
    return (Value){outcome == mover ? VALUE_WIN : VALUE_LOSS, 1};
}

/* The solver takes no finished position, and a move that ends the game needs none. */
static Topic topic_make(const Line *line, int ply, MoveValue *findings)
{
    const Game *game = line->game;
    Line before = *line;
    line_rewind(&before, ply - 1);
    Topic topic = {line, ply, findings, game->legal_moves(&before.position), {{0}}};
    for (int i = 0; i < topic.legal.count; i++) {
        Position after = before.position;
        game->play(&after, topic.legal.moves[i]);
        topic.values[i] = value_of_last_move(game->outcome(&after), findings->player);
    }
    update_findings(&topic);
    return topic;
}

Inquiry inquiry_make(const Line *lines, Analysis *analyses, size_t count)
{
    Inquiry inquiry = {.lines = allocate(count, sizeof *lines)};
    for (size_t game = 0; game < count; game++) {
        inquiry.lines[game] = lines[game];
        analyses[game] = analysis_make(&lines[game]);
    }
    /* Late positions are quick, and what the solver learns there helps with the earlier ones. */
    for (int from_end = 0; from_end < MAX_PLIES; from_end++) {
        for (size_t game = 0; game < count; game++) {
            int ply = lines[game].length - from_end;
            if (ply >= 1)
                LIST_ADD(&inquiry.topics,
                         topic_make(&inquiry.lines[game], ply, &analyses[game].moves[ply - 1]));
        }
    }
    return inquiry;
}

void inquiry_free(Inquiry *inquiry)
{
    free(inquiry->lines);
    free(inquiry->topics.items);
}

static bool is_worth_asking(const Topic *topic, int step)
{
    bool seeks_best_move = is_known(topic->values[subject_of(topic, STEP_POSITION)]) &&
                           !is_known(topic->findings->best);
    return !is_known(topic->values[subject_of(topic, step)]) &&
           (step < STEP_FIRST_MOVE || seeks_best_move);
}

/* Moves on to the next step of this round that is worth asking, if there is one. */
static bool find_step(Inquiry *inquiry, const Topic *topic)
{
    for (; inquiry->step < STEP_FIRST_MOVE + topic->legal.count; inquiry->step++)
        if (is_worth_asking(topic, inquiry->step))
            return true;
    inquiry->step = STEP_PLAYED;
    return false;
}

static bool find_question(Inquiry *inquiry)
{
    for (; inquiry->topic < inquiry->topics.count; inquiry->topic++) {
        const Topic *topic = &inquiry->topics.items[inquiry->topic];
        bool is_found = find_step(inquiry, topic);
        if (!is_found && inquiry->insists)
            is_found = find_step(inquiry, topic); /* in a new round */
        if (is_found)
            return true;
    }
    if (inquiry->insists)
        return false;
    inquiry->insists = true;
    inquiry->topic = 0;
    return find_question(inquiry);
}

bool inquiry_ask(Inquiry *inquiry, Text *question)
{
    if (!find_question(inquiry))
        return false;
    const Topic *topic = &inquiry->topics.items[inquiry->topic];
    Line line = *topic->line;
    line_rewind(&line, topic->ply - 1);
    if (inquiry->step != STEP_POSITION)
        line_play(&line, topic->legal.moves[subject_of(topic, inquiry->step)]);
    line_write(&line, question);
    return true;
}

void inquiry_answer(Inquiry *inquiry, Value value)
{
    Topic *topic = &inquiry->topics.items[inquiry->topic];
    topic->values[subject_of(topic, inquiry->step)] =
        inquiry->step == STEP_POSITION ? value : value_before_move(value);
    update_findings(topic);
    inquiry->step++;
}
