"""`serve` and `report` for games that come from a rules file."""

import json
import select
import socket
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from browser import set_screen
from site_support import MARKUP, Served, all_text, events, view
from support import games, referee, wait_until
from tabs import browser, tab

__all__ = ["browser", "tab"]  # fixtures, which only pytest uses

pytestmark = pytest.mark.slow

PAWNS = f'''"""Pawns {MARKUP}

Step to the far row. </script>{MARKUP}
"""
def start_state(options): return {{"a1": "1", "b1": "1", "c1": "1", "a4": "2", "c4": "2"}}, 1
def legal_moves(state):
    pawns, player = state
    return [] if winner(state) else [
        f"{{at}}-{{to}}" for at in sorted(pawns) if pawns[at] == str(player)
        for to in (column + str(int(at[1]) + 3 - 2 * player) for column in "abc")
        if abs(ord(to[0]) - ord(at[0])) < 2 and pawns.get(to) != pawns[at]]
def next_state(state, move):
    pawns = {{at: pawn for at, pawn in state[0].items() if at != move[:2]}}
    return {{**pawns, move[3:]: str(state[1])}}, 3 - state[1]
def winner(state):
    arrived = any(at[1] + pawn in ("41", "12") for at, pawn in state[0].items())
    return 3 - state[1] if arrived or str(state[1]) not in state[0].values() else None
def as_json(state): return {{"pawns": state[0], "to_move": state[1]}}
def picture(state):
    return [[state[0].get(column + row, ".") for column in "abc"] + ["<i>"] for row in "4321"]
'''

# No trial game finds the one line in millions on which a function of this misbehaves.
COMBINATION = '''import time
def trap(state, last): return state[:5] == (1, 2, 3, 4, last)
def start_state(options): return ()
def legal_moves(state): return list(range(30)) if len(state) < 7 else []
def next_state(state, move): return (*state, move)
def winner(state):
    if trap(state, 5): time.sleep(60)
    if trap(state, 6): raise KeyError("for the instructor only")
    return sum(state) % 3 if len(state) == 7 else None
def as_json(state): return {"dialled": state, "dials": 7, "to_move": len(state) % 2 + 1}
def explain_illegal(state, move): time.sleep(60)
def evaluate(state):
    if state == (8,) * 6: time.sleep(60)
    return 1 / 0 if state == (9,) * 6 else 0
'''
STRAY = """import sys
for line in sys.stdin:
    print('{"ready":true}' if '"start"' in line else '{"move":99}', flush=True)
"""
BAD_PICTURE = "def picture(state): return 1 / 0 if trap(state, 7) else [state]\n"


def write_rules(folder, name, text):
    (folder / name).write_text(text)
    return folder / name


def places(tab, kind):
    return tab.script(f"[...document.querySelectorAll('.board {kind}')]"
                      ".map((cell) => cell.dataset.place)")


def start_request(server, path, request):
    body = json.dumps(request)
    client = socket.create_connection(("127.0.0.1", server.port))
    client.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost:{server.port}\r\n"
                   f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
    return client


def write_report(folder, *flags):
    done = referee("report", folder, "--out", f"{folder}-site", "--no-analysis", *flags)
    return Path(f"{folder}-site"), done.stderr


@pytest.fixture(scope="module")
def othello(tmp_path_factory):
    """A server of 4x4 Othello, its folder, and a game that opens b1."""
    work = tmp_path_factory.mktemp("othello")
    (work / "openings").write_text("b1\n")
    with Served(work / "out", "real_name=@random", "@depth1", "--set", "size=4", "--games", 2,
                "--openings", work / "openings", "--anonymous", game="othello") as server:
        server.wait_for_games(2)
        yield server, work / "out", games(work / "out")[0]


@pytest.fixture(scope="module")
def combination(tmp_path_factory):
    work = tmp_path_factory.mktemp("combination")
    with Served(work / "out", "@random", "@depth1", "--games", 2,
                game=write_rules(work, "lock.py", COMBINATION)) as server:
        server.wait_for_games(2)
        yield server, games(work / "out")[0]


