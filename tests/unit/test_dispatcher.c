/* Which games are played, and what is recorded. The game runners and the build queue here stand in
 * for the real ones at link time, so the test says when each game and each build ends. */
#include "support/testing.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/random.h"
#include "os/files.h"
#include "rules/link4.h"
#include "run/dispatcher.h"
#include "tournament/record.h"

struct GameRunner {
    GameHandler on_done;
    void *owner;
    bool is_busy;
    Assignment assignment;
    Match match;
    Doubt doubts[2];
};

static struct {
    uv_loop_t loop;
    Folder folder;
    BuiltEntries *built;
    BuildHandler on_built;
    void *build_owner;
    Dispatcher *dispatcher;
    LIST_OF(GameRunner *) runners;
    int began, recorded, host_failures, given_up, idle, abandoned;
    Error failure;
} run;

GameRunner *game_runner_open(uv_loop_t *loop, const Settings *settings, int core,
                             GameHandler on_done, void *owner)
{
    (void)loop, (void)settings, (void)core;
    GameRunner *runner = allocate(1, sizeof *runner);
    *runner = (GameRunner){.on_done = on_done, .owner = owner};
    LIST_ADD(&run.runners, runner);
    return runner;
}

void game_runner_close(GameRunner *runner)
{
    match_free(&runner->match);
    free(runner);
}

void game_runner_play(GameRunner *runner, const Assignment *assignment)
{
    assert_false(runner->is_busy);
    runner->is_busy = true;
    runner->assignment = *assignment;
    memset(runner->doubts, 0, sizeof runner->doubts);
    match_free(&runner->match);
    History opening;
    assert_true(opening_read(assignment->identity.settings, assignment->identity.opening, &opening,
                             &(Error){0}));
    match_begin(&runner->match, &opening);
}

void game_runner_abandon(GameRunner *runner)
{
    run.abandoned += runner->is_busy;
    runner->is_busy = false;
}

bool game_runner_is_busy(const GameRunner *runner)
{
    return runner->is_busy;
}

const Assignment *game_runner_assignment(const GameRunner *runner)
{
    return &runner->assignment;
}

const Match *game_runner_match(const GameRunner *runner)
{
    return &runner->match;
}

const Error *game_runner_rules_failure(const GameRunner *runner)
{
    (void)runner;
    return NULL;
}

const Doubt *game_runner_doubt(const GameRunner *runner, int seat)
{
    return &runner->doubts[seat - 1];
}

const Text *game_runner_log(GameRunner *runner, int seat)
{
    (void)runner, (void)seat;
    static const Text nothing;
    return &nothing;
}

BuildQueue *build_queue_open(uv_loop_t *loop, const char *store, const Settings *settings, int jobs,
                             BuildHandler on_built, void *owner)
{
    (void)loop, (void)store, (void)settings, (void)jobs;
    run.on_built = on_built;
    run.build_owner = owner;
    return NULL;
}

void build_queue_set_options(BuildQueue *queue, const BuildOptions *options)
{
    (void)queue, (void)options;
}

void build_queue_add(BuildQueue *queue, const Entry *entry)
{
    (void)queue, (void)entry;
}

void build_queue_close(BuildQueue *queue)
{
    (void)queue;
}

static void on_began(void *owner)
{
    (void)owner;
    run.began++;
}

static void on_recorded(void *owner, const GameRunner *runner, const Text *record)
{
    (void)owner;
    assert_contains(record->data, game_id_label(runner->assignment.id).text);
    run.recorded++;
}

static void on_host_failure(void *owner, const Assignment *game, const char *trouble,
                            bool is_given_up)
{
    (void)owner, (void)game, (void)trouble;
    run.host_failures++;
    run.given_up += is_given_up;
}

static void on_idle(void *owner)
{
    (void)owner;
    run.idle++;
}

static void on_failed(void *owner, const Error *error)
{
    (void)owner;
    run.failure = *error;
}

static void on_entry_built(void *owner, const BuiltEntry *built, const Error *error)
{
    (void)owner, (void)built;
    assert_null(error);
}

static void put_entry(const char *name, const char *fingerprint)
{
    entries_put(&run.folder.tournament.entries,
                (Entry){.name = string_copy(name), .fingerprint = string_copy(fingerprint)});
    folder_reschedule(&run.folder);
    built_entries_refresh(run.built);
}

static void build(const char *name)
{
    const Entries *entries = &run.folder.tournament.entries;
    const Entry *entry = entries_find(entries, name);
    built_entries_build(run.built, (size_t)(entry - entries->items));
    run.on_built(run.build_owner, entry, &(Program){.language = "c"}, NULL);
}

