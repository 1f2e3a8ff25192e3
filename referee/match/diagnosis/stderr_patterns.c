/* What each language says on stderr as it dies. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "match/diagnosis/denied_path.h"
#include "match/diagnosis/finding.h"

#define READ_AS_A_NUMBER                                                                           \
    "invalid literal for int() with base 10: '{", "For input string: \"{", "InputMismatchException"

/* Python's `raise ... from` prints two tracebacks for one error. */
static bool continues_report(const char *report, const char *headline)
{
    static const char link[] = "direct cause of the following exception:\n";
    size_t length = strlen(link);
    return (size_t)(headline - report) >= length && string_starts_with(headline - length, link);
}

/* What comes before the last report of an error was logged, and survived. */
static const char *last_report(const char *errors)
{
    static const char *const headlines[] = {
        "\nTraceback (most recent call last)", /* Python */
        "\nException in thread \"main\"",      /* Java */
        "^\n\n",                               /* Node, beneath the line that it quotes */
        "\nthread 'main' ",                    /* Rust */
        "\npanic: ",                           /* Go */
    };
    for (size_t i = 0; i < COUNT_OF(headlines); i++)
        for (const char *at = strstr(errors, headlines[i]); at; at = strstr(at + 1, headlines[i]))
            if (!continues_report(errors, at))
                errors = at;
    return errors;
}

/* An engine that chose to exit has dealt with any error that it logged. */
bool stderr_shows(const Symptoms *symptoms, const char *const *signs)
{
    bool exited_well = symptoms->failure == FAILURE_ENDED && symptoms->moves_made > 0 &&
                       symptoms->process_exit.kind == PROCESS_EXITED &&
                       symptoms->process_exit.code == 0;
    const char *report = last_report(symptoms->errors);
    for (; *signs && !exited_well; signs++)
        if (strstr(report, *signs))
            return true;
    return false;
}

static bool reports_no_processes(const Symptoms *symptoms)
{
    return stderr_shows(symptoms,
                        SIGNS("can't start new thread", "unable to create native thread",
                              "Cannot fork", "fork: retry", "fork: Resource temporarily"));
}

static bool reports_no_disk(const Symptoms *symptoms)
{
    return process_died_of(&symptoms->process_exit, SIGXFSZ) ||
           stderr_shows(symptoms, SIGNS("File too large", "EFBIG", "No space left on device",
                                        "File size limit exceeded"));
}

static bool reports_no_memory(const Symptoms *symptoms)
{
    return stderr_shows(symptoms,
                        SIGNS("MemoryError", "Heap exhausted", "HEAP-EXHAUSTED", "bad_alloc",
                              "heap out of memory", "Fatal process out of memory",
                              "Fatal process OOM", "Array buffer allocation failed",
                              "Cannot allocate memory", "insufficient memory"));
}

/* The runtime gave up at the size that we set, which is less than the engine's limit. */
static bool reports_full_heap(const Symptoms *symptoms)
{
    return symptoms->heap > 0 &&
           stderr_shows(symptoms, SIGNS("Java heap space", "Heap exhausted", "HEAP-EXHAUSTED",
                                        "heap out of memory"));
}

/* Only a measured excess is a loss for a limit. What an engine merely says explains a crash. */
bool explain_exhaustion(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    ExitKind kind = symptoms->process_exit.kind;
    bool is_measured = process_passed_a_limit(&symptoms->process_exit);
    const char *subject = is_measured ? "It" : "By its own account, it";
    if (is_measured)
        finding->reason = kind == PROCESS_OVER_MEMORY ? REASON_MEMORY : REASON_RESOURCE;
    if (is_measured ? kind == PROCESS_OVER_PROCESSES : reports_no_processes(symptoms))
        return conclude(finding, "too_many_processes",
                        "%s had too many processes or threads. An engine gets one core, so search "
                        "in one thread.",
                        subject);
    if (is_measured ? kind == PROCESS_OVER_DISK : reports_no_disk(symptoms))
        return conclude(finding, "too_much_disk",
                        "%s wrote more than its scratch folder holds. Keep tables in memory, and "
                        "stop logging to a file.",
                        subject);
    if (!is_measured && reports_full_heap(symptoms)) {
        finding->reason = REASON_MEMORY;
        return conclude(finding, "out_of_memory",
                        "It ran out of memory: its heap is limited to %s, and the language keeps "
                        "the rest of the %s for itself. Limit the size of any table or cache, and "
                        "do not keep the whole search tree.",
                        size_label(symptoms->heap).text,
                        size_label(symptoms->settings->memory).text);
    }
    return (is_measured || reports_no_memory(symptoms)) &&
           conclude(finding, "out_of_memory",
                    "%s ran out of memory: the limit is %s, the language's own needs included. "
                    "Limit the size of any table or cache, and do not keep the whole search tree.",
                    subject, size_label(symptoms->settings->memory).text);
}

