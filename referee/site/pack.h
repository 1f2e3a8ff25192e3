/* Makes a large report's data small, in a form that a browser can undo by itself. */
#pragma once

#include "base/text.h"

/* Adds the text gzipped, in base64. */
bool pack_text(const Text *text, Text *out, Error *error);
