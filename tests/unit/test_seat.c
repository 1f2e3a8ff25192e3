/* The races between a reply, an exit and the clock; and how a match takes their outcome. */
#include "support/testing.h"

#include "match/match.h"
#include "match/seat.h"
#include "rules/link4.h"

static Settings settings;
static Seat seat;
static Text sent;

static void hear(const char *line)
{
    seat_on_line(&seat, line, strlen(line), false);
}

static void ask(const char *moves)
{
    History history = line_after(&link4_game, NULL, moves);
    seat_ask_move(&seat, &history, &sent);
}

static void begin_on_turn(void)
{
    settings = settings_preset(&link4_game);
    text_free(&sent);
    seat_reset(&seat, &settings, 2);
    seat_ask_ready(&seat, 7, &sent);
    hear("{\"ready\":true}");
    seat_accept(&seat, (Timing){0});
    ask("3");
}

static Verdict judged_at(int milliseconds)
{
    Nanos time = milliseconds * MILLISECOND;
    return seat_judge(&seat, &(Stopwatch){.wall = time, .cpu = time});
}

static void end_by(ExitKind kind)
{
    seat.has_ended = true;
    seat.process_exit.kind = kind;
}

static void assert_failed(Verdict verdict, Failure failure, Reason reason)
{
    assert_int_equal(verdict.kind, VERDICT_FAILED);
    assert_int_equal(verdict.failure, failure);
    if (!seat.has_ended)
        end_by(PROCESS_STOPPED);
    Fault fault = seat_diagnose(&seat, (Symptoms){.failure = failure, .language = "python"});
    assert_int_equal(fault.reason, reason);
    fault_free(&fault);
}

TEST(messages_are_as_the_protocol_says)
{
    begin_on_turn();
    seat_tell_end(&seat, &seat.history, 2, REASON_RULES, &sent);
    assert_string_equal(
        sent.data,
        "{\"type\":\"start\",\"protocol\":1,\"game\":\"link4\",\"options\":{\"width\":6,\"height\":"
        "6},"
        "\"player\":2,\"seed\":7,\"time_ms\":1000,\"startup_ms\":10000,\"memory_mb\":512}\n"
        "{\"type\":\"turn\",\"game\":\"link4\",\"options\":{\"width\":6,\"height\":6},\"player\":2,"
        "\"ply\":2,\"state\":{\"board\":[\"......\",\"......\",\"......\",\"......\",\"......\","
        "\"..1...\"],\"to_move\":2},\"legal\":[1,2,3,4,5,6],\"history\":[3],\"time_ms\":1000}\n"
        "{\"type\":\"end\",\"result\":\"win\",\"reason\":\"rules\",\"history\":[3]}\n");
}

TEST(the_margin_is_the_last_moment)
{
    begin_on_turn();
    assert_int_equal(judged_at(1050).kind, VERDICT_WAIT);
    assert_failed(judged_at(1051), FAILURE_NO_ANSWER, REASON_TIMEOUT);
    hear("{\"move\":4}");
    assert_int_equal(judged_at(1050).kind, VERDICT_ANSWERED);
    assert_failed(judged_at(1051), FAILURE_NO_ANSWER, REASON_TIMEOUT);
}

TEST(cpu_time_that_an_engine_hides_makes_it_late_only_by_estimate)
{
    begin_on_turn();
    Stopwatch watch = {.wall = 2 * SECOND};
    assert_int_equal(seat_judge(&seat, &watch).kind, VERDICT_WAIT);
    watch.hidden = 2 * SECOND;
    hear("{\"move\":4}");
    assert_true(seat_judge(&seat, &watch).is_estimated);
    assert_failed(seat_judge(&seat, &watch), FAILURE_NO_ANSWER, REASON_TIMEOUT);
}

TEST(starving_for_ten_limits_is_the_hosts_fault)
{
    begin_on_turn();
    Stopwatch watch = {.wall = 12 * SECOND, .cpu = SECOND / 2, .waited = 11 * SECOND};
    assert_int_equal(seat_judge(&seat, &watch).kind, VERDICT_HOST_FAILED);
    watch.waited = 0;
    assert_true(seat_judge(&seat, &watch).is_estimated);
    watch.stalled = 5 * SECOND;
    assert_int_equal(seat_judge(&seat, &watch).kind, VERDICT_WAIT);
}