/* One entry for each letter. */
static void add_built(const char *letters)
{
    for (; *letters; letters++) {
        const char name[] = {*letters, '\0'};
        put_entry(name, "first");
        build(name);
    }
}

static void dispatch(int jobs)
{
    static const DispatcherEvents events = {on_began, on_recorded, on_host_failure, on_idle,
                                            on_failed};
    run.dispatcher = dispatcher_open(&run.loop, &run.folder, run.built, jobs, &events, NULL);
    dispatcher_review(run.dispatcher);
}

static void stop(void)
{
    Error error;
    assert_true(dispatcher_close(run.dispatcher, &error));
    run.runners.count = 0;
}

static void finish(GameRunner *runner)
{
    Match *match = &runner->match;
    assert_true(runner->is_busy);
    match_on_ready(match);
    for (MatchAction next = match_on_ready(match); next.step != MATCH_OVER;)
        next = match_on_move(match, legal_of(&match->history).moves[0], 0, NULL);
    runner->is_busy = false;
    runner->on_done(runner->owner, runner);
}

/* Entry "a" fails if it plays, and otherwise the first seat. It asked nothing of the host, which
 * is therefore found healthy. */
static void fail_with(GameRunner *runner, HostPart host)
{
    int seat = string_equal(runner->assignment.identity.names[1], "a") ? 2 : 1;
    const Fault fault = {.reason = REASON_CRASH, .cause = "crashed", .detail = (char[]){"Crash."}};
    assert_true(runner->is_busy);
    for (int each = 1; each <= 2 && host != HOST_CERTAIN; each++)
        each == seat ? match_on_fault(&runner->match, &fault) : match_on_ready(&runner->match);
    runner->doubts[seat - 1] = (Doubt){.host = host, .trouble.status = STATUS_HOST};
    runner->is_busy = false;
    runner->on_done(runner->owner, runner);
}

static void fail_by_host(GameRunner *runner)
{
    fail_with(runner, HOST_CERTAIN);
}

static void hasten(uv_handle_t *handle, void *unused)
{
    (void)unused;
    uv_timer_t *timer = (uv_timer_t *)handle;
    if (handle->type == UV_TIMER && uv_is_active(handle))
        uv_timer_start(timer, timer->timer_cb, 0, 0);
}

static void await_retry(const GameRunner *runner)
{
    uv_walk(&run.loop, hasten, NULL);
    while (!runner->is_busy)
        assert_true(uv_run(&run.loop, UV_RUN_ONCE) || runner->is_busy);
}

static int busy_count(void)
{
    int count = 0;
    for (size_t i = 0; i < run.runners.count; i++)
        count += run.runners.items[i]->is_busy;
    return count;
}

static void finish_all(uint64_t seed)
{
    for (Random random = {seed}; busy_count() > 0;) {
        GameRunner *runner = run.runners.items[random_below(&random, (int)run.runners.count)];
        if (runner->is_busy)
            finish(runner);
    }
}

static size_t counted_games(void)
{
    PlayedGames games = ledger_played_games(&run.folder.ledger, &run.folder.schedule);
    free(games.items);
    return games.count;
}

static int set_up(void **state)
{
    (void)state;
    memset(&run, 0, sizeof run);
    Error error;
    char *path = directory_make_temporary(&error);
    assert_true(path && folder_open(&run.folder, path, FOLDER_CREATE, &error));
    free(path);
    run.folder.tournament.settings = settings_preset(&link4_game);
    tournament_set_rounds(&run.folder.tournament, 1);
    uv_loop_init(&run.loop);
    run.built = built_entries_open(&run.loop, run.folder.path, &run.folder.tournament, 1,
                                   on_entry_built, NULL);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    stop();
    built_entries_close(run.built);
    uv_run(&run.loop, UV_RUN_DEFAULT);
    tree_remove(run.folder.path);
    folder_close(&run.folder);
    free(run.runners.items);
    return uv_loop_close(&run.loop);
}

TEST(each_game_is_played_once_in_whatever_order_they_end)
{
    add_built("abcde");
    tournament_set_rounds(&run.folder.tournament, 3);
    folder_reschedule(&run.folder);
    dispatch(4);
    assert_int_equal(busy_count(), 4);
    finish_all(7);
    assert_int_equal(run.began, 60);
    assert_int_equal(run.recorded, 60);
    assert_int_equal(counted_games(), 60);
    assert_int_equal(run.idle, 1);
}

TEST(a_review_does_not_start_a_game_that_is_on)
{
    add_built("ab");
    dispatch(3);
    dispatcher_review(run.dispatcher);
    assert_int_equal(run.began, 2);
    assert_int_equal(run.abandoned + run.idle, 0);
}

