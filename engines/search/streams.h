/* An engine's stdin and stdout. */
#pragma once

#include "base/text_lines.h"

TextLines input_open(void);
/* False if the input ended in a failed read. */
bool input_close(TextLines *input, Error *error);

/* Prints the text at once, and empties it. */
bool send_output(Text *text, Error *error);
