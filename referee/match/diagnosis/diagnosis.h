/* Turns what we saw of a failed engine into the cause and the fix. */
#pragma once

#include "match/fault.h"
#include "match/process_exit.h"
#include "match/settings.h"
#include "rules/history.h"

typedef enum {
    FAILURE_NO_ANSWER, /* its time ran out */
    FAILURE_ENDED,     /* see `ending` */
    FAILURE_CLOSED_OUTPUT,
    FAILURE_CLOSED_INPUT,
    FAILURE_ILLEGAL_MOVE,
} Failure;

/* What an idle engine did when we sent it more input, before we closed its input. */
typedef enum {
    MORE_INPUT_NOT_SENT,
    MORE_INPUT_UNREAD,    /* it was asleep or stuck, and not waiting for us */
    MORE_INPUT_HANDLED,   /* it acted on the lines as they came: its output buffer overflowed */
    MORE_INPUT_SWALLOWED, /* it read everything, and printed nothing */
} MoreInput;

/* The texts are never NULL. They are cleaned, and only their last few kilobytes are kept. */
typedef struct {
    Failure failure;
    const Settings *settings;
    const char *language;   /* as in Program */
    const char *directory;  /* as in Program; may be NULL */
    const History *history; /* the game when it was asked to move; NULL before it was ready */
    int moves_made;         /* by this engine in this game */
    Timing timing;
    ProcessExit process_exit;

    /* It had no answer and was using no CPU, so we closed its input to see what it would do. */
    bool was_idle;
    bool left_input_unread;
    MoreInput more_input;
    const char *output_after_close;
    const char *errors_after_close; /* may be NULL */

    const char *move;            /* the value of an illegal "move", as the engine spelled it */
    const char *chatter;         /* whole lines of stdout since the message that it failed */
    const char *unfinished_line; /* stdout after the last newline */
    const char *errors;          /* stderr */
} Symptoms;

Fault diagnose(const Symptoms *symptoms);
