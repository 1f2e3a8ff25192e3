#include "rules_process/rules_check.h"

#include <sys/param.h>

#include "base/random.h"
#include "os/now.h"
#include "rules_file/answers.h"
#include "rules_process/waited_worker.h"

/* The first games are quick ones, so that there is time to find a game that never ends. Two engines
 * that always take the first move, or the last, are the likeliest to go round in circles. */
enum { QUICK_RANDOM_GAME, FIRST_MOVE_GAME, LAST_MOVE_GAME, QUICK_GAMES };
enum { CLOSELY_CHECKED_PLIES = 6 };

typedef struct {
    History line;
    WaitedWorker *second_process;
    Nanos deadline;
    RulesSummary *summary;
} RulesCheck;

static const Facts *examine(RulesCheck *check, int number, Error *error)
{
    const History *line = &check->line;
    Query query = {.line = line, .first = line->length};
    query.wants = WANT_LEGAL | WANT_STATE | WANT_PICTURE | WANT_SCORE;
    if (number >= QUICK_GAMES || (number == 0 && line->length < CLOSELY_CHECKED_PLIES))
        query.wants |= WANT_CHECKED;
    if (!answers_ask(&query, error))
        return NULL;
    const Facts *facts = answers_find(line, WANT_LEGAL);
    RulesSummary *summary = check->summary;
    summary->positions++;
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

static bool play_game(RulesCheck *check, int number, Error *error)
{
    Random random = {scramble((uint64_t)number)};
    history_rewind(&check->line, 0);
    const Facts *facts = NULL;
    while ((facts = examine(check, number, error)) && facts->legal_count > 0 &&
           monotonic_now() < check->deadline) {
        int place = number == FIRST_MOVE_GAME  ? 0
                    : number == LAST_MOVE_GAME ? facts->legal_count - 1
                                               : random_below(&random, facts->legal_count);
        history_play(&check->line, facts->legal[place]);
    }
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
