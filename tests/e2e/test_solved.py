"""Every game's deciding move or plain blunder, and the solutions that the folder keeps."""

import json
import shutil

import pytest

from site_support import Served, view
from stored import Stored
from support import FIXTURES, games, referee, run, start_referee, wait_until

RELEASED = FIXTURES / "released-solved"
FIELDS = ("values", "best_moves", "mistakes", "decided", "deciding_ply", "blunders", "lesson")
SMALL, HUGE = {"width": 4, "height": 4}, {"width": 9, "height": 6}


def analysis(folder, game, *flags):
    shown = json.loads(referee("replay", folder, game["id"], "--json", "--analyze", *flags).stdout)
    return {field: shown[field] for field in FIELDS}


def kept(folder, game):
    """With no time to solve anything."""
    return analysis(folder, game, "--budget", "0s")


def is_blank(found):
    return all(pair[0] == "?" for pair in found["values"])


def report(folder, site, *flags):
    done = referee("report", folder, "--out", site, *flags)
    return {game["id"]: {field: game.get(field) for field in FIELDS}
            for game in view(site, "games-0")}, done.stderr


def small_folder(path, options=None):
    folder = Stored(path, "abc", options=options or SMALL)
    folder.play("a", "b", 1)
    folder.play("b", "a", 2)
    folder.play("a", "c", 1, moves="1213141")
    folder.play("c", "a", 2, moves="32121232")
    return folder


def released(name, tmp_path):
    if name == "rules":
        shutil.copytree(FIXTURES / "released-rules" / "folder", tmp_path / name)
    return shutil.copytree(RELEASED / name, tmp_path / name, dirs_exist_ok=True)


def test_a_report_solves_every_game_once_for_all_commands(tmp_path):
    folder = small_folder(tmp_path / "t")
    store = folder.path / "solved.txt"
    assert is_blank(kept(folder, games(folder.path)[0]))
    found, said = report(folder, tmp_path / "site")
    assert [each["decided"] for each in found.values()] == ["move"] * 4 and "ran out" not in said
    first = store.read_text()
    keys = [line.split()[0] for line in first.splitlines() if line and "?" not in line]
    assert len(keys) == len(set(keys))
    assert report(folder, tmp_path / "site")[0] == found
    for game in games(folder.path):
        assert kept(folder, game) == found[game["id"]]
    assert store.read_text() == first
    assert not any(each["values"] for each in
                   report(folder, tmp_path / "site", "--no-analysis")[0].values())
    store.unlink()
    assert report(folder, tmp_path / "site")[0] == found


def test_a_torn_or_damaged_line_costs_only_its_own_position(tmp_path):
    folder = small_folder(tmp_path / "t")
    game, store = games(folder.path)[0], folder.path / "solved.txt"
    whole = analysis(folder, game)
    store.write_bytes(b"\0\xff junk" + store.read_bytes().replace(b" W1 ", b" L2 ")[:-4])
    values = kept(folder, game)["values"]
    assert [pair[0] for pair in values] == ["?", *(pair[0] for pair in whole["values"][1:-1]), "?"]
    assert analysis(folder, game) == whole == kept(folder, game)


def test_solutions_of_other_options_are_not_used(tmp_path):
    link4 = released("link4", tmp_path)
    other = Stored(tmp_path / "other", "ab", options={"width": 6, "height": 5})
    game = other.play("a", "b", 2, moves="14246434")
    (other.path / "solved.txt").write_text(
        "".join(path.read_text() for path in RELEASED.glob("*/solved.txt")))
    assert is_blank(kept(other, game)) and not is_blank(kept(link4, games(link4)[0]))


def test_a_folder_that_cannot_keep_solutions_is_still_solved(tmp_path):
    folder = small_folder(tmp_path / "t")
    (folder.path / "solved.txt").mkdir()  # which stops root too
    found, said = report(folder, tmp_path / "site")
    assert all(each["decided"] == "move" for each in found.values())
    assert said.count("make it writable") == 1


