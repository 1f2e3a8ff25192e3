#include "rules_file/answers.h"

#include <stdlib.h>

void held_facts_add(HeldFacts *held, Facts *facts)
{
    facts->holds++;
    LIST_ADD(held, facts);
}

void held_facts_release(HeldFacts *held)
{
    for (size_t i = 0; i < held->count; i++)
        held->items[i]->holds--;
    free(held->items);
    *held = (HeldFacts){0};
}

static bool fail_two_answers(const History *line, const char *function, Error *error)
{
    /* A state that differs was most likely made so. */
    if (string_equal(function, "as_json"))
        function = line->length > 0 ? "next_state" : "start_state";
    error_set(error, STATUS_USAGE,
              "%s.py, line %d: %s gave two answers for one position. Have every function depend on "
              "its arguments alone, and leave them unchanged: no chance, clock or changing global",
              line->game->name, rules_file_line_of(rules_file_of(line->game), function), function);
    Text moves = {0};
    history_write(line, &moves);
    error_add_line_of_play(error, text_string(&moves));
    text_free(&moves);
    return false;
}

static Facts *take_position(const History *line, unsigned wants, char **rest, Error *error)
{
    FactsCache *cache = &rules_file_of(line->game)->cache;
    Facts said;
    Facts *kept = facts_cache_find(cache, line);
    bool is_fine = (wire_read_facts(rest, wants, &said) &&
                    (line->length < MAX_PLIES || said.outcome != OUTCOME_OPEN)) ||
                   wire_fail_garbled(line->game, error);
    const char *function = is_fine && kept ? facts_disagreement(kept, &said) : NULL;
    if (function)
        is_fine = fail_two_answers(line, function, error);
    kept = is_fine ? facts_cache_add(cache, line, &said) : NULL;
    facts_free(&said);
    return kept;
}

/* The legal move that the next of some words names. */
static Move take_move(const Facts *facts, const char **words)
{
    *words += strspn(*words, " ");
    const char *word = *words;
    size_t length = strcspn(word, " ");
    *words += length;
    for (int i = 0; i < facts->legal_count; i++) {
        Label label = move_label(facts->legal[i]);
        if (strlen(label.text) == length && memcmp(label.text, word, length) == 0)
            return facts->legal[i];
    }
    return NOT_A_MOVE;
}

bool answers_take(const Query *query, char *reply, HeldFacts *held, Error *error)
{
    const Game *game = query->line->game;
    char *rest = wire_open_reply(game, reply, error);
    if (!rest)
        return false;
    facts_cache_trim(&rules_file_of(game)->cache);
    History line = *query->line;
    const char *more = query->more ? query->more : "";
    for (line.length = query->first;;) {
        Facts *facts = take_position(&line, query->wants, &rest, error);
        if (!facts)
            return false;
        if (held)
            held_facts_add(held, facts);
        bool is_in_line = line.length < query->line->length;
        if (!rest)
            return !is_in_line || fail_two_answers(&line, "legal_moves", error);
        Move move = is_in_line ? line.moves[line.length] : take_move(facts, &more);
        if (move == NOT_A_MOVE)
            return wire_fail_garbled(game, error);
        history_play(&line, move);
    }
}

bool answers_ask(const Query *query, Error *error)
{
    RulesFile *file = rules_file_of(query->line->game);
    Text question = {0};
    wire_ask_facts(query, &question);
    char *reply = file->ask(file->context, &file->game, &question, error);
    text_free(&question);
    return reply && answers_take(query, reply, NULL, error);
}

Facts *answers_find(const History *line, unsigned wants)
{
    Facts *facts = facts_cache_find(&rules_file_of(line->game)->cache, line);
    return facts && (facts->known & wants) == wants ? facts : NULL;
}

const Facts *answers_get(const History *line, unsigned wants)
{
    static const Facts drawn = {
        .outcome = OUTCOME_DRAW, .to_move = 1, .state = "{}", .picture = "null"};
    RulesFile *file = rules_file_of(line->game);
    file->ever_wanted |= wants;
    const Facts *facts = answers_find(line, wants);
    if (facts || file->has_failed)
        return facts ? facts : &drawn;

    /* A search that asks only for the outcome is at a leaf, and will want its score next. */
    Query query = {.line = line, .first = line->length};
    query.wants = wants & ~(unsigned)WANT_SCORE ? answers_usual_wants(line->game)
                                                : file->ever_wanted & WANT_SCORE;
    file->has_failed = !answers_ask(&query, &file->failure);
    return file->has_failed ? &drawn : answers_find(line, wants);
}
