"""A browser game's engine, by the page's own requests: its process, its limits and the queue."""

import json
import re
import resource
import shutil
import socket
from pathlib import Path

import pytest

from play_support import (THINKING_AT_ONCE, folder_with_sleeper, remembers, wait_for_place,
                          waiting_for_sleepers)
from site_support import BrowserGame, Served
from support import FIXTURES, games, wait_until

pytestmark = pytest.mark.slow


def told(answer):
    """The version, the process and the seed of `remembers`."""
    return answer["note"]["comment"].split()


def process_state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except (FileNotFoundError, ProcessLookupError):
        return "gone"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It has so few files that it keeps only six engines."""
    work = tmp_path_factory.mktemp("play")
    with Served(work / "out", remembers(work), remembers(work, "crashes", crashes_at_turn=3),
                "--games", 2, "--jobs", 1, "--time", "1m",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))) as it:
        it.wait_for_games(2)
        yield it


@pytest.mark.parametrize("game, flags", [
    ("link4", []), ("croquet", ["--set", "goal=40", "--anonymous"]),
    ("othello", ["--set", "size=4"]), ("kalah", ["--anonymous"])])
def test_an_engine_with_state_makes_the_moves_of_its_tournament_games(tmp_path, game, flags):
    out = tmp_path / "out"
    with Served(out, remembers(tmp_path), "@random", "--games", 2, "--time", "1m", *flags,
                game=game) as server:
        server.wait_for_games(2)
        [name] = [row["name"] for row in server.json("/data/summary")["standings"]
                  if not row["builtin"]]
        assert (name == "remembers") == ("--anonymous" not in flags)
        for record in games(out):
            moves, seat = record["moves"], record["players"].index("remembers") + 1
            movers = server.post("/play/position", {"moves": moves})["movers"]
            plies = [ply for ply in range(len(moves)) if movers[ply] == seat]
            assert record["reason"] == "rules" and len(plies) > 2
            played = server.start_game(entry=name)
            answers = [played.move(moves[:ply]) for ply in plies]
            assert [answer["move"] for answer in answers] == [moves[ply] for ply in plies]
            assert answers[-1]["note"]["score"] == len(plies)
            assert ("comment" in answers[-1]["note"]) == ("--anonymous" not in flags)


def test_a_crash_on_the_third_move_is_a_fault(server):
    game, moves = server.start_game(entry="crashes"), []
    for reply in (1, 2):
        moves += [game.move(moves)["move"], reply]
    assert game.move(moves)["progress"] == "faulted"


def test_asking_twice_is_one_move_and_an_undo_starts_it_again_with_its_seed(server):
    game = server.start_game(entry="remembers")
    first = game.move([])
    second = game.move([first["move"], 1])
    assert game.move([first["move"], 1]) == second
    assert (second["note"]["score"], second["restart"], told(second)) == (2, None, told(first))
    again = game.move([first["move"], 2])
    assert (again["note"]["score"], again["restart"]) == (1, "you took a move back")
    assert told(again)[1] != told(first)[1] and told(again)[2] == told(first)[2]
    game.stop()
    for answer in first, again:
        wait_until(lambda: process_state(told(answer)[1]) == "gone")


def test_only_its_handle_reaches_a_game(server):
    game = server.start_game(entry="remembers")
    first = game.move([])
    others = [server.start_game(entry="remembers").handle for _ in range(40)]
    assert all(re.fullmatch("[0-9a-f]{32}", handle) for handle in others)
    assert all(len(set(digits)) > 4 for digits in zip(*others))
    for wrong in (game.handle[:-1], game.handle + "0", "", None, 0):
        stranger = BrowserGame(server, wrong)
        assert stranger.ask([first["move"], 2]) == {"progress": "forgotten"}
        stranger.stop()
    assert game.move([first["move"], 1])["note"]["score"] == 2


def test_past_the_limit_the_longest_idle_engine_makes_room_and_its_game_goes_on(server):
    played = [server.start_game(entry="remembers") for _ in range(7)]
    firsts = [game.move([]) for game in played]
    wait_until(lambda: process_state(told(firsts[0])[1]) == "gone")
    line = [firsts[0]["move"], 1]
    assert [game.move(line)["note"]["score"] for game in played[1:]] == [2] * 6
    answer = played[0].move(line)
    assert answer["note"]["score"] == 1 and "needed room" in answer["restart"]


def test_a_game_keeps_its_version_when_the_entry_is_replaced(tmp_path):
    (tmp_path / "class").mkdir()
    remembers(tmp_path / "class")
    with Served(tmp_path / "out", "@random", "--class", tmp_path / "class", "--games", 2,
                "--time", "1m") as server:
        wait_until(lambda: len(games(tmp_path / "out")) == 2)
        game = server.start_game(entry="remembers")
        first = game.move([])
        remembers(tmp_path / "class", version="second")
        wait_until(lambda: len(games(tmp_path / "out")) == 4)
        assert told(server.entry_move("remembers"))[0] == "second"
        assert told(game.move([first["move"], 1])) == told(first)
        assert told(game.move([first["move"], 2]))[0] == "first"


@pytest.mark.both_builds
@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_an_idle_engine_is_paused_and_one_that_wakes_itself_is_ended(tmp_path, flags):
    restless = shutil.copy(FIXTURES / "play" / "restless.c", tmp_path)
    with Served(tmp_path / "out", remembers(tmp_path), restless, "--games", 2, "--time", "300ms",
                *flags) as server:
        server.wait_for_games(2)
        calm = told(server.entry_move("remembers"))[1]
        game = server.start_game(entry="restless")
        pid = game.move([])["note"]["score"]
        wait_until(lambda: process_state(pid) == "gone")
        assert "computing during your turn" in game.move([1, 2])["restart"]
        assert process_state(calm) == "T"


def test_the_queue_tells_each_place_and_cancels_a_move_that_is_dropped(tmp_path):
    with Served(folder_with_sleeper(tmp_path / "out")) as server:
        stopped, dropped, patient = (server.start_game(builtin="random") for _ in range(3))
        with waiting_for_sleepers(server):
            assert [game.ask([])["place"] for game in (stopped, dropped, patient)] == [1, 2, 3]
            for column in range(1, 6):
                assert patient.ask([column, 1])["place"] == 3
            stopped.stop()
            assert patient.ask([])["place"] == 2
            body = json.dumps({"handle": dropped.handle, "moves": []})
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.sendall(f"POST /play/move HTTP/1.1\r\nHost: localhost:{server.port}\r\n"
                               f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
            wait_for_place(patient, [], 1)
        assert patient.move([])["progress"] == "moved"


def test_moves_past_the_limit_are_refused_and_the_rest_do_not_delay_the_stop(tmp_path):
    with Served(folder_with_sleeper(tmp_path / "out")) as server:
        with waiting_for_sleepers(server, THINKING_AT_ONCE + 100):
            assert "Too many people" in server.start_game(builtin="random").ask([], 429)["error"]
        for _ in range(THINKING_AT_ONCE + 1):
            server.start_game(entry="sleeper").ask([])