TEST(after_a_stop_only_what_the_log_lacks_is_played)
{
    add_built("abc");
    dispatch(2);
    finish(run.runners.items[1]);
    stop();
    dispatch(1);
    finish_all(1);
    assert_int_equal(run.recorded, 6);
    assert_int_equal(counted_games(), 6);
}

TEST(a_voided_game_is_played_again_as_the_next_attempt)
{
    add_built("ab");
    dispatch(1);
    finish_all(1);
    GameId id = run.folder.schedule.items[1].id;
    Text line = {0};
    Error error;
    record_write_void(&line, id, 1, 0, "", 0);
    assert_true(folder_append(&run.folder, line.data, line.length, &error));
    text_free(&line);
    dispatcher_review(run.dispatcher);
    finish_all(1);
    assert_int_equal(run.recorded, 3);
    assert_int_equal(ledger_find(&run.folder.ledger, id)->attempt, 2);
}

TEST(a_shard_plays_its_own_games_only)
{
    add_built("abcde");
    Shard shard = run.folder.tournament.shard = (Shard){2, 3};
    dispatch(2);
    finish_all(1);
    assert_in_range(run.recorded, 1, 19);
    for (size_t i = 0; i < run.folder.schedule.count; i++) {
        GameId id = run.folder.schedule.items[i].id;
        assert_int_equal(ledger_counts(&run.folder.ledger, id), shard_has(shard, id));
    }
}

TEST(an_entry_waits_until_it_is_built)
{
    add_built("ab");
    put_entry("late", "first");
    dispatch(2);
    finish_all(1);
    assert_int_equal(run.recorded, 2);
    build("late");
    dispatcher_review(run.dispatcher);
    finish_all(1);
    assert_int_equal(counted_games(), 6);
}

TEST(a_new_version_ends_the_games_of_the_old_one_and_no_others)
{
    add_built("abc");
    dispatch(6);
    put_entry("c", "second");
    build("c");
    dispatcher_review(run.dispatcher);
    assert_int_equal(run.abandoned, 4);
    finish_all(1);
    assert_int_equal(run.recorded, 6);
    assert_int_equal(counted_games(), 6);
}

TEST(a_failure_of_the_host_scores_nothing_and_is_tried_again)
{
    add_built("ab");
    dispatch(1);
    GameRunner *runner = run.runners.items[0];
    GameId id = runner->assignment.id;
    fail_by_host(runner);
    assert_int_equal(run.folder.log_length, 0);
    assert_int_equal(busy_count() + run.idle, 0);
    await_retry(runner);
    assert_int_equal(runner->assignment.id, id);
    finish_all(1);
    assert_int_equal(counted_games(), 2);
    assert_int_equal(ledger_find(&run.folder.ledger, id)->attempt, 1);
}

TEST(a_retry_waits_for_the_other_games_and_is_played_alone)
{
    add_built("abcd");
    dispatch(3);
    GameId id = run.runners.items[1]->assignment.id;
    fail_with(run.runners.items[1], HOST_SUSPECTED);
    finish_all(1);
    assert_int_equal(run.began, 3);
    await_retry(run.runners.items[0]);
    assert_int_equal(run.runners.items[0]->assignment.id, id);
    assert_int_equal(busy_count(), 1);
    finish(run.runners.items[0]);
    assert_int_equal(busy_count(), 3);
}

TEST(games_that_keep_spoiling_each_other_lower_the_jobs)
{
    add_built("abcdefgh");
    dispatch(4);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(busy_count(), 4);
        fail_with(run.runners.items[0], HOST_SUSPECTED);
        finish_all(1);
        await_retry(run.runners.items[0]);
        finish(run.runners.items[0]);
    }
    assert_int_equal(busy_count(), 2);
    finish_all(1);
    assert_int_equal(counted_games(), 56);
}

TEST(faked_symptoms_earn_two_more_tries_once)
{
    add_built("ab");
    dispatch(1);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(run.recorded, 0);
        await_retry(run.runners.items[0]);
        fail_with(run.runners.items[0], HOST_SUSPECTED);
    }
    fail_with(run.runners.items[0], HOST_SUSPECTED);
    assert_int_equal(run.recorded, 2);
    assert_int_equal(run.given_up, 0);
}