typedef struct {
    const char *cause;
    const char *const *signs;
    const char *explanation;
} KnownError;

/* The first that fits is taken. */
static const KnownError known_errors[] = {
    {"foreign_binary",
     SIGNS("Exec format error", "cannot execute binary file", "UnsupportedClassVersionError",
           "version `GLIBC"),
     "It is a binary for another system, or for a newer one. Hand in the source code, which is "
     "built here, on Linux."},
    {"circular_import", SIGNS("partially initialized module"),
     "A module imports itself, or two import each other. Rename any file of yours that has the "
     "name of a standard module, such as random.py or json.py."},
    {"missing_module",
     SIGNS("ModuleNotFoundError", "ImportError", "Cannot find module", "ERR_MODULE_NOT_FOUND",
           "NoClassDefFoundError", "ClassNotFoundException", "Don't know how to REQUIRE",
           "does not designate any package", "Package QL does not exist", "quicklisp",
           "error while loading shared libraries"),
     "It needs a module that is missing here. Use only the language's standard library, and hand "
     "in every file of your own with it, under the name by which it is imported."},
    {"too_many_open_files", SIGNS("Too many open files", "EMFILE"),
     "It had too many files open at once. Open each file once, or close it after use."},
    {"denied_network",
     SIGNS("urlopen error", "socket.gaierror", "socket.py", "java.net.", "getaddrinfo",
           "SOCKET-ERROR"),
     "It tried to use the network, which engines cannot reach. Compute the move in the engine."},
    {"denied_call", SIGNS("Operation not permitted", "EPERM"),
     "It did something that the sandbox forbids, such as opening a socket or signalling another "
     "program. An engine needs only to compute, read stdin and write stdout."},
    {"denied_write",
     SIGNS("Permission denied", "PermissionError", "Read-only file system", "EACCES", "EROFS",
           "AccessDeniedException"),
     NULL},
    {"missing_interpreter", SIGNS(": not found", "command not found"),
     "Its script calls a command that is not on this machine; its stderr names it. Use python3, "
     "sbcl, java or node, and start a program of your own as ./NAME."},
    {"missing_file",
     SIGNS("No such file or directory", "FileNotFound", "NoSuchFileException", "ENOENT",
           "FILE-DOES-NOT-EXIST", "file does not exist"),
     "It needs a file that is missing here. Hand in the file with your engine, and open it by a "
     "relative path, with capitals exactly as in its name."},
    {"endless_recursion",
     SIGNS("RecursionError", "StackOverflowError", "Control stack exhausted",
           "CONTROL-STACK-EXHAUSTED", "Maximum call stack size", "stack overflow", "Stack overflow",
           "Stack_overflow", "StackOverflow", "stack level too deep"),
     "It had a stack overflow: its recursion went too deep. Make the search stop at depth 0 and "
     "when the game is over."},
    {"misread_message",
     SIGNS("JSONDecodeError", "is not valid JSON", "Unexpected end of JSON", READ_AS_A_NUMBER),
     "It could not read the message. Each message is one whole line of JSON: read a line, then "
     "parse it."},
    {"syntax_error", SIGNS("SyntaxError", "IndentationError", "TabError", "READ error during LOAD"),
     "Its source has a syntax error. Run it on your own machine, and fix the line that the error "
     "names."},
    {"index_out_of_range",
     SIGNS("IndexError", "IndexOutOfBounds", "INVALID-ARRAY-INDEX", "std::out_of_range",
           "index out of bounds", "index out of range"),
     "It used an index that is out of range; its stderr says where. Check the edges of any board "
     "and any list that can be empty or short, and take sizes from \"options\"."},
    {"missing_value",
     SIGNS("'NoneType'", "NullPointerException", "properties of undefined", "properties of null",
           "on a `None` value", "nil pointer dereference"),
     "It used a value that was missing; its stderr says where. Check that each function returns "
     "something on every path, even when the game is over or every move loses."},
    {"division_by_zero",
     SIGNS("ZeroDivisionError", "/ by zero", "DIVISION-BY-ZERO", "divide by zero",
           "divisor of zero"),
     "It divided by zero; its stderr says where. Look for an empty list, or a count that is still "
     "0."},
};

