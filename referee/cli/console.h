/* What commands print in common. Results go to stdout, and all else to stderr. */
#pragma once

#include <stdio.h>

#include "base/text.h"
#include "store/folder.h"

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_BAD } Style;

/* The escape code that starts a style; "" off a terminal and under NO_COLOR. */
const char *console_style(FILE *stream, Style style);
/* Whether the stream is a terminal that takes escape codes. */
bool console_is_terminal(FILE *stream);
/* 80 when unknown. */
int console_width(FILE *stream);

/* These clean what they print, so it may hold anyone's text. Each ends the line. */
void console_note(const char *format, ...) PRINTF_LIKE(1);
void console_warn(const char *format, ...) PRINTF_LIKE(1);
/* Returns the error's exit code. */
Status console_fail(const Error *error);

/* The three above. */
extern const Notifier console_notifier;

/* folder_open_and_warn, on the console. */
bool console_open_folder(Folder *folder, const char *path, FolderMode mode, Error *error);
