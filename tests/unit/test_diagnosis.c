#include "support/testing.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "match/diagnosis/diagnosis.h"
#include "rules/link4.h"

static Settings settings;
static History history;

static int set_up(void **state)
{
    (void)state;
    settings = settings_preset(&link4_game);
    history = line_after(&link4_game, NULL, "333333");
    return 0;
}

/* The texts that are left out are empty. */
static Fault diagnose_with(Symptoms symptoms)
{
    const char **texts[] = {
        &symptoms.output_after_close, &symptoms.move,   &symptoms.chatter,
        &symptoms.unfinished_line,    &symptoms.errors, &symptoms.errors_after_close};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (!*texts[i])
            *texts[i] = "";
    symptoms.settings = &settings;
    return diagnose(&symptoms);
}

static void expect(Symptoms symptoms, Reason reason, const char *cause, const char *words)
{
    Fault fault = diagnose_with(symptoms);
    assert_string_equal(fault.cause, cause);
    assert_int_equal(fault.reason, reason);
    assert_contains(fault.detail, words);
    fault_free(&fault);
}

TEST(misprinted_replies_are_named)
{
    static const char *const cases[][2] = {
        {"4\n", "bare_number"},
        {"\"4\"\n", "bare_number"},
        {"4\nstill thinking\n", "no_reply"},
        {"{'move': 4}\n", "python_dict"},
        {"\n\"{\\\"move\\\":4}\" \n", "quoted_reply"},
        {"Your move? {\"move\":4}\n", "prompt_before_reply"},
        {"{\n  \"move\": 4\n}\n", "reply_on_many_lines"},
        {"{move: 4}\n", "not_json"},
        {"MOVE 4\n", "not_json"},
        {"{}\n", "null_move"},
        {"{\"ply\":7}\n", "null_move"},
        {"{\"Move\":4}\n", "wrong_key"},
        {"{\"ready\":true}\n", "ready_again"},
        {"{\"move\":4,\"ply\":1}\n", "wrong_ply"},
        {"{\"type\":\"turn\",\"options\":{}}\n", "no_reply"},
        {"{'type': 'turn', 'state': {'to_move': 1}}\n", "no_reply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(
            (Symptoms){
                .history = &history, .language = "c", .was_idle = true, .chatter = cases[i][0]},
            REASON_TIMEOUT, cases[i][1], "fflush(stdout)");
}

TEST(a_busy_engines_debugging_is_not_taken_for_a_reply)
{
    expect((Symptoms){.history = &history, .timing.cpu = 1040 * MILLISECOND, .chatter = "4\n"},
           REASON_TIMEOUT, "too_slow", "1040 ms");
}

TEST(nor_is_a_sleeping_engines)
{
    expect((Symptoms){.history = &history,
                      .was_idle = true,
                      .more_input = MORE_INPUT_UNREAD,
                      .chatter = "4\n"},
           REASON_TIMEOUT, "asleep", "too slow");
}

TEST(output_that_comes_late_has_three_causes)
{
    Symptoms symptoms = {.was_idle = true, .output_after_close = "{\"ready\":true}\n"};
    symptoms.more_input = MORE_INPUT_HANDLED;
    expect(symptoms, REASON_NO_START, "not_flushed", "flush");
    symptoms.language = "c";
    expect(symptoms, REASON_NO_START, "not_flushed", "fread()");
    symptoms.more_input = MORE_INPUT_SWALLOWED;
    expect(symptoms, REASON_NO_START, "reads_to_end", "to its end");
    symptoms.more_input = MORE_INPUT_UNREAD;
    expect(symptoms, REASON_NO_START, "asleep", "too slow");
}

TEST(two_mistakes_are_both_named)
{
    expect((Symptoms){.history = &history, .was_idle = true, .output_after_close = "4\n"},
           REASON_TIMEOUT, "bare_number", "forgot to flush");
}

TEST(illegal_moves_are_quoted_only_when_small)
{
    static const char *const cases[][3] = {
        {"3", "not_in_legal", "column 3 is full"},
        {"\"7\"", "not_in_legal", "no column 7"},
        {"-1", "not_in_legal", "[1,2,4,5,6]"},
        {"0.0", "counts_from_zero", "from 0"},
        {"5551234", "wrong_type", "very large"},
        {"\"3x\"", "wrong_type", "a string"},
        {"true", "wrong_type", "true or false"},
        {"null", "null_move", "null"},
        {"NIL", "null_move", "null"},
        {"None", "null_move", "null"},
        {"True", "wrong_type", "true or false"},
        {"best", "wrong_type", "a word"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(
            (Symptoms){.failure = FAILURE_ILLEGAL_MOVE, .history = &history, .move = cases[i][0]},
            REASON_ILLEGAL_MOVE, cases[i][1], cases[i][2]);
}

TEST(endings_have_their_reasons)
{
    static const struct {
        ProcessExit process_exit;
        const char *errors;
        Reason reason;
        const char *cause;
    } cases[] = {
        {{.kind = PROCESS_OVER_MEMORY}, "", REASON_MEMORY, "out_of_memory"},
        {{.code = 1}, "java.lang.OutOfMemoryError: Java heap", REASON_MEMORY, "out_of_memory"},
        {{.code = 1},
         "OutOfMemoryError: unable to create native thread",
         REASON_RESOURCE,
         "too_many_processes"},
        {{.kind = PROCESS_OVER_PROCESSES}, "", REASON_RESOURCE, "too_many_processes"},
        {{.kind = PROCESS_OVER_DISK}, "", REASON_RESOURCE, "too_much_disk"},
        {{.kind = PROCESS_SIGNALED, .code = SIGXFSZ}, "", REASON_RESOURCE, "too_much_disk"},
        {{.kind = PROCESS_SIGNALED, .code = SIGFPE}, "", REASON_CRASH, "division_by_zero"},
        {{.kind = PROCESS_NOT_EXECUTABLE, .code = ENOEXEC}, "", REASON_CRASH, "foreign_binary"},
        {{.code = 1},
         "FileNotFoundException: log (Permission denied)",
         REASON_CRASH,
         "denied_write"},
        {{.code = 1}, "PermissionError: Operation not permitted", REASON_CRASH, "denied_call"},
        {{.code = 1},
         "OSError: [Errno 24] Too many open files",
         REASON_CRASH,
         "too_many_open_files"},
        {{.code = 1},
         "No log: Permission denied\nTraceback (most recent call last):\nIndexError",
         REASON_CRASH,
         "index_out_of_range"},
        {{.code = 127}, "run: 2: python2: not found", REASON_CRASH, "missing_interpreter"},
        {{.code = 1}, "ImportError: partially initialized module", REASON_CRASH, "circular_import"},
        {{.code = 1}, "KeyError: 'width'", REASON_CRASH, "wrong_game"},
        {{.code = 1}, "IndexError: list index out of range", REASON_CRASH, "index_out_of_range"},
        {{.code = 1}, "java.lang.NullPointerException", REASON_CRASH, "missing_value"},
        {{.code = 1}, "FileNotFoundException: book (No such file)", REASON_CRASH, "missing_file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Symptoms symptoms = {.failure = FAILURE_ENDED,
                             .process_exit = cases[i].process_exit,
                             .errors = cases[i].errors};
        expect(symptoms, REASON_NO_START, cases[i].cause, "before it was ready");
        symptoms.history = &history;
        expect(symptoms, cases[i].reason, cases[i].cause, "at ply 7");
    }
}

TEST(a_whole_input_parsed_as_one_message_is_reading_to_the_end)
{
    Symptoms symptoms = {
        .was_idle = true, .more_input = MORE_INPUT_SWALLOWED, .process_exit.code = 1};
    symptoms.errors_after_close = "JSONDecodeError: Extra data: line 2 column 1";
    expect(symptoms, REASON_NO_START, "reads_to_end", "to its end");
    symptoms.errors_after_close = "EOFError: EOF when reading a line";
    expect(symptoms, REASON_NO_START, "no_ready", "ready");
}

TEST(evidence_drops_repeats_and_our_paths)
{
    Fault fault = diagnose_with((Symptoms){.failure = FAILURE_ENDED,
                                           .directory = "/builds/1",
                                           .errors = "at /builds/1/a.py\nb\nb\nb\n"});
    assert_string_equal(fault.evidence, "stderr:\nat a.py\nb\n[that line 2 more times]");
    fault_free(&fault);
}

TEST(evidence_keeps_only_the_students_lisp_frames)
{
    Fault fault = diagnose_with(
        (Symptoms){.failure = FAILURE_ENDED,
                   .errors = "0: (SB-DEBUG::HOOK)\n1: (MINIMAX 3)\n2: ((FLET SB-UNIX::BODY))\n"});
    assert_string_equal(fault.evidence, "stderr:\n1: (MINIMAX 3)");
    fault_free(&fault);
}

static char *random_output(Random *random)
{
    static const char *const pieces[] = {
        "{", "}",  "\"move\"", "'move'", "\"ready\"", ":",           "4",      "\n",
        " ", "\"", "\u00e9~",  "true",   "~~~~",      "MemoryError", "ENOENT", "Unhandled ",
    };
    Text text = {0};
    for (int left = random_below(random, 1 << random_below(random, 12)); left > 0; left--)
        text_add(&text, pieces[random_below(random, COUNT_OF(pieces))]);
    return text_take(&text);
}

TEST(the_engines_words_stay_out_of_the_detail)
{
    Random random = {7};
    for (int round = 0; round < 1000; round++) {
        Strings texts = {0};
        for (int i = 0; i < 5; i++)
            strings_add_owned(&texts, random_output(&random));
        Fault fault = diagnose_with((Symptoms){
            .failure = (Failure)random_below(&random, FAILURE_ILLEGAL_MOVE + 1),
            .history = random_below(&random, 3) ? &history : NULL,
            .was_idle = random_below(&random, 2),
            .more_input = (MoreInput)random_below(&random, MORE_INPUT_SWALLOWED + 1),
            .move = texts.items[0],
            .chatter = texts.items[1],
            .unfinished_line = texts.items[2],
            .output_after_close = texts.items[3],
            .errors = texts.items[4],
        });
        assert_non_null(fault.cause);
        assert_null(strpbrk(fault.detail, "~\n"));
        assert_in_range(strlen(fault.evidence), 0, 2 * KIB);
        assert_null(strstr(fault.evidence, "\uFFFD"));
        fault_free(&fault);
        strings_free(&texts);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misprinted_replies_are_named),
        cmocka_unit_test(a_busy_engines_debugging_is_not_taken_for_a_reply),
        cmocka_unit_test(output_that_comes_late_has_three_causes),
        cmocka_unit_test(nor_is_a_sleeping_engines),
        cmocka_unit_test(two_mistakes_are_both_named),
        cmocka_unit_test(illegal_moves_are_quoted_only_when_small),
        cmocka_unit_test(endings_have_their_reasons),
        cmocka_unit_test(a_whole_input_parsed_as_one_message_is_reading_to_the_end),
        cmocka_unit_test(evidence_drops_repeats_and_our_paths),
        cmocka_unit_test(evidence_keeps_only_the_students_lisp_frames),
        cmocka_unit_test(the_engines_words_stay_out_of_the_detail),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