static bool explain_denied_write(Finding *finding)
{
    return conclude(finding, "denied_write",
                    "It was denied a file. An engine may read its own folder, and write only in "
                    "its scratch folder, %s. For a log, use %s.",
                    finding->phrases->scratch, finding->phrases->debug);
}

static bool explain_closed_path(Finding *finding)
{
    const ClosedPath *closed = &finding->symptoms->closed;
    if (!closed->printed || !stderr_shows(finding->symptoms, SIGNS(closed->printed)))
        return false;
    char *advice = denied_path_advice(closed->public_name);
    conclude(finding, "denied_read", "%s", advice);
    free(advice);
    return true;
}

/* Java names the error first, and a thousand frames then push it out of what we keep. */
static bool is_all_stack_frames(const char *errors)
{
    enum { MANY_FRAMES = 60 };
    int frames = 0;
    for (const char *at = strstr(errors, "\n\tat "); at; at = strstr(at + 1, "\n\tat "))
        frames++;
    return frames > MANY_FRAMES && !strstr(errors, "Exception");
}

static bool took_start_for_a_turn(const Symptoms *symptoms)
{
    return !symptoms->history &&
           stderr_shows(symptoms, SIGNS("KeyError: 'legal'", "KeyError: 'state'",
                                        "KeyError: 'history'", "KeyError: 'ply'"));
}

/* Whatever it printed before it wanted a number was a question, however that ended. */
static bool asked_for_a_number(const Symptoms *symptoms)
{
    return (*symptoms->chatter || *symptoms->unfinished_line) &&
           stderr_shows(symptoms, SIGNS(READ_AS_A_NUMBER));
}

static bool explain_key_error(Finding *finding)
{
    static const char sign[] = "KeyError: '";
    if (!stderr_shows(finding->symptoms, SIGNS(sign)))
        return false;
    const char *start = strstr(last_report(finding->symptoms->errors), sign) + strlen(sign);
    char *key = string_copy_part(start, strcspn(start, "'\n"));
    bool is_explained = explain_missing_field(finding, key);
    free(key);
    return is_explained;
}

bool explain_stderr(Finding *finding)
{
    const Symptoms *symptoms = finding->symptoms;
    if (explain_closed_path(finding))
        return true;
    if (asked_for_a_number(symptoms))
        return conclude_prompt(finding);
    if (took_start_for_a_turn(symptoms))
        return conclude(finding, "no_ready",
                        "It took the first message for a turn. Look at each message's \"type\", "
                        "and answer \"start\" with ready: %s",
                        how_to_reply(finding));
    for (size_t i = 0; i < COUNT_OF(known_errors); i++) {
        const KnownError *known = &known_errors[i];
        bool overflowed = string_equal(known->cause, "endless_recursion") &&
                          is_all_stack_frames(symptoms->errors);
        if (!overflowed && !stderr_shows(symptoms, known->signs))
            continue;
        if (string_equal(known->cause, "misread_message") && explain_prompt(finding, true))
            return true;
        return known->explanation ? conclude(finding, known->cause, "%s", known->explanation)
                                  : explain_denied_write(finding);
    }
    return explain_key_error(finding);
}