@pytest.mark.slow
def test_the_server_and_two_reports_share_a_folder(tmp_path):
    folder = small_folder(tmp_path / "t")
    expected = report(small_folder(tmp_path / "alone"), tmp_path / "site")[0]
    for first, second in ("bc", "cb"):
        folder.forfeit(first, second, 1, "crash")  # so that it has nothing to play
    played, store = games(folder.path), folder.path / "solved.txt"
    with Served(folder) as server:
        server.json(f"/data/analysis/{played[0]['id']}")
        assert kept(folder, played[0]) == expected[played[0]["id"]]
        for process in [start_referee("report", folder, "--out", tmp_path / name) for name in "xy"]:
            errors = process.communicate(timeout=240)[1]
            assert process.returncode == 0 and "warning" not in errors, errors
        before = store.read_text()
        for game in played[1:4]:
            served = server.json(f"/data/analysis/{game['id']}")
            assert {field: served[field] for field in FIELDS} == expected[game["id"]]
        assert store.read_text() == before


def test_a_killed_report_leaves_what_it_had_found(tmp_path):
    folder = Stored(tmp_path / "t", "ab", options=HUGE)
    game, store = folder.play("a", "b", 1), folder.path / "solved.txt"
    with start_referee("report", folder, "--out", tmp_path / "site") as process:
        try:
            wait_until(lambda: store.exists() and " W1 " in store.read_text())
        finally:
            process.kill()
    assert kept(folder, game)["values"][-1] == ["W1", "W1"]


@pytest.mark.slow
def test_a_board_too_big_to_solve_has_a_budget_and_still_names_a_blunder(tmp_path):
    folder = Stored(tmp_path / "t", "ab", options=HUGE)
    game = folder.play("a", "b", 1)

    def lesson():
        found, said = report(folder, tmp_path / "site", "--analysis", "1s")
        assert "for up to 1s" in said and "Time ran out" in said and "--analysis" in said
        return found[game["id"]]["lesson"]
    assert wait_until(lesson) == {
        "ply": 6, "best_move": 1,
        "text": "Column 2 let the opponent win at once. Column 1 would have prevented that."}


def test_a_failure_to_block_is_named_in_a_game_that_was_lost_from_the_start(tmp_path):
    folder = released("link4", tmp_path)
    story = " ".join(referee("replay", folder, games(folder)[0]["id"], "--analyze").stdout.split())
    assert "?? This let the opponent win at once." in story and "No move decided" not in story
    assert story.endswith(
        "Ply 7 was a plain blunder by a. Column 3 let the opponent win at once. "
        "Column 4 would have held out for 26 plies, even against perfect play.")


@pytest.mark.parametrize("name", ["link4", "croquet", "rules"])
def test_released_solutions_are_still_read(name, tmp_path):
    folder = released(name, tmp_path)
    found = kept(folder, games(folder)[0])
    if found["lesson"]:
        del found["lesson"]["text"]
    expected = json.loads((RELEASED / "analyses.json").read_text())[name]
    assert {field: found[field] for field in expected} == expected


@pytest.mark.parametrize("engine, options, lines", [
    ("link4-engine", ["--set=width=5", "--set=height=4"], ["", "1", "33", "12121", "223", "2233"]),
    ("croquet-engine", ["--set=goal=40"], ["", "2", "23", "238", "2381"]),
])
def test_the_engine_gives_a_move_that_has_the_value(engine, options, lines):
    def solve(start, *flags):
        text = "".join(f"{start}{line}\n" for line in lines)
        return run(engine, "solve", *options, *flags, input=text).stdout.splitlines()
    for answer, value, moves in zip(solve("?1m "), solve(""), solve("", "--all"), strict=True):
        assert answer.split()[0] == value and f"{answer.split()[1]}:{value}" in moves.split()
    assert run(engine, "solve", input="?soon 1\n?0s\n?\n", status=1).stdout.count("error: ") == 3