TEST(a_reply_before_an_exit_counts_and_the_next_turn_is_a_crash)
{
    begin_on_turn();
    end_by(PROCESS_EXITED);
    hear("{\"move\":4}");
    assert_int_equal(judged_at(1).kind, VERDICT_ANSWERED);
    seat_accept(&seat, (Timing){0});
    ask("344");
    assert_failed(judged_at(0), FAILURE_ENDED, REASON_CRASH);
}

TEST(closed_output_waits_for_the_exit_which_may_be_our_fault)
{
    begin_on_turn();
    seat.is_output_closed = true;
    assert_int_equal(judged_at(1).kind, VERDICT_WAIT);
    assert_failed(judged_at(300), FAILURE_CLOSED_OUTPUT, REASON_CRASH);
    end_by(PROCESS_HOST_FAILED);
    assert_int_equal(judged_at(300).kind, VERDICT_HOST_FAILED);
}

TEST(the_first_reply_counts_and_the_rest_is_chatter)
{
    begin_on_turn();
    hear("thinking");
    hear("{\"move\":1,\"ply\":9}");
    seat_on_line(&seat, "{\"move\":2}", 10, true);
    assert_int_equal(judged_at(1).kind, VERDICT_WAIT);
    hear("{\"move\":4}");
    hear("{\"move\":5}");
    assert_int_equal(seat.reply.move, 4);
    seat_accept(&seat, (Timing){0});
    hear("{\"move\":6}");
    ask("344");
    assert_int_equal(judged_at(1).kind, VERDICT_WAIT);
    hear("{\"move\":7}");
    assert_failed(judged_at(1), FAILURE_ILLEGAL_MOVE, REASON_ILLEGAL_MOVE);
}

TEST(a_log_keeps_its_start_and_its_end)
{
    begin_on_turn();
    hear("first");
    for (int i = 0; i < 100000; i++)
        seat_on_errors(&seat, "flood\033", 6);
    hear("last");
    Text log = {0};
    seat_write_log(&seat, &log);
    assert_in_range(log.length, 1, 64 * 1024);
    assert_contains(log.data, "stdout: first\n");
    assert_contains(log.data, "bytes left out]");
    assert_contains(log.data, "\nstdout: last\n");
    assert_null(strchr(log.data, '\033'));
    text_free(&log);
}

static int winner_after_starts(bool first_starts, bool second_starts)
{
    Fault fault = {.reason = REASON_NO_START, .detail = (char[]){"no"}};
    History opening = line_after(&link4_game, NULL, "121212");
    Match match;
    assert_int_equal(match_begin(&match, &opening).seat, 1);
    MatchAction action = first_starts ? match_on_ready(&match) : match_on_fault(&match, &fault);
    assert_true(action.step == MATCH_START_ENGINE && action.seat == 2);
    action = second_starts ? match_on_ready(&match) : match_on_fault(&match, &fault);
    if (action.step == MATCH_ASK_FOR_MOVE)
        action = match_on_move(&match, 1, 0, NULL);
    assert_int_equal(action.step, MATCH_OVER);
    int winner = match_winner(&match);
    match_free(&match);
    return winner;
}

TEST(an_engine_that_never_started_never_wins)
{
    assert_int_equal(winner_after_starts(true, true), 1);
    assert_int_equal(winner_after_starts(true, false), 1);
    assert_int_equal(winner_after_starts(false, true), 2);
    assert_int_equal(winner_after_starts(false, false), NO_WINNER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_are_as_the_protocol_says),
        cmocka_unit_test(the_margin_is_the_last_moment),
        cmocka_unit_test(cpu_time_that_an_engine_hides_makes_it_late_only_by_estimate),
        cmocka_unit_test(starving_for_ten_limits_is_the_hosts_fault),
        cmocka_unit_test(a_reply_before_an_exit_counts_and_the_next_turn_is_a_crash),
        cmocka_unit_test(closed_output_waits_for_the_exit_which_may_be_our_fault),
        cmocka_unit_test(the_first_reply_counts_and_the_rest_is_chatter),
        cmocka_unit_test(a_log_keeps_its_start_and_its_end),
        cmocka_unit_test(an_engine_that_never_started_never_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
