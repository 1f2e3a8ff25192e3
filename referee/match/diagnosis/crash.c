/* An engine that ended, or hung up, before it answered. */
#include <errno.h>
#include <signal.h>
#include <string.h>

#include "match/diagnosis/finding.h"

static void state_exit(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    const ProcessExit *process_exit = &symptoms->process_exit;
    Text *detail = &finding->detail;
    if (symptoms->failure == FAILURE_CLOSED_OUTPUT)
        text_add(detail, "The engine closed its stdout");
    else if (symptoms->failure == FAILURE_CLOSED_INPUT)
        text_add(detail, "The engine closed its stdin");
    else if (process_exit->kind == PROCESS_EXITED)
        text_format(detail, "The engine exited with code %d", process_exit->code);
    else if (process_exit->kind == PROCESS_SIGNALED)
        text_format(detail, "The engine was ended by signal %d (%s)", process_exit->code,
                    strsignal(process_exit->code));
    else if (process_exit->kind == PROCESS_NOT_EXECUTABLE)
        text_add(detail, "The engine failed");
    else
        text_add(detail, "The engine was stopped");
    if (symptoms->history)
        text_format(detail, " at ply %d.", symptoms->history->length + 1);
    else
        text_add(detail, " before it was ready.");
}

static bool explain_failed_exec(Finding *finding, int error_number)
{
    if (error_number == ENOEXEC)
        return conclude(finding, "foreign_binary",
                        "It is a binary for another system, or a script with no #! line. Hand in "
                        "the source code, which is built here, on Linux.");
    if (error_number == ENOENT)
        return conclude(finding, "missing_interpreter",
                        "The interpreter that it names is not on this machine. Check its #! line, "
                        "or hand in the source code.");
    return conclude(finding, "not_executable",
                    "It could not be run: %s. Hand in the source code, or a `run` script.",
                    strerror(error_number));
}

static bool conclude_overflow(Finding *finding)
{
    return conclude(
        finding, "endless_recursion",
        "It had a stack overflow: its recursion went too deep, or a local array is too "
        "large, for a stack of %s. Make the search stop at depth 0 and when the game is "
        "over, and keep large tables outside functions.",
        size_label(STACK_BYTES).text);
}

static bool explain_signal(Finding *finding)
{
    const ProcessExit *process_exit = &finding->symptoms->process_exit;
    if (process_died_of(process_exit, SIGSEGV) || process_died_of(process_exit, SIGBUS))
        return conclude(finding, "bad_memory_access",
                        "It used memory that is not its own. Look for an index out of range, "
                        "endless recursion, or a null pointer: fopen gives one when a file is "
                        "missing, or when a write outside the scratch folder, %s, is denied. In C "
                        "or C++, build with -g -fsanitize=address to find the line.",
                        finding->phrases->scratch);
    if (process_died_of(process_exit, SIGFPE))
        return conclude(finding, "division_by_zero",
                        "It divided by zero. Look at each / and %%, such as a choice from an empty "
                        "list.");
    if (process_died_of(process_exit, SIGILL))
        return conclude(
            finding, "crashed",
            "It probably reached code that the compiler took to be unreachable, such as the end of "
            "a function that returns no value there. Build with -Wall, and fix each warning.");
    return process_died_of(process_exit, SIGSYS) &&
           conclude(finding, "denied_call",
                    "It made a system call that the sandbox forbids. An engine needs only to "
                    "compute, read stdin and write stdout.");
}

static bool explain_quiet_exit(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (!symptoms->history && symptoms->only_defines)
        return conclude(
            finding, "only_functions",
            "It has a function, but no loop reads the messages and calls it. If you wrote a main "
            "loop, call it; if not, put your function into the starter, which has one. If the "
            "course collects only the function, the instructor supplies the loop with --with DIR.");
    if (explain_misprint(finding, symptoms->chatter) ||
        explain_misprint(finding, symptoms->unfinished_line))
        return true;
    if (!symptoms->history)
        return conclude(finding, "no_ready",
                        "It ended without answering \"start\". Check that your main loop is "
                        "called, and that it answers with ready: %s",
                        how_to_reply(finding));
    const char *when = symptoms->moves_made == 0   ? "before its first move"
                       : symptoms->moves_made == 1 ? "after one move"
                                                   : "in the middle of the game";
    return conclude(finding, "exits_early",
                    "It quit %s, but one run of an engine plays the whole game. Keep answering in "
                    "a loop until the input ends: %s",
                    when, finding->phrases->read_lines);
}

static bool explain_way_of_exiting(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    const ProcessExit *process_exit = &symptoms->process_exit;
    if (symptoms->failure == FAILURE_CLOSED_OUTPUT)
        return conclude(finding, "closed_stdout",
                        "Replies go there, so keep it open for the whole game: flush it after each "
                        "reply, and never close it.");
    if (symptoms->failure == FAILURE_CLOSED_INPUT)
        return conclude(finding, "closed_stdin",
                        "Messages come from there, so open one reader and keep it for the whole "
                        "game: %s",
                        finding->phrases->read_lines);
    if (process_exit->kind == PROCESS_NOT_EXECUTABLE)
        return explain_failed_exec(finding, process_exit->code);
    if (explain_signal(finding))
        return true;
    if (!symptoms->history && process_exit->kind == PROCESS_EXITED &&
        explain_prompt(finding, false))
        return true;
    return process_exit->kind == PROCESS_EXITED && process_exit->code == 0 &&
           explain_quiet_exit(finding);
}

void explain_crash(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    finding->reason = REASON_CRASH;
    state_exit(finding);
    if ((symptoms->process_exit.has_overflowed_stack && conclude_overflow(finding)) ||
        explain_exhaustion(finding) || explain_stderr(finding) || explain_way_of_exiting(finding) ||
        explain_error_kind(finding))
        return;
    if (*symptoms->errors)
        conclude(finding, "crashed", "It crashed. The end of its stderr may say why.");
    else
        conclude(finding, "crashed",
                 "It crashed, and left no message. Find how far it gets with %s.",
                 finding->phrases->debug);
}
