/* A file's encoding, for one who must write the file back as it was. The file is worked on in a
 * narrow form, in which a comma or a quote is one byte: its own bytes, or UTF-8 for UTF-16. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *utf16;  /* iconv's name for the file's byte order; NULL if it is narrow itself */
    const char *narrow; /* iconv's name for the narrow form */
} FileEncoding;

/* False for UTF-16 that is damaged, and so could not be written back. */
bool encoding_narrow(const char *bytes, size_t length, FileEncoding *encoding, Text *narrow);
/* The reverse. */
void encoding_widen(const FileEncoding *encoding, const Text *narrow, Text *out);

/* From the narrow form to UTF-8. */
void encoding_add_decoded(const FileEncoding *encoding, const Text *narrow, Text *out);
/* From UTF-8 to the narrow form. A character that it lacks becomes the nearest that it has. */
void encoding_add_encoded(const FileEncoding *encoding, const char *utf8, Text *out);
