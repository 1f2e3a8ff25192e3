#include "support/testing.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "match/diagnosis/denied_path.h"
#include "match/diagnosis/diagnosis.h"
#include "rules/link4.h"
#include "support/counters.h"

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
    if (!symptoms.settings)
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
                      .probed.more_input = MORE_INPUT_UNREAD,
                      .chatter = "4\n"},
           REASON_TIMEOUT, "asleep", "too slow");
}

TEST(when_a_late_reply_came_out_tells_why_it_was_late)
{
    static const struct {
        Probed probed;
        const char *cause;
    } cases[] = {
        {{MORE_INPUT_PILED_UP, .asked = 1506, .replies = 1506}, "not_flushed"},
        {{MORE_INPUT_PILED_UP, .asked = 1506, .replies = 4}, "reads_to_end"},
        {{MORE_INPUT_HANDLED, .asked = 1506, .replies = 1}, "not_flushed"},
        {{MORE_INPUT_HANDLED, .asked = 2, .replies = 2, .is_reply_late = true}, "asleep"},
        {{MORE_INPUT_UNREAD, .asked = 1, .replies = 1}, "asleep"},
        {{MORE_INPUT_SWALLOWED, .asked = 1506, .replies = 1506}, "reads_to_end"},
        {{MORE_INPUT_AWAITED, .asked = 2, .replies = 1}, "input_prompt"},
        {{MORE_INPUT_AWAITED, .asked = 2, .replies = 1, .was_pushed_out = true}, "not_flushed"},
        {{MORE_INPUT_AWAITED, .asked = 2, .replies = 2}, "reply_held_back"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fault fault = diagnose_with((Symptoms){.was_idle = true,
                                               .probed = cases[i].probed,
                                               .language = "javascript",
                                               .output_after_close = "{\"ready\":true}\n"});
        assert_string_equal(fault.cause, cases[i].cause);
        assert_int_equal(strstr(fault.detail, "flush") != NULL,
                         string_equal(fault.cause, "not_flushed"));
        fault_free(&fault);
    }
}

TEST(a_crash_at_a_question_is_the_prompts_fault_unless_it_has_another_cause)
{
    Symptoms symptoms = {.failure = FAILURE_ENDED, .unfinished_line = "Depth? "};
    expect(symptoms, REASON_NO_START, "input_prompt", "took the \"start\" message");
    symptoms.errors = "ModuleNotFoundError";
    expect(symptoms, REASON_NO_START, "missing_module", "module");
    symptoms.unfinished_line = "";
    symptoms.chatter = "Enter the depth:\n";
    symptoms.errors = "InputMismatchException";
    expect(symptoms, REASON_NO_START, "input_prompt", "keyboard");
    symptoms.chatter = "Choose a level\n";
    expect(symptoms, REASON_NO_START, "input_prompt", "keyboard");
    symptoms.chatter = "";
    expect(symptoms, REASON_NO_START, "misread_message", "JSON");
    expect((Symptoms){.was_idle = true, .unfinished_line = "Go first (y/n) "}, REASON_NO_START,
           "input_prompt", "keyboard");
}

TEST(an_engine_whose_other_thread_may_yet_reply_is_not_told_to_flush)
{
    Fault fault = diagnose_with((Symptoms){
        .history = &history, .was_idle = true, .probed = {MORE_INPUT_PILED_UP, .slept_on = true}});
    assert_contains(fault.detail, "another thread");
    assert_null(strstr(fault.detail, "flush"));
    fault_free(&fault);
}

TEST(the_last_error_is_named_in_each_language)
{
    static const char *const cases[][2] = {
        {"ZeroDivisionError: division by zero", "division_by_zero"},
        {"java.lang.ArithmeticException: / by zero", "division_by_zero"},
        {"ENOENT\nthread 'main' panicked at a.rs:4:5:\nindex out of bounds", "index_out_of_range"},
        {"called `Option::unwrap()` on a `None` value", "missing_value"},
        {"ENOENT\npanic: runtime error: index out of range [5]", "index_out_of_range"},
        {"panic: runtime error: integer divide by zero", "division_by_zero"},
        {"EACCES\na.js:3\nb.c\n  ^\n\nTypeError: Cannot read properties of null", "missing_value"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect((Symptoms){.failure = FAILURE_ENDED, .errors = cases[i][0]}, REASON_NO_START,
               cases[i][1], "stderr");
}

TEST(the_limit_that_was_reached_is_the_one_named)
{
    Symptoms symptoms = {.failure = FAILURE_ENDED,
                         .heap = 256 * MIB,
                         .errors = "java.lang.OutOfMemoryError: Java heap space"};
    expect(symptoms, REASON_NO_START, "out_of_memory", "heap is limited to 256M");
    symptoms.process_exit.kind = PROCESS_OVER_MEMORY;
    expect(symptoms, REASON_NO_START, "out_of_memory", "the limit is 512M");
}

TEST(a_denied_path_is_found_as_each_language_prints_it)
{
    static const char *const outputs[] = {
        "PermissionError: [Errno 13] Permission denied: '/opt/my lib/x'",
        "java.io.FileNotFoundException: /opt/my lib/x (Permission denied)",
        "java.nio.file.AccessDeniedException: /opt/my lib/x\n",
        "Error: EACCES: permission denied, open '/opt/my lib/x'",
        "/bin/sh: 1: /opt/my lib/x: Permission denied",
        "cannot open input file\n  path: /opt/my lib/x\n  system error: Permission denied",
        "Error opening #P\"/opt/my lib/x\":\n\n  Permission denied",
        "Access to the path \"/opt/my lib/x\" is denied.",
    };
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        Strings paths = denied_paths_find(outputs[i]);
        assert_string_equal(paths.items[0], "/opt/my lib/x");
        strings_free(&paths);
    }
    assert_int_equal(denied_paths_find("/opt/x: not found\n\nlogs/x: Permission denied").count, 0);
}

TEST(a_closed_path_is_no_cause_once_the_engine_has_survived_it)
{
    char path[] = "/opt/x";
    Symptoms symptoms = {.failure = FAILURE_ENDED,
                         .closed = {path, path},
                         .errors = "ImportError: /opt/x: Permission denied"};
    expect(symptoms, REASON_NO_START, "denied_read", "--allow-read /opt/x");
    symptoms.errors =
        "/opt/x: Permission denied\n\nThe above exception was the direct cause of the "
        "following exception:\n\nTraceback (most recent call last):\nRuntimeError";
    expect(symptoms, REASON_NO_START, "denied_read", "--allow-read /opt/x");
    symptoms.errors = "/opt/x: Permission denied\nTraceback (most recent call last):\nIndexError";
    expect(symptoms, REASON_NO_START, "index_out_of_range", "index");
}

TEST(two_mistakes_are_both_named)
{
    expect((Symptoms){.history = &history,
                      .was_idle = true,
                      .probed.more_input = MORE_INPUT_HANDLED,
                      .output_after_close = "4\n"},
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

TEST(named_moves_have_their_own_mistakes)
{
    static const char *const cases[][3] = {
        {"\"ONE\"", "misspelled_move", "It seems to mean \"one\""},
        {"[\"one\"]", "misspelled_move", "as one JSON string"},
        {"one", "unquoted_move", "\\\"%s\\\""},
        {"\"six\"", "not_in_legal", "cannot take six of 9"},
        {"\"six\"", "not_in_legal", "It also made the move before"},
        {"\"pass\"", "not_in_legal", "[\"one\",\"two\"]"},
        {"\"buy my essay\"", "wrong_type", "not written like a move"},
        {"0", "wrong_type", "a place in a list"},
    };
    Settings counters = settings_preset(&counters_game);
    History line = line_after(&counters_game, NULL, "two");
    Symptoms symptoms = {.settings = &counters, .history = &line, .language = "c"};
    symptoms.failure = FAILURE_ILLEGAL_MOVE;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        symptoms.move = cases[i][0];
        expect(symptoms, REASON_ILLEGAL_MOVE, cases[i][1], cases[i][2]);
    }
    symptoms.failure = FAILURE_NO_ANSWER;
    symptoms.was_idle = true;
    symptoms.chatter = "two\n";
    expect(symptoms, REASON_TIMEOUT, "bare_move", "\\\"%s\\\"");
    symptoms.chatter = "4\n";
    expect(symptoms, REASON_TIMEOUT, "no_reply", "\\\"%s\\\"");
}

TEST(a_missing_field_is_met_with_those_of_the_game_in_hand)
{
    Settings counters = settings_preset(&counters_game);
    Symptoms symptoms = {.failure = FAILURE_ENDED, .settings = &counters, .process_exit.code = 1};
    symptoms.errors = "KeyError: 'pile'";
    expect(symptoms, REASON_NO_START, "wrong_game",
           "counters, where a turn's \"state\" holds \"pile\" and \"to_move\"");
    symptoms.errors = "KeyError: 'board'";
    expect(symptoms, REASON_NO_START, "wrong_game", "\"options\" hold \"pile\".");
    symptoms.errors = "KeyError: 'my_cache'";
    expect(symptoms, REASON_NO_START, "crashed", "stderr");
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
        {{.code = 1}, "java.lang.OutOfMemoryError: Java heap", REASON_CRASH, "out_of_memory"},
        {{.code = 1},
         "OutOfMemoryError: unable to create native thread",
         REASON_CRASH,
         "too_many_processes"},
        {{.kind = PROCESS_OVER_PROCESSES}, "", REASON_RESOURCE, "too_many_processes"},
        {{.kind = PROCESS_OVER_DISK}, "", REASON_RESOURCE, "too_much_disk"},
        {{.kind = PROCESS_SIGNALED, .code = SIGXFSZ}, "", REASON_CRASH, "too_much_disk"},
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
        .was_idle = true, .probed.more_input = MORE_INPUT_SWALLOWED, .process_exit.code = 1};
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
            .probed = {(MoreInput)random_below(&random, MORE_INPUT_SWALLOWED + 1), .asked = 2,
                       .replies = random_below(&random, 3)},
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
        cmocka_unit_test(when_a_late_reply_came_out_tells_why_it_was_late),
        cmocka_unit_test(a_crash_at_a_question_is_the_prompts_fault_unless_it_has_another_cause),
        cmocka_unit_test(an_engine_whose_other_thread_may_yet_reply_is_not_told_to_flush),
        cmocka_unit_test(the_last_error_is_named_in_each_language),
        cmocka_unit_test(the_limit_that_was_reached_is_the_one_named),
        cmocka_unit_test(a_denied_path_is_found_as_each_language_prints_it),
        cmocka_unit_test(a_closed_path_is_no_cause_once_the_engine_has_survived_it),
        cmocka_unit_test(nor_is_a_sleeping_engines),
        cmocka_unit_test(two_mistakes_are_both_named),
        cmocka_unit_test(illegal_moves_are_quoted_only_when_small),
        cmocka_unit_test(named_moves_have_their_own_mistakes),
        cmocka_unit_test(a_missing_field_is_met_with_those_of_the_game_in_hand),
        cmocka_unit_test(endings_have_their_reasons),
        cmocka_unit_test(a_whole_input_parsed_as_one_message_is_reading_to_the_end),
        cmocka_unit_test(evidence_drops_repeats_and_our_paths),
        cmocka_unit_test(evidence_keeps_only_the_students_lisp_frames),
        cmocka_unit_test(the_engines_words_stay_out_of_the_detail),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
