"""`--bank`, from the option to the pages. A busy machine changes no result here."""

import html
import json
import re
import shutil
import subprocess
import sys

import pytest

from browser import set_screen
from misbehaving import starter
from site_support import Served
from support import FIXTURES, games, log_lines, referee, standings, wait_until
from tabs import browser, tab
from test_clock import crowded_core
from test_released import assert_keeps
from test_starters import command_for, edited

__all__ = ["browser", "crowded_core", "tab"]  # fixtures, which only pytest uses

RELEASED = FIXTURES / "released-bank"
LONG_CROQUET = ["croquet", "--set", "goal=200"]


def banker(folder, name):
    return shutil.copy(FIXTURES / "clock" / "banker.py", folder / f"{name}.py")


def messages_to(folder, record, seat):
    log = (folder / "logs" / f"{record['id']}-1-{seat}.log").read_text()
    return [json.loads(line) for line in log.splitlines() if line.startswith('{"type"')]


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(RELEASED / "folder", tmp_path / "t")


def emptied_game(folder):
    return next(each for each in games(folder) if each["reason"] == "timeout")


@pytest.mark.both_builds
def test_a_stored_bank_opens_and_keeps_its_games(released):
    log = (released / "games.jsonl").read_text()
    referee("resume", released)
    assert (released / "games.jsonl").read_text() == log
    assert_keeps(standings(released), json.loads((RELEASED / "standings.json").read_text()))
    assert ", 300ms a game plus 2ms a move: " in referee("standings", released).stdout
    referee("replay", released, "--verify")
    refusal = referee("run", "link4", "--out", released, "--time", "1s", status=2).stderr
    assert "has no --time, only --bank" in refusal


def test_a_folder_without_a_bank_stores_nothing_of_one(tmp_path):
    referee("run", "link4", "a=@random", "b=@random", "--no-play", "--out", tmp_path)
    stored = json.loads((tmp_path / "tournament.json").read_text())["settings"]
    assert not {"bank_ms", "increment_ms"} & set(stored)
    assert "has no --bank" in referee("run", "link4", "--bank", "1m", "--out", tmp_path,
                                      status=2).stderr


