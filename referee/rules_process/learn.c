#include "rules_process/learn.h"

#include <stdlib.h>

#include "rules_file/answers.h"
#include "rules_process/worker.h"

struct Learner {
    RulesWorker *worker;
    LearnHandler on_learned;
    void *owner;
    Query query;
    History line;
    Text more, question;
    HeldFacts held;
    char *illegal_move; /* while that is the question */
    Text explanation;
};

static void on_reply(void *owner, char *reply, const Error *failure)
{
    Learner *learner = owner;
    Error error;
    if (learner->illegal_move) {
        text_truncate(&learner->explanation, 0);
        rules_add_explanation(reply, learner->illegal_move, &learner->explanation);
        string_replace(&learner->illegal_move, NULL);
        failure = NULL;
    } else if (reply && !answers_take(&learner->query, reply, &learner->held, &error))
        failure = &error;
    learner->on_learned(learner->owner, failure);
}

Learner *learner_open(uv_loop_t *loop, int core, LearnHandler on_learned, void *owner)
{
    Learner *learner = allocate(1, sizeof *learner);
    learner->worker = worker_open(loop, core, on_reply, learner);
    learner->on_learned = on_learned;
    learner->owner = owner;
    return learner;
}

void learner_close(Learner *learner)
{
    worker_close(learner->worker);
    learner_release(learner);
    text_free(&learner->more);
    text_free(&learner->question);
    text_free(&learner->explanation);
    free(learner->illegal_move);
    free(learner);
}

/* Nothing else may reach the wire. */
static void copy_moves(const char *text, int most, Text *moves)
{
    char *words = string_copy(text);
    char *rest = NULL;
    text_truncate(moves, 0);
    for (const char *word = strtok_r(words, " ", &rest); word && is_move_word(word) && most-- > 0;
         word = strtok_r(NULL, " ", &rest))
        text_format(moves, " %s", word);
    free(words);
}

void learner_ask(Learner *learner, const Query *query)
{
    learner->line = *query->line;
    copy_moves(query->more ? query->more : "", MAX_PLIES - query->line->length, &learner->more);
    learner->query = (Query){&learner->line, text_string(&learner->more), query->first,
                             query->wants | WANT_LEGAL};
    text_truncate(&learner->question, 0);
    wire_ask_facts(&learner->query, &learner->question);
    worker_ask(learner->worker, learner->line.game, &learner->question);
}

void learner_explain(Learner *learner, const History *line, const char *move)
{
    learner->illegal_move = string_copy(move);
    text_truncate(&learner->question, 0);
    wire_ask_explanation(line, move, &learner->question);
    worker_ask(learner->worker, line->game, &learner->question);
}

const char *learner_explanation(const Learner *learner)
{
    return text_string(&learner->explanation);
}

bool learner_knows(Learner *learner, const History *line, unsigned wants)
{
    Facts *facts = answers_find(line, wants | WANT_LEGAL);
    if (facts)
        held_facts_add(&learner->held, facts);
    return facts != NULL;
}

void learner_release(Learner *learner)
{
    held_facts_release(&learner->held);
}
