/* The bank: how it is typed, what a seat makes of it, and what a loss says. */
#include "support/testing.h"

#include "base/random.h"
#include "match/seat.h"
#include "match/time_limits.h"
#include "rules/croquet.h"

static Settings settings;
static Seat seat;
static Text sent;
static History history;

static void give(GivenSettings *given, const char *option, const char *text)
{
    Error error;
    for (const Setting *setting = all_settings; text && setting < END_OF_SETTINGS; setting++)
        if (string_equal(setting->option, option))
            assert_true(given_settings_parse(given, setting, text, &error));
}

/* NULL for an option that is left out. */
static Settings with_options(Settings base, const char *bank, const char *time)
{
    GivenSettings given = {0};
    Error error;
    give(&given, "bank", bank);
    give(&given, "time", time);
    assert_true(settings_apply(&given, &base, &error));
    return base;
}

static Settings fresh(const char *bank, const char *time)
{
    return with_options(settings_preset(&croquet_game), bank, time);
}

static void hear(const char *line)
{
    seat_on_line(&seat, line, strlen(line), false);
}

static void ask(void)
{
    text_free(&sent);
    seat_ask_move(&seat, &history, &sent);
}

static void begin(const char *bank, const char *time)
{
    settings = fresh(bank, time);
    history = line_after(&croquet_game, "goal=200", "");
    text_free(&sent);
    seat_reset(&seat, &settings, 1);
    seat_ask_ready(&seat, 7, &sent);
    hear("{\"ready\":true}");
    seat_accept(&seat, (Timing){.billed = 5 * SECOND});
}

/* False if that is too late. Both players take the shortest step. */
static bool move_in(Nanos time)
{
    Label reply;
    snprintf(reply.text, sizeof reply.text, "{\"move\":%d}", legal_of(&history).moves[0]);
    ask();
    hear(reply.text);
    if (seat_judge(&seat, &(Stopwatch){.wall = time, .cpu = time}).kind != VERDICT_ANSWERED)
        return false;
    seat_accept(&seat, (Timing){.billed = time, .cpu = time});
    for (int i = 0; i < 2; i++)
        history_play(&history, legal_of(&history).moves[0]);
    return true;
}

static void assert_loss(Nanos time, const char *cause, const char *words)
{
    assert_false(move_in(time));
    Fault fault = seat_diagnose(&seat, (Symptoms){.failure = FAILURE_NO_ANSWER,
                                                  .language = "python",
                                                  .timing = {.billed = time, .cpu = time}});
    assert_string_equal(fault.cause, cause);
    assert_contains(fault.detail, words);
    fault_free(&fault);
}