TEST(symptoms_that_never_recur_alone_earn_five_more_tries_in_all)
{
    add_built("ab");
    tournament_set_rounds(&run.folder.tournament, 4);
    folder_reschedule(&run.folder);
    dispatch(1);
    for (GameRunner *runner = run.runners.items[0]; !run.idle;) {
        int recorded = run.recorded;
        fail_with(runner, HOST_SUSPECTED);
        if (run.recorded == recorded) {
            await_retry(runner);
            finish(runner);
        }
    }
    assert_int_equal(run.recorded, 8);
    assert_int_equal(run.host_failures, 5);
}

TEST(an_entry_that_the_host_cannot_run_does_not_hold_up_the_others)
{
    add_built("abcdefgh");
    dispatch(1);
    for (GameRunner *runner = run.runners.items[0]; !run.idle;) {
        await_retry(runner);
        const char *const *names = runner->assignment.identity.names;
        if (string_equal(names[0], "a") || string_equal(names[1], "a"))
            fail_by_host(runner);
        else
            finish(runner);
    }
    assert_int_equal(run.recorded, 42);
    assert_int_equal(run.given_up, 3);
}

TEST(a_retry_is_dropped_with_its_entry)
{
    add_built("ab");
    dispatch(1);
    fail_by_host(run.runners.items[0]);
    entries_remove(&run.folder.tournament.entries, "b");
    put_entry("a", "first");
    dispatcher_review(run.dispatcher);
    uv_run(&run.loop, UV_RUN_DEFAULT);
    assert_int_equal(run.began, 1);
    assert_int_equal(run.idle, 1);
}

TEST(after_three_tries_a_game_is_left_for_the_next_review)
{
    add_built("ab");
    dispatch(1);
    GameRunner *runner = run.runners.items[0];
    GameId id = runner->assignment.id;
    for (int i = 0; i < 3; i++) {
        await_retry(runner);
        assert_int_equal(run.given_up, 0);
        fail_by_host(runner);
    }
    finish_all(1);
    assert_int_equal(run.given_up, 1);
    assert_int_equal(run.recorded, 1);
    assert_null(ledger_find(&run.folder.ledger, id));
    dispatcher_review(run.dispatcher);
    assert_true(runner->is_busy && runner->assignment.id == id);
}

TEST(the_review_that_ends_a_repair_brings_no_game_back)
{
    add_built("ab");
    dispatch(1);
    for (int i = 0; i < 6; i++) {
        await_retry(run.runners.items[0]);
        fail_by_host(run.runners.items[0]);
        if (i % 3 != 2)
            dispatcher_review(run.dispatcher);
    }
    assert_int_equal(run.given_up, 2);
    assert_int_equal(run.idle, 1);
}

TEST(ten_games_given_up_in_a_row_stop_the_run)
{
    add_built("abcdefghij");
    dispatch(1);
    for (int i = 0; i < 30; i++) {
        assert_int_equal(run.failure.status, STATUS_DONE);
        await_retry(run.runners.items[0]);
        fail_by_host(run.runners.items[0]);
    }
    assert_int_equal(run.failure.status, STATUS_HOST);
    assert_int_equal(run.folder.log_length, 0);
}

TEST(a_game_that_cannot_be_written_stops_the_run_and_does_not_count)
{
    add_built("ab");
    dispatch(1);
    close(run.folder.log);
    char *log = path_join(run.folder.path, "games.jsonl");
    run.folder.log = open(log, O_RDONLY | O_CLOEXEC);
    free(log);
    finish(run.runners.items[0]);
    assert_contains(run.failure.message, "cannot write");
    assert_int_equal(run.recorded + counted_games(), 0);
    assert_int_equal(run.began, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_game_is_played_once_in_whatever_order_they_end, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_review_does_not_start_a_game_that_is_on, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(after_a_stop_only_what_the_log_lacks_is_played, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_voided_game_is_played_again_as_the_next_attempt, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_shard_plays_its_own_games_only, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_entry_waits_until_it_is_built, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_new_version_ends_the_games_of_the_old_one_and_no_others,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failure_of_the_host_scores_nothing_and_is_tried_again,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_retry_waits_for_the_other_games_and_is_played_alone,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(games_that_keep_spoiling_each_other_lower_the_jobs, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(faked_symptoms_earn_two_more_tries_once, set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            an_entry_that_the_host_cannot_run_does_not_hold_up_the_others, set_up, tear_down),
        cmocka_unit_test_setup_teardown(symptoms_that_never_recur_alone_earn_five_more_tries_in_all,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_retry_is_dropped_with_its_entry, set_up, tear_down),
        cmocka_unit_test_setup_teardown(after_three_tries_a_game_is_left_for_the_next_review,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_review_that_ends_a_repair_brings_no_game_back, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(ten_games_given_up_in_a_row_stop_the_run, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(
            a_game_that_cannot_be_written_stops_the_run_and_does_not_count, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
