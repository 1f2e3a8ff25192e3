/* The engine's own words, for those who may see them. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/unicode.h"
#include "match/diagnosis/finding.h"

enum { MOVE_BYTES = 100, OUTPUT_BYTES = 200, ERRORS_BYTES = 1200 };

static size_t length_without_final_newlines(const char *text)
{
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    return length;
}

static void add_start(Text *out, const char *heading, const char *text, size_t limit)
{
    size_t length = length_without_final_newlines(text);
    if (length == 0)
        return;
    size_t kept = utf8_fit(text, length, limit);
    text_format(out, "%s%s:\n", out->length > 0 ? "\n" : "", heading);
    text_add_clean(out, text, kept);
    text_add(out, kept < length ? "..." : "");
}

static void add_end(Text *out, const char *heading, const char *text, size_t limit)
{
    size_t length = length_without_final_newlines(text);
    if (length == 0)
        return;
    size_t start = length > limit ? utf8_fit(text, length, length - limit) : 0;
    const char *newline = start > 0 ? memchr(text + start, '\n', length - start) : NULL;
    text_format(out, "%s%s:\n%s", out->length > 0 ? "\n" : "", heading, start > 0 ? "..." : "");
    if (newline)
        start = (size_t)(newline - text);
    text_add_clean(out, text + start, length - start);
}

/* Java, SBCL and Node name the error before a long backtrace, so the very end would miss it. */
static const char *find_headline(const char *errors)
{
    static const char *const headlines[] = {"Exception in thread", "Unhandled ", "FATAL ERROR",
                                            "Heap exhausted"};
    for (size_t i = 0; i < COUNT_OF(headlines); i++) {
        const char *headline = strstr(errors, headlines[i]);
        if (headline && strlen(headline) > ERRORS_BYTES)
            return headline;
    }
    return NULL;
}

static void add_without(Text *out, const char *line, size_t length, const char *directory)
{
    size_t skipped = directory ? strlen(directory) : 0;
    for (size_t i = 0; i < length; i++) {
        if (skipped > 1 && strncmp(line + i, directory, skipped) == 0 && line[i + skipped] == '/')
            i += skipped;
        else
            text_add_char(out, line[i]);
    }
}

/* As in `7: (SB-INT:LOAD-AS-SOURCE ...)` or `8: ((LAMBDA (SB-KERNEL:FORM ...`. */
static bool is_frame_of_sbcl(const char *line, size_t length)
{
    size_t digits = strspn(line, "0123456789");
    if (digits == 0 || !string_starts_with(line + digits, ": ("))
        return false;
    const char *function = line + digits + strlen(": (");
    return string_starts_with(function, "SB-") ||
           (*function == '(' && memmem(line, length, "SB-", strlen("SB-")));
}

/* Leaves out what would crowd out the error: repeated lines, SBCL's own calls, and our long path to
 * the source. */
static char *shortened(const char *errors, const char *directory)
{
    Text out = {0};
    while (*errors) {
        size_t length = strcspn(errors, "\n");
        length += errors[length] == '\n';
        if (!is_frame_of_sbcl(errors, length))
            add_without(&out, errors, length, directory);
        int repeats = 0;
        for (; strncmp(errors, errors + length, length) == 0; errors += length)
            repeats++;
        if (repeats > 0)
            text_format(&out, "[that line %d more time%s]\n", repeats, plural(repeats));
        errors += length;
    }
    return text_take(&out);
}

/* The lines before it answer the same message, which we sent many times. */
static const char *last_line(const char *text)
{
    const char *newline = memrchr(text, '\n', length_without_final_newlines(text));
    return newline ? newline + 1 : text;
}

char *gather_evidence(const Symptoms *symptoms)
{
    Text out = {0};
    if (symptoms->failure == FAILURE_ILLEGAL_MOVE)
        add_start(&out, "move", symptoms->move, MOVE_BYTES);
    add_end(&out, "stdout", symptoms->chatter, OUTPUT_BYTES);
    add_start(&out, "stdout, with no newline", symptoms->unfinished_line, OUTPUT_BYTES);
    add_start(&out, LATE_OUTPUT, last_line(symptoms->output_after_close), OUTPUT_BYTES);
    char *errors = shortened(symptoms->errors, symptoms->directory);
    const char *headline = find_headline(errors);
    if (headline)
        add_start(&out, "stderr", headline, ERRORS_BYTES);
    else
        add_end(&out, "stderr", errors, ERRORS_BYTES);
    free(errors);
    return text_take(&out);
}
