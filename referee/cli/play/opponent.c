#include "cli/play/opponent.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "base/json_read.h"
#include "base/unicode.h"

enum { MOST_ATTEMPTS = 3 }; /* at a move that the host spoils */

static char *comment_of(const char *note)
{
    cJSON *fields = note ? json_parse(note, strlen(note)) : NULL;
    const char *comment = json_get_string(fields, "comment");
    Text line = {0};
    if (comment && *comment)
        text_add_clean_line(&line, comment, strlen(comment));
    cJSON_Delete(fields);
    return line.data;
}

static void on_answer(void *owner, const Answer *answer)
{
    Machine *machine = owner;
    machine->has_answer = true;
    string_replace(&machine->trouble, answer->kind == ANSWER_SPOILED ? answer->trouble : NULL);
    if (answer->kind == ANSWER_FAULT)
        machine->fault = fault_copy(answer->fault);
    if (answer->kind == ANSWER_MOVE) {
        machine->move = answer->move;
        free(machine->comment);
        machine->comment = comment_of(answer->note);
    }
}

bool machine_open(Machine *machine, Sitting *sitting, const Settings *settings, const char *entry,
                  Error *error)
{
    machine->sitting = sitting;
    /* One core, as in a tournament. */
    machine->player = player_open(&sitting->loop, settings, sched_getcpu(), on_answer, machine);
    return workbench_open(&machine->bench, &sitting->loop, settings, entry, error);
}

void machine_close(Machine *machine)
{
    if (machine->player)
        player_close(machine->player);
    workbench_close(&machine->bench);
    fault_free(&machine->fault);
    free(machine->comment);
    free(machine->trouble);
    *machine = (Machine){0};
}

static bool await(Machine *machine, Error *error)
{
    machine->has_answer = false;
    if (!sitting_wait(machine->sitting, &machine->has_answer, error))
        return false;
    return !machine->trouble || fail_host(error, "%s. That is no fault of %s: try again",
                                          machine->trouble, machine->bench.entry.name);
}

bool machine_start(Machine *machine, int seat, int32_t seed, Error *error)
{
    machine->seat = seat;
    machine->seed = seed;
    player_start(machine->player, &machine->bench.program, seat, seed);
    return await(machine, error);
}

bool machine_ask(Machine *machine, const Line *line, Error *error)
{
    /* Every turn is complete, so a new process can carry on a game that the host broke off. */
    for (int attempt = 1; !machine_has_faulted(machine); attempt++) {
        player_ask(machine->player, line);
        if (await(machine, error))
            break;
        if (error->status != STATUS_HOST || attempt == MOST_ATTEMPTS ||
            !machine_finish(machine, line, OUTCOME_DRAW, error) ||
            !machine_start(machine, machine->seat, machine->seed, error))
            return false;
    }
    return true;
}

bool machine_finish(Machine *machine, const Line *line, int winner, Error *error)
{
    Reason reason = machine_has_faulted(machine) ? machine->fault.reason : REASON_RULES;
    player_finish(machine->player, line, winner, reason);
    return await(machine, error);
}
