#include "run/checker.h"

#include <sched.h>

enum { MOST_ATTEMPTS = 3 }; /* at a drill that the host spoils */

static void on_answer(void *owner, const Answer *answer)
{
    Examiner *examiner = owner;
    examiner->has_answer = true;
    examiner->answer = *answer;
}

static void on_line(void *owner, char direction, const char *line, size_t length)
{
    Examiner *examiner = owner;
    if (examiner->transcript)
        transcript_add(examiner->transcript, direction, line, length);
}

void examiner_open(Examiner *examiner, EventLoop *loop, const Settings *settings)
{
    *examiner = (Examiner){.loop = loop};
    /* A tournament gives an engine one core, so threads must not help it here either. */
    examiner->player = player_open(&loop->loop, settings, sched_getcpu(), on_answer, examiner);
    player_show_transcript(examiner->player, on_line);
}

void examiner_close(Examiner *examiner)
{
    player_close(examiner->player);
}

/* Whether the answer was of that kind. If not, the trial or the error says what came. */
static bool await(Examiner *examiner, AnswerKind kind, Trial *trial, Error *error)
{
    if (!event_loop_wait(examiner->loop, &examiner->has_answer, error))
        return false;
    examiner->has_answer = false;
    const Answer *answer = &examiner->answer;
    if (answer->kind == ANSWER_HOST_FAILED)
        return fail_host(error, "%s. That is not the engine's fault: check it again",
                         answer->trouble);
    if (answer->kind == ANSWER_FAULT)
        trial->fault = fault_copy(answer->fault);
    return answer->kind == kind;
}

static void play(Examiner *examiner, const Drill *drill, int seat, Trial *trial, Error *error)
{
    History *history = &trial->history;
    Random random = {(uint64_t)history->length};
    while (!history_is_over(history) &&
           (drill->most_moves == 0 || trial->moves < drill->most_moves)) {
        if (history->game->to_move(&history->position) != seat) {
            history_play(history, drill_opponent_move(history, &random));
            continue;
        }
        player_ask(examiner->player, history);
        if (!await(examiner, ANSWER_MOVE, trial, error))
            return;
        history_play(history, examiner->answer.move);
        trial->moves++;
        if (examiner->answer.timing.billed > trial->slowest_move)
            trial->slowest_move = examiner->answer.timing.billed;
    }
}

/* A game that we break off looks to the engine like one that its opponent forfeited. */
static void finish(Examiner *examiner, int seat, Trial *trial, Error *error)
{
    const History *history = &trial->history;
    if (trial->fault.detail)
        player_finish(examiner->player, history, other_player(seat), trial->fault.reason);
    else if (history_is_over(history))
        player_finish(examiner->player, history, history->game->outcome(&history->position),
                      REASON_RULES);
    else
        player_finish(examiner->player, history, seat, REASON_TIMEOUT);
    if (await(examiner, ANSWER_FINISHED, trial, error))
        trial->peak_memory = player_peak_memory(examiner->player);
}

static void attempt(Examiner *examiner, const Program *program, const Drill *drill, Trial *trial,
                    Error *error)
{
    int seat = trial->history.game->to_move(&trial->history.position);
    examiner->transcript = &trial->transcript;
    player_start(examiner->player, program, seat, trial->history.length + 1);
    trial->was_ready = await(examiner, ANSWER_READY, trial, error);
    trial->startup = examiner->answer.timing.billed;
    if (trial->was_ready && drill)
        play(examiner, drill, seat, trial, error);
    examiner->transcript = NULL;
    if (!examiner->loop->interrupted)
        finish(examiner, seat, trial, error);
}

bool examiner_try(Examiner *examiner, const Program *program, const Drill *drill,
                  const History *start, Trial *trial, Error *error)
{
    *trial = (Trial){0};
    error->status = STATUS_HOST;
    for (int i = 0; i < MOST_ATTEMPTS && error->status == STATUS_HOST; i++) {
        trial_free(trial);
        trial->history = *start;
        error->status = STATUS_DONE;
        attempt(examiner, program, drill, trial, error);
    }
    return error->status == STATUS_DONE;
}

void trial_free(Trial *trial)
{
    fault_free(&trial->fault);
    transcript_free(&trial->transcript);
    *trial = (Trial){0};
}
