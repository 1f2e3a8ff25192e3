/* An engine that is still running when its time is up. */
#include <string.h>

#include "base/memory.h"
#include "core/diagnosis/finding.h"

static long long milliseconds(Nanos duration)
{
    return duration / MILLISECOND;
}

static Nanos limit_of(const Symptoms *symptoms)
{
    return symptoms->line ? symptoms->settings->time : symptoms->settings->startup;
}

static bool was_computing(const Symptoms *symptoms)
{
    return !symptoms->was_idle && symptoms->timing.cpu > limit_of(symptoms) / 2;
}

static bool conclude_reads_to_end(Finding *finding)
{
    return conclude(finding, "reads_to_end",
                    "It reads stdin to its end before it answers, but the input stays open for the "
                    "whole game. In place of %s, read one line at a time and answer it at once: %s",
                    finding->phrases->read_all, finding->phrases->read_lines);
}

static bool conclude_not_flushed(Finding *finding)
{
    return conclude(finding, "not_flushed",
                    "Its reply stayed in its output buffer, because it did not flush. You must "
                    "flush stdout after every reply: %s",
                    how_to_reply(finding));
}

/* Node writes to a pipe at once, so its output is never held in a buffer. */
static bool can_hold_output(const Symptoms *symptoms)
{
    return !string_equal(symptoms->language, "javascript") &&
           !string_equal(symptoms->language, "shell");
}

/* Output that came only after the deadline, when we gave it more input or closed its input. */
static bool explain_held_output(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (!*symptoms->output_after_close || symptoms->more_input == MORE_INPUT_UNREAD)
        return false;
    bool is_reply = holds_reply(finding, symptoms->output_after_close);
    if (!is_reply && !explain_misprint(finding, symptoms->output_after_close))
        return false;
    if (!is_reply)
        text_add(&finding->detail, " And there is a second mistake.");

    if (!symptoms->line && symptoms->more_input == MORE_INPUT_SWALLOWED)
        return conclude_reads_to_end(finding);
    if (!can_hold_output(symptoms))
        return symptoms->moves_made == 0 ? conclude_reads_to_end(finding) : !is_reply;
    conclude_not_flushed(finding);
    if (symptoms->moves_made == 0 && symptoms->more_input != MORE_INPUT_HANDLED)
        text_format(&finding->detail,
                    " If you do flush, then it reads stdin to its end first, with %s: read one "
                    "line at a time.",
                    finding->phrases->read_all);
    return true;
}

static bool explain_unfinished_line(Finding *finding)
{
    const char *unfinished = finding->symptoms->unfinished_line;
    if (holds_reply(finding, unfinished))
        return conclude(finding, "no_newline",
                        "Its reply had no newline after it, so the line never ended. End each "
                        "reply with a newline and a flush: %s",
                        how_to_reply(finding));
    if (strlen(unfinished) > KIB)
        return conclude(finding, "endless_line",
                        "It printed a very long line with no end. Print only the reply on stdout, "
                        "with a newline: %s",
                        how_to_reply(finding));
    return explain_misprint(finding, unfinished);
}

/* A reader of the whole input finds several messages where it expects one. */
static bool choked_on_whole_input(const Symptoms *symptoms)
{
    static const char *const signs[] = {"Extra data: line 2", "stdin.read()",   "load(sys.stdin",
                                        "stdin.readlines()",  "readFileSync(0", "after JSON at"};
    for (size_t i = 0; symptoms->was_idle && i < COUNT_OF(signs); i++)
        if (strstr(symptoms->errors, signs[i]))
            return true;
    return false;
}

static void explain_slowness(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    long long cpu = milliseconds(symptoms->timing.cpu);
    if (*symptoms->chatter && strlen(symptoms->chatter) > KIB)
        conclude(finding, "endless_output",
                 "It kept printing, and none of it was the reply. Look for a loop that never ends; "
                 "printing is also slow, so remove it from your search.");
    else if (!symptoms->line)
        conclude(finding, "slow_start",
                 "It was too slow: still computing after %lld ms of CPU time. Do less before you "
                 "answer \"start\", and look for a loop that never ends.",
                 cpu);
    else
        conclude(finding, "too_slow",
                 "It was too slow: still computing after %lld ms of CPU time. Search less deeply, "
                 "or watch %s and stop well before \"time_ms\"; and look for a loop that never "
                 "ends.",
                 cpu, finding->phrases->clock);
}

static void explain_waiting(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    bool wants_input =
        symptoms->more_input == MORE_INPUT_SWALLOWED || symptoms->more_input == MORE_INPUT_HANDLED;
    if (symptoms->left_input_unread)
        conclude(finding, "not_reading",
                 "It never read the message. Messages come on stdin, one to a line, so read them "
                 "in a loop, and do not sleep: %s",
                 finding->phrases->read_lines);
    else if (symptoms->more_input == MORE_INPUT_UNREAD)
        conclude(finding, "asleep",
                 "It was too slow: asleep or stuck, with only %lld ms of CPU time used. Remove any "
                 "sleep, and do not wait for a key, a window or a thread.",
                 milliseconds(symptoms->timing.cpu));
    else if (!symptoms->line)
        conclude(finding, "no_ready",
                 "It read the \"start\" message, and no reply came out. Answer it with ready, and "
                 "flush: %s",
                 how_to_reply(finding));
    else
        conclude(finding, "no_reply",
                 "It %s, and no reply came out. Answer every \"turn\", even when \"legal\" has one "
                 "move, and flush: %s",
                 wants_input ? "went back to reading its input"
                             : "was too slow, asleep or waiting for more input",
                 how_to_reply(finding));
}

static void state_lateness(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (symptoms->line)
        text_format(&finding->detail, "No move within %lld ms at ply %d.",
                    milliseconds(limit_of(symptoms)), symptoms->line->length + 1);
    else
        text_format(&finding->detail, "No {\"ready\":true} within %lld ms of the start.",
                    milliseconds(limit_of(symptoms)));
}

static bool explain_reply_on_stderr(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (symptoms->moves_made > 0 || !holds_reply(finding, symptoms->errors))
        return false;
    return conclude(finding, "reply_on_stderr",
                    "Its reply went to stderr, which is only a log. Print it on stdout: %s",
                    how_to_reply(finding));
}

void explain_silence(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    finding->reason = REASON_TIMEOUT;
    state_lateness(finding);
    /* What a busy engine has printed so far is its thinking aloud, and no attempt at a reply. */
    if (was_computing(symptoms)) {
        if (strlen(symptoms->unfinished_line) <= KIB || !explain_unfinished_line(finding))
            explain_slowness(finding);
        return;
    }
    if (explain_misprint(finding, symptoms->chatter) || explain_unfinished_line(finding) ||
        explain_held_output(finding) || explain_reply_on_stderr(finding))
        return;
    if (choked_on_whole_input(symptoms))
        conclude_reads_to_end(finding);
    else if (strlen(symptoms->chatter) > KIB && !symptoms->was_idle)
        explain_slowness(finding);
    else
        explain_waiting(finding);
}
