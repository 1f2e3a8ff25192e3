/* A reply that came out only after the deadline, when we sent more input or closed the input. */
#include "base/memory.h"
#include "match/diagnosis/finding.h"

bool conclude_reads_to_end(Finding *finding)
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

static bool conclude_late(Finding *finding)
{
    return conclude(finding, "asleep",
                    "It was too slow: its reply came after the deadline. Remove any timer or "
                    "sleep, and do not wait for a thread or another program.");
}

static bool conclude_one_behind(Finding *finding)
{
    return conclude(finding, "reply_held_back",
                    "Its reply came out only after we sent another message, and we cannot tell "
                    "why. Read nothing more between a message and its reply, and send the reply "
                    "like this: %s",
                    how_to_reply(finding));
}

/* It answered a few of a great many messages: it takes them in blocks, and not in lines. */
static bool reads_in_blocks(const Symptoms *symptoms)
{
    const Probed *probed = &symptoms->probed;
    return probed->more_input == MORE_INPUT_PILED_UP && probed->replies < probed->asked / 8 &&
           probed->replies > 0 && symptoms->process_exit.kind == PROCESS_EXITED;
}

/* When its reply comes out with the next one on its heels, a flush of that one pushed it out. */
static bool explain_wait_for_more(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (symptoms->probed.was_pushed_out)
        return conclude_not_flushed(finding);
    return symptoms->probed.replies < symptoms->probed.asked ? conclude_prompt(finding)
                                                             : conclude_one_behind(finding);
}

bool explain_held_reply(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    const Probed *probed = &symptoms->probed;
    bool is_reply = probed->replies > 0;
    if (is_reply && (probed->is_reply_late || probed->more_input == MORE_INPUT_UNREAD))
        return conclude_late(finding);
    if (probed->more_input == MORE_INPUT_UNREAD ||
        (!is_reply && !explain_misprint(finding, symptoms->output_after_close)))
        return false;
    if (probed->more_input == MORE_INPUT_SWALLOWED || reads_in_blocks(symptoms))
        return conclude_reads_to_end(finding);
    if (!is_reply)
        return probed->more_input == MORE_INPUT_AWAITED ||
               conclude(finding, finding->cause,
                        "(It also forgot to flush, which that code does.)");
    return probed->more_input == MORE_INPUT_AWAITED ? explain_wait_for_more(finding)
                                                    : conclude_not_flushed(finding);
}