@pytest.mark.parametrize("is_served", [True, False])
def test_a_replay_has_coordinates_and_marks_what_changed(tab, othello, is_served):
    server, folder, game = othello
    url = server.url if is_served else (write_report(folder)[0] / "index.html").as_uri()
    tab.open(f"{url}#/game/{game['id']}")
    assert tab.texts(".coordinates text") == list("abcd1234")
    assert len(places(tab, ".cell")) == 16 and places(tab, ".changed") == []
    tab.press(Keys.ARROW_RIGHT)
    tab.sees(".move", "Ply 1: b1")
    assert places(tab, ".changed") == ["0,1", "1,1"]
    tab.click("#rules-link")
    tab.sees(".rules", "enclose")


def test_the_routes_give_what_replay_does_and_no_name(othello):
    server, folder, game = othello
    printed = json.loads(referee("replay", folder, game["id"], "--json", "--analyze").stdout)
    record = server.json(f"/api/games/{game['id']}")
    assert (record["states"], record["pictures"]) == (printed["states"], printed["pictures"])
    assert len(record["pictures"]) == len(game["moves"]) + 1
    analysed = server.json(f"/data/analysis/{game['id']}")
    assert analysed["values"][-3:] == printed["values"][-3:] and "?" not in analysed["values"][-2]
    site, _ = write_report(folder, "--anonymous")
    shown = json.dumps([record, analysed, server.json("/data/summary")]) + all_text(site)
    assert "real_name" not in shown and "def evaluate" not in shown


def test_a_square_is_played_by_a_click_or_by_its_name(tab, othello):
    tab.open(f"{othello[0].url}#/play")
    tab.sees("h2", "Your move")
    assert places(tab, ".offered") == ["0,1", "1,0", "2,3", "3,2"]
    tab.click('[data-place="0,0"]')
    tab.sees(".remark", "No move starts there")
    for play in (lambda: tab.click('[data-place="0,1"]'), lambda: tab.press("/B1", Keys.ENTER)):
        play()
        tab.sees(".remark", "@depth4 chose")
        tab.sees("h2", "Your move")
        assert "0,1" not in places(tab, ".offered")
        tab.click("[name=Undo]")
        wait_until(lambda: "0,1" in places(tab, ".offered"))


def test_a_move_of_two_squares_takes_two_clicks_and_text_stays_text(tab, tmp_path):
    rules = write_rules(tmp_path, "link4.py", PAWNS)  # it must not get the board of that name
    with Served(tmp_path / "out", "a=@random", "b=@random", "--games", 2, game=rules) as server:
        set_screen(tab.browser, 360, 700)
        tab.open(f"{server.url}#/play")
        tab.sees("h2", "Your move")
        assert tab.texts("#brand") == [f"Pawns {MARKUP}"] and MARKUP in tab.texts(".rules")[0]
        assert tab.texts(".cell text") == ["<i>"] * 4
        assert tab.script("document.documentElement.scrollWidth <= innerWidth")
        tab.click('[data-place="3,0"]')
        assert tab.texts(".move-list button") == ["a1-a2", "a1-b2"]
        tab.click('[data-place="2,1"]')
        tab.sees(".remark", "chose")
        assert tab.script("document.querySelector('.grid').ariaLabel").endswith(
            "- X - <i>; - X X <i>")
        tab.browser.get("about:blank")


def test_either_side_may_move_twice_running(tab, tmp_path):
    with Served(tmp_path / "out", "@depth1", "@random", "--games", 2, game="kalah") as server:
        wait_until(lambda: server.entry_move("depth1"))
        tab.open(f"{server.url}#/play/depth1")
        tab.sees("h2", "Your move")
        assert "".join(tab.texts(".coordinates text")) == "654321" + "123456"
        tab.click("[name=move-3]")
        tab.sees("h2", "Your move again")
        assert tab.texts(".move-list button") == list("12456")
        tab.click(".choices label:last-child")
        tab.sees(".remark", ", then move")
        tab.browser.get("about:blank")


def test_a_game_in_play_shows_its_picture(tmp_path):
    (tmp_path / "openings").write_text("d3\n")
    (tmp_path / "thinker.sh").write_text("#!/bin/sh\necho '{\"ready\":true}'\nexec sleep 60\n")
    (tmp_path / "thinker.sh").chmod(0o755)
    with Served(tmp_path / "out", f"a={tmp_path}/thinker.sh", f"b={tmp_path}/thinker.sh", "--time",
                "60s", "--openings", tmp_path / "openings", game="othello") as server, \
            server.open("/data/live") as stream:
        states = next(game["states"] for _, pulse in events(stream) for game in pulse["games"]
                      if len(game["states"]) == 2)
    assert [state["picture"][2] for state in states] == ["........", "...1...."]