def test_verify_finds_a_move_that_the_bank_could_not_pay_for(released):
    lines = log_lines(released)
    next(each for each in lines if each["reason"] == "rules")["ms"][2:6] = [200] * 4
    (released / "games.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in lines))
    done = referee("replay", released, "--verify", status=1)
    assert "the bank of player 1 ran out at ply 5" in done.stdout + done.stderr


@pytest.mark.slow
def test_engines_and_replays_are_told_the_same_when_a_player_moves_again(tmp_path):
    out = tmp_path / "t"
    (tmp_path / "openings").write_text("1\n")
    referee("run", "kalah", banker(tmp_path, "computes_1"), "@random", "--bank", "20s+30ms",
            "--time", "20010ms", "--openings", tmp_path / "openings", "--out", out)
    for record in games(out):
        seat = record["players"].index("computes_1") + 1
        start, *turns = [each for each in messages_to(out, record, seat) if each["type"] != "end"]
        assert (start["time_ms"], start["bank_ms"], start["increment_ms"]) == (20000, 20000, 30)
        shown = json.loads(referee("replay", out, record["id"], "--json").stdout)["bank_ms"]
        left = 20000
        for turn in turns:
            assert turn["bank_ms"] == pytest.approx(left - 0.5, abs=0.6)
            assert turn["time_ms"] == min(turn["bank_ms"], 20010)
            left += 30 - record["ms"][turn["ply"] - 1]
            assert shown[turn["ply"] - 1] == pytest.approx(left)
    assert any("11" in each["movers"] or "22" in each["movers"] for each in games(out))


@pytest.mark.slow
@pytest.mark.both_builds
def test_a_crowded_core_drains_no_quick_engine_and_saves_no_slow_one(tmp_path, crowded_core):
    """Each move of the slow ones is within the margin."""
    shell = tmp_path / "forks.sh"
    shell.write_text("""#!/bin/sh
while read -r line; do echo "$line" | sed -n -e 's/.*"start".*/{"ready":true}/p' \\
    -e 's/.*"legal":\\[\\([0-9]\\).*/{"move":\\1}/p'; done""")
    slow = [banker(tmp_path, name) for name in ("sleeps_45", "computes_30")]
    referee("run", *LONG_CROQUET, "@best", shell, *slow, "--against", "@depth2", "--bank", "250ms",
            "--jobs", 1, "--out", tmp_path / "t", **crowded_core)
    lost = [each for each in games(tmp_path / "t") if each["reason"] != "rules"]
    assert sorted((each["players"][each["fault"]["player"] - 1], each["fault"]["cause"],
                   "asleep" in each["detail"]) for each in lost) == [
        *[("computes_30", "bank_spent", False)] * 2, *[("sleeps_45", "bank_spent", True)] * 2]
    referee("replay", tmp_path / "t", "--verify")


@pytest.mark.slow
def test_check_and_the_tester_tell_an_engine_that_knows_only_time_ms_to_budget(tmp_path):
    greedy = banker(tmp_path, "greedy_80")
    card = referee("check", *LONG_CROQUET, greedy, "--bank", "400ms", status=1).stdout
    assert "Limits: 400ms a game, 10s to start" in card and "Its bank of 400ms ran out" in card
    assert 'a twentieth of "bank_ms"' in card
    (tmp_path / "tester.py").write_text(starter("croquet", "tester"))
    done = subprocess.run([sys.executable, tmp_path / "tester.py", "--bank", ".4 Sec+1ms", greedy],
                          capture_output=True, text=True, check=False)
    assert '"time_ms":400,"bank_ms":400,"increment_ms":1,' in done.stdout
    assert "FAILED. The bank of 0.4 s ran out" in done.stdout


# A place in each starter, and what goes before it to print the time for the move.
TIME_PRINTERS = {
    "python": ("    return random.choice", "    print(time_ms, file=sys.stderr)\n"),
    "lisp": ("(nth (random", '(format *error-output* "~a~%" time-ms)'),
    "java": ("return legal.get(random", "System.err.println(timeMs);"),
    "c": ("(void)time_ms;", 'fprintf(stderr, "%d\\n", time_ms);'),
}


@pytest.mark.slow
@pytest.mark.parametrize("game", ["link4", "kalah"])
@pytest.mark.parametrize("kind", TIME_PRINTERS)
def test_a_starter_gives_each_move_its_share(kind, game, tmp_path):
    place, printer = TIME_PRINTERS[kind]
    options = {"width": 6, "height": 6, "pits": 6, "seeds": 4}
    start = {"type": "start", "options": options, "seed": 1}
    turn = {"type": "turn", "options": options, "ply": 1, "state": {}, "legal": [1], "history": []}
    messages = [start | {"bank_ms": 9000, "increment_ms": 100},
                turn | {"time_ms": 8000, "bank_ms": 8000}, turn | {"time_ms": 70, "bank_ms": 8000},
                turn | {"time_ms": 0, "bank_ms": 0}, start, turn | {"time_ms": 8000}]
    source = edited(starter(game, kind), place, printer + place)
    done = subprocess.run(
        command_for(kind, source, tmp_path), capture_output=True, text=True, check=True,
        input="".join(json.dumps(each, separators=(",", ":")) + "\n" for each in messages))
    assert done.stderr.split() == ["450", "70", "0", "8000"]


def test_the_terminal_shows_what_is_left(released):
    played = referee("play", "link4", "--bank", "1m+1m", "--vs", "@random", input="1 undo 1").stdout
    left = [float(seconds) for seconds in re.findall(r", and has (\S+) s left", played)]
    assert left == pytest.approx([120, 120], abs=1)
    told = referee("replay", released, emptied_game(released)["id"]).stdout
    assert "Each has 300ms a game plus 2ms a move." in told and " ms, 0 ms left" in told


@pytest.mark.slow
def test_an_exam_position_has_a_stated_share_of_the_bank(tmp_path):
    (tmp_path / "rubric.yaml").write_text(
        "parts:\n  - {part: lookahead, plies: 1, positions: 4, points: 10}\n")
    done = referee("grade", "link4", banker(tmp_path, "computes_0"), "--bank", "50s+1s", "--seed",
                   1, "--rubric", "rubric.yaml", "--out", "g", cwd=tmp_path)
    assert "4 exam positions (6s each)" in done.stderr
    asked = log_lines(tmp_path / "g")[0]
    turn = messages_to(tmp_path / "g", asked, asked["opening"] % 2 + 1)[1]
    assert (turn["time_ms"], turn["bank_ms"]) == (6000, 50000)
    [page] = [path.read_text() for path in (tmp_path / "g" / "feedback").glob("*.html")]
    assert "at 50s a game plus 1s a move." in page and "allowed 6s for the move" in page
    assert '"time_ms":6000,"bank_ms":50000}' in html.unescape(page)


@pytest.mark.slow
def test_the_site_shows_the_banks_and_plays_with_a_whole_one(tab, released):
    lost = emptied_game(released)
    with Served(released) as server:
        assert server.json("/data/summary")["time_ms"] is None
        assert server.entry_move("other")["note"]["score"] == 300  # its time_ms
        tab.open(f"{server.url}#/entry/computes_170")
        tab.sees("section", "Your bank ran out in 4 games")
        assert "allowed" not in tab.texts("main")[0]
        tab.open(f"{report_of(released)}#/game/{lost['id']}/0")
    assert tab.texts(".bank") == ["300\u00a0ms left"] * 2
    set_screen(tab.browser, 390, 800)
    tab.click("[aria-label='Last move']")
    assert tab.texts(".bank")[lost["fault"]["player"] - 1] == "ran out"
    assert tab.script("document.documentElement.scrollWidth") <= 390


@pytest.mark.slow
def test_a_browser_game_has_one_bank_which_an_undo_pays_back(tab, tmp_path):
    with Served(tmp_path / "out", banker(tmp_path, "computes_20"), "@random", "--games", 2,
                "--bank", "1m+1m") as server:
        server.wait_for_games(2)
        game = server.start_game(entry="computes_20")
        first, second, third = (game.move(moves) for moves in ([], [1, 2], [1, 2, 1, 2]))
        told = [answer["note"]["score"] for answer in (first, second, third)]
        assert told == [60000, int(first["bank_ms"]), int(second["bank_ms"])]
        assert 60000 < told[1] < 119990
        again = game.move([1, 3])
        assert again["restart"] and again["note"]["score"] == told[1]
        tab.open(f"{server.url}#/play/computes_20")
        tab.click(".playable [data-move='3']")
        wait_until(lambda: re.search(r"chose column 1, and has 1?\d\d\b", tab.texts(".remark")[0]))
        tab.browser.get("about:blank")


def report_of(folder):
    referee("report", folder, "--out", folder.parent / "site", "--no-analysis")
    return (folder.parent / "site" / "index.html").as_uri()
