#include "cli/play/opponent.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_read.h"
#include "base/unicode.h"
#include "builder/game_programs.h"

enum { MOST_ATTEMPTS = 3 }; /* at a move, when the host fails */

static char *comment_of(const char *note)
{
    cJSON *fields = note ? json_parse(note, strlen(note)) : NULL;
    const char *comment = json_get_string(fields, "comment");
    char *line = comment && *comment ? string_clean_line(comment) : NULL;
    cJSON_Delete(fields);
    return line;
}

static void on_answer(void *owner, const Answer *answer)
{
    Opponent *opponent = owner;
    opponent->has_answer = true;
    string_replace(&opponent->trouble,
                   answer->kind == ANSWER_HOST_FAILED ? answer->doubt->trouble.message : NULL);
    if (answer->kind == ANSWER_FAULT)
        opponent->fault = fault_copy(answer->fault);
    if (answer->kind == ANSWER_MOVE) {
        opponent->move = answer->move;
        opponent->bank_left = answer->bank_left;
        free(opponent->comment);
        opponent->comment = comment_of(answer->note);
    }
}

bool opponent_open(Opponent *opponent, EventLoop *loop, const Settings *settings,
                   const CourseOptions *course, const char *entry, Error *error)
{
    opponent->loop = loop;
    opponent->game = settings->game;
    opponent->has_bank = settings->bank > 0;
    /* One core, as in a tournament. */
    opponent->player = player_open(&loop->uv, settings, sched_getcpu(), on_answer, opponent);
    return temporary_build_open(&opponent->build, loop, settings, course, entry, error);
}

void opponent_close(Opponent *opponent)
{
    if (opponent->player)
        player_close(opponent->player);
    temporary_build_close(&opponent->build);
    fault_free(&opponent->fault);
    free(opponent->comment);
    free(opponent->trouble);
    *opponent = (Opponent){0};
}

static bool await(Opponent *opponent, Error *error)
{
    opponent->has_answer = false;
    if (!event_loop_wait(opponent->loop, &opponent->has_answer, error) ||
        !engine_check_fault(opponent->game, &opponent->build.program, &opponent->fault,
                            opponent->fault.evidence, error))
        return false;
    return !opponent->trouble || fail_host(error, "%s. That is no fault of %s: try again",
                                           opponent->trouble, opponent->build.entry.name);
}

bool opponent_start(Opponent *opponent, int seat, int32_t seed, Error *error)
{
    opponent->seat = seat;
    opponent->seed = seed;
    player_start(opponent->player, &opponent->build.program, seat, seed);
    return await(opponent, error);
}

bool opponent_ask(Opponent *opponent, const History *history, Error *error)
{
    /* Every turn is complete, so a new process can carry on a game that the host broke off. */
    for (int attempt = 1; !opponent_has_faulted(opponent); attempt++) {
        player_ask(opponent->player, history);
        bool is_answered = await(opponent, error);
        /* What it made of a position that the rules could not describe is not its fault. */
        if (!game_check(history->game, error))
            return false;
        if (is_answered)
            break;
        if (error->status != STATUS_HOST || attempt == MOST_ATTEMPTS ||
            !opponent_finish(opponent, history, OUTCOME_DRAW, error) ||
            !opponent_start(opponent, opponent->seat, opponent->seed, error))
            return false;
    }
    return true;
}

bool opponent_finish(Opponent *opponent, const History *history, int winner, Error *error)
{
    Reason reason = opponent_has_faulted(opponent) ? opponent->fault.reason : REASON_RULES;
    player_finish(opponent->player, history, winner, reason);
    return await(opponent, error);
}
