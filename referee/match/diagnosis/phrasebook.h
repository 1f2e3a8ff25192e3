/* How each thing that we advise is done in a student's language. */
#pragma once

typedef struct {
    const char *language;
    const char *send_ready; /* code that prints the reply, with its newline, and flushes */
    const char *send_move;
    const char *send_named_move; /* one such as "d3"; NULL if `send_move` does that too */
    const char *read_lines;      /* a loop over the messages */
    const char *read_all;        /* the usual ways to read to the end by mistake */
    const char *prompt;          /* the usual way to ask a person */
    const char *debug;           /* prints to stderr */
    const char *clock;
    const char *scratch; /* finds the folder that an engine may write in */
} Phrasebook;

/* A language that we do not know gets plain words. */
const Phrasebook *phrasebook_for(const char *language);
