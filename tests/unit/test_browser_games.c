/* The limits on visitors' games that take long to reach. The players here stand in for the real
 * ones at link time, so the test says when each answers, and what time it is. */
#include "support/testing.h"

#include "rules/link4.h"
#include "site/http/play/browser_games.h"

struct Player {
    AnswerHandler on_answer;
    void *owner;
};

Player *player_open(uv_loop_t *loop, const Settings *settings, int core, AnswerHandler on_answer,
                    void *owner)
{
    (void)loop, (void)settings, (void)core;
    Player *player = allocate(1, sizeof *player);
    *player = (Player){on_answer, owner};
    return player;
}

void player_close(Player *player)
{
    free(player);
}

#define UNUSED __attribute__((unused))
/* clang-format off */
void player_always_pause(Player *player UNUSED) {}
void player_start(Player *player UNUSED, const Program *program UNUSED, int seat UNUSED,
                  int32_t seed UNUSED) {}
void player_resume_bank(Player *player UNUSED, const Bank *earlier UNUSED) {}
void player_ask(Player *player UNUSED, const History *history UNUSED) {}
void player_ask_owner_for_rules(Player *player UNUSED, RuleHandler on_illegal_move UNUSED) {}
void player_tell_broken_rule(Player *player UNUSED, const char *rule UNUSED) {}
pid_t player_warden(const Player *player UNUSED) { return 0; }
const Text *player_log(Player *player UNUSED) { return NULL; }
static void on_worked(void *owner UNUSED) {}
/* clang-format on */

static bool is_tournament_playing;
static Service service;
static BrowserGames games;

static void list_live_games(void *owner UNUSED, LiveGames *live)
{
    if (is_tournament_playing)
        LIST_ADD(live, (LiveGame){0});
}

static int open_games(void **state UNUSED)
{
    is_tournament_playing = false;
    service = (Service){.source.list_live_games = list_live_games,
                        .engine_time = {25, .burst = HOUR},
                        .connection_limit = 2000};
    browser_games_open(&games, &service, on_worked, NULL);
    return 0;
}

static int close_games(void **state UNUSED)
{
    browser_games_close(&games);
    free(service.live_games.items);
    return 0;
}

static BrowserGame *add_game(void)
{
    Settings settings = settings_preset(&link4_game);
    return browser_games_add(&games, &(Program){0}, &settings);
}

static BrowserGame *asked(BrowserGame *game, const char *moves)
{
    History line = line_after(&link4_game, NULL, moves);
    browser_game_ask(game, &line, &(HeldFacts){0});
    browser_games_advance(&games);
    return game;
}

static BrowserGame *moved(BrowserGame *game, Nanos cpu)
{
    game->player->on_answer(game->player->owner,
                            &(Answer){.kind = ANSWER_MOVE, .move = 1, .timing.cpu = cpu});
    return game;
}

TEST(an_engine_is_kept_for_ten_idle_minutes_and_its_game_for_longer)
{
    BrowserGame *game = moved(asked(add_game(), ""), 0);
    assert_true(browser_games_review(&games, game->heard_at + 10 * MINUTE));
    assert_non_null(game->player);
    assert_false(browser_games_review(&games, game->heard_at + 10 * MINUTE + SECOND));
    assert_null(game->player);
    assert_int_equal(asked(game, "12")->restart, STOP_IDLE);
    assert_int_equal(asked(moved(game, 0), "1212")->restart, STOP_NONE);
}

TEST(a_move_that_nobody_waits_for_gives_its_turn_to_the_next)
{
    is_tournament_playing = true;
    BrowserGame *left = asked(add_game(), "");
    BrowserGame *next = asked(add_game(), "");
    assert_int_equal(browser_games_place(&games, next), 1);
    next->heard_at = left->heard_at + 6 * SECOND;
    browser_games_review(&games, next->heard_at);
    browser_games_advance(&games);
    assert_null(left->player);
    assert_int_equal(next->progress, MOVE_STARTING);
}

TEST(while_the_tournament_plays_a_move_waits_for_the_allowance)
{
    is_tournament_playing = true;
    moved(asked(add_game(), ""), 2 * HOUR);
    BrowserGame *next = asked(add_game(), "");
    assert_int_equal(next->progress, MOVE_WAITING);
    is_tournament_playing = false;
    browser_games_advance(&games);
    assert_int_equal(next->progress, MOVE_STARTING);
}

TEST(large_engines_are_ended_longest_idle_first_but_one_is_always_kept)
{
    BrowserGame *kept[3];
    for (int i = 0; i < 3; i++) {
        kept[i] = moved(asked(add_game(), ""), 0);
        kept[i]->memory = games.most_memory / 2;
        kept[i]->heard_at = i == 1 ? 0 : i + 1;
    }
    browser_games_review(&games, 0);
    assert_true(kept[0]->player && !kept[1]->player && kept[2]->player);
    assert_int_equal(kept[1]->stop, STOP_NO_ROOM);
    kept[2]->memory = 2 * games.most_memory;
    browser_games_review(&games, 0);
    assert_true(!kept[0]->player && kept[2]->player);
}

TEST(a_flood_of_new_games_forgets_none_that_has_an_engine)
{
    BrowserGame *playing = moved(asked(add_game(), ""), 0);
    char *handle = string_copy(playing->handle);
    char *unused = string_copy(add_game()->handle);
    for (int i = 0; i < 1500; i++)
        add_game();
    assert_int_equal(games.all.count, 1000);
    assert_ptr_equal(browser_games_find(&games, handle), playing);
    assert_null(browser_games_find(&games, unused));
    free(handle);
    free(unused);
}

#define WITH_GAMES(test) cmocka_unit_test_setup_teardown(test, open_games, close_games)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_GAMES(an_engine_is_kept_for_ten_idle_minutes_and_its_game_for_longer),
        WITH_GAMES(a_move_that_nobody_waits_for_gives_its_turn_to_the_next),
        WITH_GAMES(while_the_tournament_plays_a_move_waits_for_the_allowance),
        WITH_GAMES(large_engines_are_ended_longest_idle_first_but_one_is_always_kept),
        WITH_GAMES(a_flood_of_new_games_forgets_none_that_has_an_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