def test_a_game_without_a_picture_shows_its_state(tab, combination):
    server, game = combination
    tab.open(f"{server.url}#/play")
    tab.sees("h2", "Your move")
    assert tab.texts("#opponent optgroup:first-child option") == [
        "@random", "@depth1", "@depth2", "@depth4", "@best"]
    tab.open(f"{server.url}#/game/{game['id']}/2")
    assert tab.texts(".members dt") == ["dialled", "dials"]
    assert tab.texts(".members .changed dd") == [json.dumps(game["moves"][:2])]


def test_a_hopeless_depth_is_refused(combination):
    answer = combination[0].post("/play/start", {"builtin": "depth6"}, 400)
    assert "@depth6 is hopeless" in answer["error"]


@pytest.mark.parametrize("moves, said", [
    ([1, 2, 3, 4, 6], "lock.py, line 8: winner raised KeyError"),
    ([9] * 5, "lock.py, line 14: evaluate raised"),
])
def test_a_failure_is_explained_to_the_instructor_alone(combination, moves, said):
    server, _ = combination
    game = server.start_game(builtin="depth1")
    for _ in range(2):
        answer = game.move(moves)
        assert answer["status"] == 500
        assert "rules file failed" in answer["error"] and "instructor only" not in answer["error"]
    assert server.log().count(said) == 1
    assert server.post("/play/position", {"moves": [1, 2, 3, 4, 8]})["movers"] == [1, 2] * 3


def test_a_slow_call_holds_up_no_other_request(combination):
    server, game = combination
    with start_request(server, "/play/position", {"moves": [1, 2, 3, 4, 5]}) as slow:
        server.json(f"/api/games/{game['id']}")
        assert len(server.post("/play/position", {"moves": [4, 3, 2, 1]})["legal"]) == 30
        for moves in ([30], [1, "x"], [1, None], [-1], [0] * 8):
            error = server.post("/play/position", {"moves": moves}, 400)["error"]
            assert f"ply {len(moves)} is not a legal move" in error
        assert not select.select([slow], [], [], 0)[0]


def test_a_search_ends_when_its_player_leaves(combination):
    server, _ = combination
    for _ in range(4):
        server.start_game(builtin="depth1").ask([8] * 5)
    assert server.start_game(builtin="random").move([])["move"] in range(30)
    assert "evaluate had not returned" not in server.log()


def test_explaining_an_entrys_illegal_move_holds_up_no_other_request(tmp_path):
    rules = COMBINATION.replace("def explain_illegal(state, move): time.sleep(60)", """\
def explain_illegal(state, move):
    if state == (7,) * 5: time.sleep(60)
    return "the dial is stuck\"""")
    stray = write_rules(tmp_path, "stray.py", STRAY)
    with Served(tmp_path / "out", stray, "@random", "--games", 2, "--show-evidence", "--time", "1m",
                game=write_rules(tmp_path, "lock.py", rules)) as server:
        server.wait_for_games(2)
        assert "the dial is stuck" in str(server.entry_move("stray")["fault"])
        game = server.start_game(entry="stray")
        wait_until(lambda: game.ask([7] * 5)["progress"] not in ("waiting", "starting"))
        assert game.ask([7] * 5)["progress"] == "thinking"


def test_a_mistake_in_picture_costs_a_report_only_those_pictures(tmp_path):
    (tmp_path / "openings").write_text("1 2 3 4 7\n1 2 3 4 8\n")
    referee("run", write_rules(tmp_path, "lock.py", COMBINATION + BAD_PICTURE), "a=@random",
            "b=@random", "--games", 4, "--openings", "openings", "--out", "out", cwd=tmp_path)
    site, said = write_report(tmp_path / "out")
    assert "lock.py, line 15: picture raised ZeroDivisionError" in said and "1 2 3 4 7" in said
    drawn = sorted((game["moves"][4], "picture" in game["states"][-1])
                   for game in view(site, "games-0"))
    assert drawn == [(7, False), (7, False), (8, True), (8, True)]
