/* Turns what we saw of a failed engine into the cause and the fix. */
#pragma once

#include "match/bank.h"
#include "match/fault.h"
#include "match/process_exit.h"
#include "match/settings.h"
#include "rules/history.h"

typedef enum {
    FAILURE_NO_ANSWER, /* its time ran out */
    FAILURE_ENDED,     /* see `process_exit` */
    FAILURE_CLOSED_OUTPUT,
    FAILURE_CLOSED_INPUT,
    FAILURE_ILLEGAL_MOVE,
} Failure;

/* What an idle engine did when we sent it more input, before we closed its input. */
typedef enum {
    MORE_INPUT_NOT_SENT,
    MORE_INPUT_UNREAD,    /* it was asleep or stuck, and not waiting for us */
    MORE_INPUT_AWAITED,   /* it replied once we had repeated the message */
    MORE_INPUT_PILED_UP,  /* it printed or quit only after a great many messages */
    MORE_INPUT_HANDLED,   /* it acted on lines as they came: it printed, thought or quit */
    MORE_INPUT_SWALLOWED, /* it read everything, and did nothing */
} MoreInput;

typedef struct {
    MoreInput more_input;
    int asked, replies;  /* of the kind that we were waiting for; the first message counts too */
    bool is_reply_late;  /* it slept, or answered a later message, before any such reply */
    bool slept_on;       /* after its input was closed, until we ended it */
    bool was_pushed_out; /* a reply of the other kind followed one */
} Probed;

/* A path in its stderr that this machine has, and the sandbox keeps closed. */
typedef struct {
    char *printed;     /* as the program spelled it; NULL for none */
    char *public_name; /* with its links followed; NULL when it must stay in the evidence */
} ClosedPath;

/* The texts are never NULL. They are cleaned, and only their last few kilobytes are kept. */
typedef struct {
    Failure failure;
    const Settings *settings;
    const char *language;   /* as in Program */
    const char *directory;  /* as in Program; may be NULL */
    bool only_defines;      /* as in Program */
    int64_t heap;           /* as in Program */
    const History *history; /* the game when it was asked to move; NULL before it was ready */
    int moves_made;         /* by this engine in this game */
    const Bank *bank;       /* as it was before this move; may be NULL without --bank */
    Timing timing;
    ProcessExit process_exit;
    ClosedPath closed;

    /* It had no answer and was using no CPU, so we probed it. */
    bool was_idle;
    bool left_input_unread;
    Probed probed;
    const char *output_after_close;
    const char *errors_after_close; /* may be NULL */

    const char *move;            /* the value of an illegal "move", as the engine spelled it */
    const char *broken_rule;     /* what forbids that move; with NULL, the game is asked */
    const char *chatter;         /* whole lines of stdout since the message that it failed */
    const char *unfinished_line; /* stdout after the last newline */
    const char *errors;          /* stderr */
} Symptoms;

Fault diagnose(const Symptoms *symptoms);
/* The word that the game would be asked to explain. False if `spelling` is not much like a move. */
bool diagnosis_read_move(const History *history, const char *spelling, Label *word);