TEST(a_bank_is_read_as_people_type_it_or_refused_with_the_fix)
{
    const char *const taken[][2] = {
        {"90s", "90s"}, {"1m+500ms", "60s+500ms"}, {"5min + 3 s", "300s+3s"}, {"1m+0", "60s"}};
    const char *const refused[][2] = {
        {"1m+", "lacks a time"},  {"+1s", "lacks a time"},    {"60", "lacks a unit"},
        {"5+3", "lacks a unit"},  {"0", "leave --bank out"},  {"0s+1s", "the first move"},
        {"1m30s", "such as 90s"}, {"1s+0.5ms", "a fraction"}, {"25h", "24h"}};
    Nanos bank = 0;
    Nanos increment = 0;
    Error error;
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        assert_true(parse_bank(taken[i][0], &bank, &increment, &error));
        assert_string_equal(bank_label(bank, increment).text, taken[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_false(parse_bank(refused[i][0], &bank, &increment, &error));
        assert_contains(error.message, refused[i][1]);
    }
}

static void assert_difference(Settings stored, const char *bank, const char *time,
                              const char *words)
{
    Settings wanted = with_options(stored, bank, time);
    Text difference = {0};
    settings_differ(&stored, &wanted, &difference);
    assert_string_equal(text_string(&difference), words);
    text_free(&difference);
}

TEST(stored_limits_hold_unless_an_option_contradicts_them)
{
    assert_difference(fresh("9s", NULL), NULL, NULL, "");
    assert_difference(fresh("9s", "2s"), "9s", NULL, "");
    assert_difference(fresh("9s", NULL), NULL, "1s", "no --time, only --bank");
    assert_difference(fresh("9s+1s", NULL), "9s", NULL, "--bank 9s+1s, not 9s");
    assert_difference(fresh(NULL, NULL), "9s", NULL, "no --bank");
}

TEST(a_lone_move_has_a_tenth_of_the_bank_unless_time_is_given)
{
    const struct {
        const char *bank, *time;
        int ms;
    } cases[] = {{"10s", NULL, 1000},   {"10s+1s", NULL, 2000}, {"10s", "3s", 3000},
                 {"1s+5s", NULL, 1000}, {"1ms", NULL, 1},       {NULL, "3s", 3000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        settings = fresh(cases[i].bank, cases[i].time);
        assert_int_equal(settings_for_lone_move(&settings).time, cases[i].ms * MILLISECOND);
    }
}

TEST(messages_tell_what_is_left_and_getting_ready_is_free)
{
    begin("3s+100ms", "2s");
    assert_contains(sent.data, "\"time_ms\":2000,\"bank_ms\":3000,\"increment_ms\":100,");
    assert_true(move_in(1500 * MILLISECOND));
    assert_contains(sent.data, "\"time_ms\":2000,\"bank_ms\":3000}");
    assert_true(move_in(1630 * MILLISECOND));
    assert_contains(sent.data, "\"time_ms\":1600,\"bank_ms\":1600}");
    ask();
    assert_contains(sent.data, "\"time_ms\":70,\"bank_ms\":70}");
}

TEST(a_move_that_is_taken_back_is_paid_back)
{
    begin("3s", NULL);
    assert_true(move_in(SECOND) && move_in(SECOND));
    history_rewind(&history, 2);
    ask();
    assert_contains(sent.data, "\"bank_ms\":2000}");
}

TEST(a_game_has_the_margin_once_however_its_time_is_split)
{
    Random random = {11};
    for (int round = 0; round < 300; round++) {
        begin(round % 2 ? "200ms+7ms" : "200ms", round % 3 ? NULL : "30ms");
        Nanos most = settings.bank + settings.margin;
        Nanos spent = 0;
        for (bool is_on = true; is_on; most += settings.increment) {
            Nanos time = random_below(&random, 90 * 1000) * MICROSECOND;
            spent += time;
            is_on = move_in(time);
            bool is_within_time = !settings.time || time <= settings.time + settings.margin;
            assert_int_equal(is_on, spent <= most && is_within_time);
        }
    }
}

TEST(a_loss_says_where_the_bank_went_and_blames_the_right_move)
{
    begin("1s", NULL);
    assert_true(move_in(100 * MILLISECOND) && move_in(800 * MILLISECOND));
    assert_loss(200 * MILLISECOND, "bank_spent",
                "Its bank of 1s ran out at ply 5. Its 2 earlier moves took 900 ms, the slowest "
                "800.0 ms at ply 3, which left 100 ms for this one.");
    begin("1s", NULL);
    assert_true(move_in(10 * MILLISECOND));
    assert_loss(2 * SECOND, "too_slow", "took 10 ms, which left 990 ms for this one.");
    begin("9s", "1s");
    assert_loss(2 * SECOND, "too_slow", "No move within 1000 ms at ply 1.");
}

TEST(cpu_time_that_is_hidden_in_many_moves_adds_up)
{
    begin("1s", NULL);
    ask();
    Stopwatch watch = {.wall = SECOND / 2, .hidden = SECOND / 2};
    assert_int_equal(seat_judge(&seat, &watch).kind, VERDICT_WAIT);
    watch.earlier.hidden = SECOND;
    assert_true(seat_judge(&seat, &watch).is_estimated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bank_is_read_as_people_type_it_or_refused_with_the_fix),
        cmocka_unit_test(stored_limits_hold_unless_an_option_contradicts_them),
        cmocka_unit_test(a_lone_move_has_a_tenth_of_the_bank_unless_time_is_given),
        cmocka_unit_test(messages_tell_what_is_left_and_getting_ready_is_free),
        cmocka_unit_test(a_move_that_is_taken_back_is_paid_back),
        cmocka_unit_test(a_game_has_the_margin_once_however_its_time_is_split),
        cmocka_unit_test(a_loss_says_where_the_bank_went_and_blames_the_right_move),
        cmocka_unit_test(cpu_time_that_is_hidden_in_many_moves_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
