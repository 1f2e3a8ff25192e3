/* A bug of ours must stop the referee before it reaches an engine or the log. */
#include "support/testing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/json_write.h"
#include "match/match.h"
#include "match/seat.h"
#include "protocol/messages.h"
#include "rules/link4.h"

#define assert_aborts(call)                                                                        \
    do {                                                                                           \
        pid_t child = fork();                                                                      \
        if (child == 0) {                                                                          \
            close(STDERR_FILENO);                                                                  \
            setrlimit(RLIMIT_CORE, &(struct rlimit){0});                                           \
            call;                                                                                  \
            _exit(0);                                                                              \
        }                                                                                          \
        int status = 0;                                                                            \
        waitpid(child, &status, 0);                                                                \
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);                           \
    } while (0)

TEST(what_is_no_move_is_never_sent)
{
    Text out = {0};
    History history = line_after(&link4_game, NULL, "");
    assert_aborts(json_moves(&out, "legal", (const Move[]){NOT_A_MOVE}, 1));
    assert_aborts(
        message_turn(&out, &history, &(MoveList){1, {move_named("d3") + 1}}, (TurnTime){0}));
    assert_aborts(move_named("\"d3"));
}

TEST(a_history_has_a_bound)
{
    History history = line_after(&link4_game, NULL, "3");
    assert_aborts(history_rewind(&history, 2));
    history.length = MAX_PLIES;
    assert_aborts(history_play(&history, 1));
}

TEST(a_match_takes_only_legal_moves_and_in_their_turn)
{
    Match match;
    History opening = line_after(&link4_game, NULL, "111111");
    match_begin(&match, &opening);
    assert_aborts(match_on_move(&match, 2, 0, NULL));
    match_on_ready(&match);
    match_on_ready(&match);
    assert_aborts(match_on_move(&match, 1, 0, NULL));
    assert_aborts(match_winner(&match));
    assert_int_equal(match_on_move(&match, 2, 0, NULL).seat, 2);
    match_free(&match);
}

TEST(an_engine_is_asked_only_in_its_own_turn_of_an_open_game)
{
    Settings settings = settings_preset(&link4_game);
    Seat seat = {.settings = &settings, .number = 2, .was_ready = true, .bank.settings = &settings};
    Text out = {0};
    History others_turn = line_after(&link4_game, NULL, "12");
    History over = line_after(&link4_game, NULL, "1212121");
    assert_aborts(seat_ask_move(&seat, &others_turn, &out));
    assert_aborts(seat_ask_move(&seat, &over, &out));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_no_move_is_never_sent),
        cmocka_unit_test(a_history_has_a_bound),
        cmocka_unit_test(a_match_takes_only_legal_moves_and_in_their_turn),
        cmocka_unit_test(an_engine_is_asked_only_in_its_own_turn_of_an_open_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
