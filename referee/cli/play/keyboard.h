/* The words that the person types or pipes in. Spaces, commas and line ends part them. */
#pragma once

#include "base/text_lines.h"
#include "os/event_loop.h"

/* It must not move once it is open. */
typedef struct {
    EventLoop *loop;
    TextLines lines;
    size_t next; /* where the unread part of the line starts */
    bool is_terminal;
    Text word;
} Keyboard;

void keyboard_open(Keyboard *keyboard, EventLoop *loop);
void keyboard_close(Keyboard *keyboard);

/* Prompts, and returns the next word, cleaned. NULL at the end of input, on an interrupt, and when
 * nobody can see the prompt. */
const char *keyboard_ask(Keyboard *keyboard, const char *prompt);

/* After a mistake, whatever a person typed ahead on that line no longer fits the game. */
void keyboard_forget_typed_ahead(Keyboard *keyboard);
