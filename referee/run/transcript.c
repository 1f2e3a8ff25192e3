#include "run/transcript.h"

#include <string.h>

#include "base/unicode.h"
#include "base/units.h"

enum { PRINTED_LINES_KEPT = 6, LONGEST_PRINTED_LINE = 200 };

static int steps_kept(const Transcript *transcript)
{
    return transcript->messages < MESSAGES_KEPT ? transcript->messages : MESSAGES_KEPT;
}

static void start_step(Transcript *transcript)
{
    if (transcript->messages >= MESSAGES_KEPT) {
        text_free(&transcript->steps[1].lines);
        memmove(&transcript->steps[1], &transcript->steps[2],
                (MESSAGES_KEPT - 2) * sizeof(TranscriptStep));
        transcript->steps[MESSAGES_KEPT - 1] = (TranscriptStep){0};
    }
    transcript->messages++;
}

void transcript_add(Transcript *transcript, char direction, const char *line, size_t length)
{
    if (direction == '>')
        start_step(transcript);
    TranscriptStep *step =
        &transcript->steps[transcript->messages > 0 ? steps_kept(transcript) - 1 : 0];
    size_t kept = length;
    if (direction == '<') {
        transcript->printed++;
        if (++step->printed > PRINTED_LINES_KEPT)
            return;
        kept = utf8_fit(line, length, LONGEST_PRINTED_LINE);
    }
    text_format(&step->lines, "%c ", direction);
    text_add_clean_line(&step->lines, line, kept);
    text_add(&step->lines, kept < length ? "...\n" : "\n");
}

void transcript_write(const Transcript *transcript, Text *out)
{
    int skipped = transcript->messages - steps_kept(transcript);
    for (int i = 0; i < steps_kept(transcript); i++) {
        const TranscriptStep *step = &transcript->steps[i];
        text_add(out, text_string(&step->lines));
        int64_t unseen = step->printed - PRINTED_LINES_KEPT;
        if (unseen > 0)
            text_format(out, "  (it printed %lld more line%s)\n", (long long)unseen,
                        plural(unseen));
        if (i == 0 && skipped > 0)
            text_format(out, "  (%d more turn%s)\n", skipped, plural(skipped));
    }
}

void transcript_free(Transcript *transcript)
{
    for (int i = 0; i < MESSAGES_KEPT; i++)
        text_free(&transcript->steps[i].lines);
    *transcript = (Transcript){0};
}
