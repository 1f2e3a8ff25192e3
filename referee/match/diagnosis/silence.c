/* An engine that is still running when its time is up. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "match/diagnosis/finding.h"

enum { MUCH_OUTPUT = 1000 }; /* bytes; no reply is that long */

static long long milliseconds(Nanos duration)
{
    return duration / MILLISECOND;
}

static Nanos limit_of(const Symptoms *symptoms)
{
    if (has_emptied_bank(symptoms))
        return bank_left(symptoms->bank);
    return symptoms->history ? symptoms->settings->time : symptoms->settings->startup;
}

static bool was_waiting_for_us(const Symptoms *symptoms)
{
    return symptoms->was_idle && symptoms->probed.more_input != MORE_INPUT_UNREAD;
}

static bool was_computing(const Symptoms *symptoms)
{
    return !was_waiting_for_us(symptoms) && symptoms->timing.cpu > limit_of(symptoms) / 2;
}

/* With no newlines, the replies to our extra messages run together. */
static bool starts_with_reply(const Finding *finding, const char *text)
{
    const char *brace = strchr(text, '}');
    char *first = string_copy_part(text, brace ? (size_t)(brace + 1 - text) : 0);
    bool found = holds_reply(finding, first) || holds_reply(finding, text);
    free(first);
    return found;
}

static bool explain_missing_newline(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    const char *later =
        strchr(symptoms->output_after_close, '\n') ? "" : symptoms->output_after_close;
    return (starts_with_reply(finding, symptoms->unfinished_line) ||
            starts_with_reply(finding, later)) &&
           conclude(finding, "no_newline",
                    "Its reply had no newline after it, so the line never ended. End each reply "
                    "with a newline and a flush: %s",
                    how_to_reply(finding));
}

static bool explain_flood(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (strlen(symptoms->unfinished_line) > MUCH_OUTPUT)
        return conclude(finding, "endless_line",
                        "It printed a very long line with no end. Print only the reply on stdout, "
                        "with a newline and a flush: %s",
                        how_to_reply(finding));
    return strlen(symptoms->chatter) > MUCH_OUTPUT && !was_waiting_for_us(symptoms) &&
           conclude(finding, "endless_output",
                    "It was too slow: it kept printing, and none of that was the reply. Look for a "
                    "loop that never ends, and take the printing out of your search.");
}

/* It parsed its whole input as one message, and found many. */
static bool choked_on_whole_input(const Symptoms *symptoms)
{
    static const char *const signs[] = {"Extra data", "after JSON at", "Unexpected token {",
                                        "stdin.read()", "load(sys.stdin"};
    for (size_t i = 0; symptoms->errors_after_close && i < COUNT_OF(signs); i++)
        if (strstr(symptoms->errors_after_close, signs[i]))
            return symptoms->moves_made == 0;
    return false;
}

static void explain_slowness(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    long long cpu = milliseconds(symptoms->timing.cpu);
    if (has_emptied_bank(symptoms))
        conclude(finding, "too_slow",
                 "It was too slow: still computing after %lld ms of CPU time. Look for a loop that "
                 "never ends, and search less deeply or watch %s. %s.",
                 cpu, finding->phrases->clock, how_to_budget(symptoms->settings));
    else if (symptoms->history)
        conclude(finding, "too_slow",
                 "It was too slow: still computing after %lld ms of CPU time. Search less deeply, "
                 "or watch %s and stop well before \"time_ms\"; and look for a loop that never "
                 "ends.",
                 cpu, finding->phrases->clock);
    else
        conclude(finding, "slow_start",
                 "It was too slow: still computing after %lld ms of CPU time. Do less before you "
                 "answer \"start\", and look for a loop that never ends.",
                 cpu);
}

static void explain_missing_ready(Finding *finding)
{
    const ProcessExit *process_exit = &finding->symptoms->process_exit;
    conclude(finding, "no_ready",
             "It read the \"start\" message and waited for more input, and no reply came out. Ask "
             "no questions, and answer it with ready: %s",
             how_to_reply(finding));
    if (finding->symptoms->probed.more_input == MORE_INPUT_SWALLOWED &&
        (process_exit->kind != PROCESS_EXITED || process_exit->code != 0))
        text_format(&finding->detail,
                    " If you do, then it reads stdin to its end first, with %s: read one line at a "
                    "time.",
                    finding->phrases->read_all);
}

static void explain_idleness(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (symptoms->left_input_unread)
        conclude(finding, "not_reading",
                 "It never read the message. Messages come on stdin, one to a line, so read them "
                 "in a loop, and do not sleep: %s",
                 finding->phrases->read_lines);
    else if (!was_waiting_for_us(symptoms))
        conclude(finding, "asleep",
                 "It was too slow: asleep or stuck, with only %lld ms of CPU time used. Remove any "
                 "sleep, and do not wait for a key, a window or a thread.",
                 milliseconds(symptoms->timing.cpu));
    else if (symptoms->probed.slept_on)
        conclude(finding, symptoms->history ? "no_reply" : "no_ready",
                 "It went back to waiting for input, no reply came out, and it slept on after we "
                 "closed its input. If a timer or another thread sends the reply, that is too "
                 "slow. If not, answer every \"%s\".",
                 symptoms->history ? "turn" : "start");
    else if (!symptoms->history)
        explain_missing_ready(finding);
    else
        conclude(finding, "no_reply",
                 "It went back to waiting for input, and no reply came out. Answer every \"turn\", "
                 "even when \"legal\" has one move: %s",
                 how_to_reply(finding));
}

static void state_lateness(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (has_emptied_bank(symptoms))
        state_empty_bank(finding);
    else if (symptoms->history)
        text_format(&finding->detail, "No move within %lld ms at ply %d.",
                    milliseconds(limit_of(symptoms)), symptoms->history->length + 1);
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

static bool explain_attempt_to_reply(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (explain_misprint(finding, symptoms->chatter) || explain_missing_newline(finding) ||
        explain_misprint(finding, symptoms->unfinished_line) || explain_held_reply(finding) ||
        explain_reply_on_stderr(finding))
        return true;
    if (choked_on_whole_input(symptoms))
        return conclude_reads_to_end(finding);
    return was_waiting_for_us(symptoms) && explain_prompt(finding, false);
}

void explain_silence(Finding *finding)
{
    finding->reason = REASON_TIMEOUT;
    state_lateness(finding);
    if (has_emptied_bank(finding->symptoms) && !was_waiting_for_us(finding->symptoms) &&
        explain_spent_bank(finding))
        return;
    /* What a busy engine has printed so far is its thinking aloud, and no attempt at a reply. */
    bool was_busy = was_computing(finding->symptoms);
    if ((!was_busy && explain_attempt_to_reply(finding)) || explain_flood(finding))
        return;
    if (was_busy)
        explain_slowness(finding);
    else
        explain_idleness(finding);
}
