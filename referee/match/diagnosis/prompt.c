/* An engine that asks a person a question, and gets our message for the answer. */
#include "match/diagnosis/finding.h"

bool conclude_prompt(Finding *finding)
{
    return conclude(finding, "input_prompt",
                    "A prompt, or some other extra read of stdin, took the \"%s\" message for its "
                    "answer. Nobody is at the keyboard: remove any question, such as %s, and put "
                    "your choice in the code.",
                    finding->symptoms->history ? "turn" : "start", finding->phrases->prompt);
}

static bool ends_with_one_of(const char *text, const char *marks)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(" \n", text[length - 1]))
        length--;
    return length > 0 && strchr(marks, text[length - 1]);
}

/* A question may end with its choices, as in "(y/n)". A whole line that ends in a colon
 * is more often a heading. */
bool explain_prompt(Finding *finding, bool has_misread)
{
    const Symptoms *symptoms = finding->symptoms;
    return (ends_with_one_of(symptoms->unfinished_line, "?:>)]") ||
            (has_misread && ends_with_one_of(symptoms->chatter, "?:>"))) &&
           conclude_prompt(finding);
}
