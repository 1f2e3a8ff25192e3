#include "rules_process/rules_check.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/random.h"
#include "os/now.h"
#include "rules/options.h"
#include "rules_file/answers.h"
#include "rules_process/waited_worker.h"
#include "submission/student_rules.h"

/* The first games are quick ones, so that there is time to find a game that never ends. Two engines
 * that always take the first move, or the last, are the likeliest to go round in circles. */
enum { QUICK_RANDOM_GAME, FIRST_MOVE_GAME, LAST_MOVE_GAME, QUICK_GAMES };
enum { CLOSELY_CHECKED_PLIES = 6 };

typedef struct {
    History line;
    WaitedWorker *second_process;
    CheckLength length;
    Nanos deadline;
    RulesSummary *summary;
} RulesCheck;

static const Facts *examine(RulesCheck *check, bool is_close, Error *error)
{
    const History *line = &check->line;
    Query query = {.line = line, .first = line->length};
    query.wants = WANT_LEGAL | WANT_STATE | WANT_PICTURE | WANT_SCORE;
    if (is_close)
        query.wants |= WANT_CHECKED;
    if (!answers_ask(&query, error))
        return NULL;
    const Facts *facts = answers_find(line, WANT_LEGAL);
    RulesSummary *summary = check->summary;
    summary->positions++;
    summary->has_moved[facts->to_move] |= facts->legal_count > 0;
    summary->most_plies = MAX(summary->most_plies, line->length);
    summary->most_moves = MAX(summary->most_moves, facts->legal_count);
    summary->most_state_bytes = MAX(summary->most_state_bytes, strlen(facts->state));
    summary->lacks_picture |= string_equal(facts->picture, "null");
    static const char *const keys[] = {"\"legal\":", "\"state\":", "\"history\":"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strstr(facts->state, keys[i]))
            summary->message_key = keys[i];
    return facts;
}

/* In a tournament several processes run the file, and they must agree. */
static bool replay_elsewhere(RulesCheck *check, Error *error)
{
    Query query = {.line = &check->line, .wants = WANT_LEGAL | WANT_STATE | WANT_SCORE | WANT_ANEW};
    Text question = {0};
    wire_ask_facts(&query, &question);
    char *reply = waited_worker_ask(check->second_process, check->line.game, &question, error);
    text_free(&question);
    return reply && answers_take(&query, reply, NULL, error);
}

/* How many plies ago the game was last in this state; 0 if it never was. */
static int find_cycle(Index *plies_by_state, const Facts *facts, int ply)
{
    size_t earlier = (size_t)ply;
    index_find(plies_by_state, hash_string(facts->state), &earlier);
    index_set(plies_by_state, hash_string(facts->state), (size_t)ply);
    return ply - (int)earlier;
}

static Move choose(const History *line, const Facts *facts, int number, int cycle, Random *random)
{
    for (int i = 0; cycle > 0 && i < facts->legal_count; i++)
        if (facts->legal[i] == line->moves[line->length - cycle])
            return facts->legal[i];
    return facts->legal[number == FIRST_MOVE_GAME  ? 0
                        : number == LAST_MOVE_GAME ? facts->legal_count - 1
                                                   : random_below(random, facts->legal_count)];
}

static bool play_game(RulesCheck *check, int number, Error *error)
{
    Random random = {scramble((uint64_t)number)};
    History *line = &check->line;
    history_rewind(line, 0);
    Index plies_by_state = {0};
    const Facts *facts = NULL;
    for (int cycle = 0;; history_play(line, choose(line, facts, number, cycle, &random))) {
        bool is_close = number == QUICK_RANDOM_GAME ? line->length < CLOSELY_CHECKED_PLIES
                                                    : number >= QUICK_GAMES && cycle == 0;
        facts = examine(check, is_close, error);
        if (!facts || facts->legal_count == 0 || monotonic_now() >= check->deadline)
            break;
        /* Engines that come back to a state tend to go round again, so every other game does. */
        if (check->length == CHECK_IN_FULL && number % 2 == 0)
            cycle = find_cycle(&plies_by_state, facts, line->length);
    }
    index_free(&plies_by_state);
    if (facts && facts->outcome != OUTCOME_OPEN) {
        check->summary->games++;
        check->summary->outcomes[facts->outcome]++;
    }
    return facts && replay_elsewhere(check, error);
}

bool rules_check(const Game *game, const Options *options, CheckLength length,
                 RulesSummary *summary, Error *error)
{
    int games = length == CHECK_IN_FULL ? 1000 : 10;
    RulesCheck check = {
        .line = history_start(game, options),
        .second_process = waited_worker_open(error),
        .length = length,
        .deadline = monotonic_now() + (length == CHECK_IN_FULL ? 3 : 1) * SECOND,
        .summary = summary,
    };
    *summary = (RulesSummary){0};
    if (!check.second_process)
        return false;
    bool is_fine = true;
    for (int number = 0; is_fine && number < games && monotonic_now() < check.deadline; number++)
        is_fine = play_game(&check, number, error);
    waited_worker_close(check.second_process);
    return is_fine;
}

static bool check_source(const char *name, const char *source, Error *error)
{
    WaitedWorker *worker = waited_worker_open(error);
    if (!worker)
        return false;
    RulesFile *file = rules_file_open(name, source, waited_worker_ask, worker, error);
    Options options = file ? options_preset(&file->game) : (Options){0};
    bool is_fine =
        file && rules_check(&file->game, &options, CHECK_BRIEFLY, &(RulesSummary){0}, error);
    waited_worker_close(worker);
    if (file)
        rules_file_close(file);
    return is_fine;
}

bool rules_check_students_part(const Game *game, Error *error)
{
    char *part = student_rules_cut(game->source);
    bool is_fine = string_equal(part, game->source) || check_source(game->name, part, error);
    free(part);
    if (!is_fine && error->status == STATUS_USAGE)
        error_append(error, ". Students get only what is above `# not for students`, so move up "
                            "all that the rules need");
    return is_fine;
}
