"""`referee run` and `resume`: what is played, and what is not played again."""

import collections
import json
import shutil

import pytest

from support import FIXTURES, games, referee, standings, start_referee, wait_until

ENGINE = FIXTURES / "engines" / "well_behaved.py"
PAIR = ("a=@random", "b=@random")


def run(out, *arguments, game="link4", **options):
    return referee("run", game, *arguments, "--out", out, **options)


def names(out):
    return sorted(row["name"] for row in standings(out)["standings"])


@pytest.mark.parametrize("game", ["link4", "croquet"])
def test_each_opening_is_played_by_each_pair_from_both_seats(tmp_path, game):
    done = run(tmp_path, *PAIR, "@depth2", "--games", 4, game=game)
    played = games(tmp_path)
    assert len({(*each["players"], each["round"]) for each in played}) == len(played) == 12
    assert {each["reason"] for each in played} == {"rules"}
    openings = {(each["round"], tuple(each["moves"][:each["opening"]])) for each in played}
    assert sorted((number, len(moves)) for number, moves in openings) == [(1, 0), (2, 4)]
    assert all(len(each["ms"]) == len(each["moves"]) for each in played)
    assert "depth2" in done.stdout and "referee replay" in done.stdout
    assert "\033" not in done.stdout + done.stderr
    referee("replay", tmp_path, "--verify")


def test_the_seed_decides_the_games(tmp_path):
    def moves(name, *arguments):
        run(tmp_path / name, *PAIR, "--games", 6, *arguments)
        return sorted(each["moves"] for each in games(tmp_path / name))

    assert moves("one", "--jobs", 1) == moves("again", "--jobs", 3) != moves("other", "--seed", 2)


def test_openings_come_from_the_file_in_turn(tmp_path):
    (tmp_path / "openings.txt").write_text("3 3\r\n\r\n1,2,6", encoding="utf-16")
    run(tmp_path / "t", *PAIR, "--games", 6, "--openings", tmp_path / "openings.txt")
    run(tmp_path / "t", "--games", 8)
    openings = {each["round"]: each["moves"][:each["opening"]] for each in games(tmp_path / "t")}
    assert openings == {1: [3, 3], 2: [1, 2, 6], 3: [3, 3], 4: [1, 2, 6]}


@pytest.mark.slow
def test_only_what_is_missing_is_played(tmp_path):
    out = tmp_path / "t"
    mine = shutil.copy(ENGINE, tmp_path / "mine.py")

    def newly_played(*arguments):
        before = len(games(out))
        done = run(out, *arguments)
        return len(games(out)) - before, done.stderr

    assert newly_played(*PAIR)[0] == 2
    assert newly_played(*PAIR)[0] == 0
    count, said = newly_played(mine)
    assert count == 4 and "Added: mine" in said
    assert newly_played("--games", 4)[0] == 6
    mine.write_text(ENGINE.read_text() + "# edited\n")
    assert newly_played()[0] == 0
    count, said = newly_played(mine)
    assert count == 8 and "Replaced" in said
    assert standings(out)["played"] == 12
    assert "lowered from 4 to 2" in newly_played("--games", 2)[1]
    assert newly_played("--games", 4)[0] == 0
    assert newly_played("--drop", "mine")[0] == 0
    assert names(out) == ["a", "b"] and standings(out)["played"] == 4

    disputed = games(out)[0]["id"]
    referee("void", out, disputed)
    referee("resume", out)
    assert [each["attempt"] for each in games(out) if each["id"] == disputed] == [1, 2]


@pytest.mark.slow
def test_an_edit_during_the_run_changes_nothing(tmp_path):
    mine = shutil.copy(ENGINE, tmp_path / "mine.py")
    process = start_referee("run", "link4", mine, "@random", "--games", 12, "--out", tmp_path / "t")
    wait_until(lambda: games(tmp_path / "t"))
    mine.write_text("raise SystemExit")
    process.communicate()
    assert [each["reason"] for each in games(tmp_path / "t")] == ["rules"] * 12


@pytest.mark.parametrize("change, named", [
    (["--time", "2s"], "--time 1s, not 2s"),
    (["--margin", "0ms"], "--margin"),
    (["--startup", "1s"], "--startup"),
    (["--memory", "1G"], "--memory 512M, not 1G"),
    (["--set", "width=7"], "width=6, not width=7"),
    (["--seed", 2], "--seed 1, not 2"),
    (["--reuse"], "--reuse"),
    (["--no-sandbox"], "--no-sandbox"),
])
def test_other_settings_are_refused_by_name(tmp_path, change, named):
    run(tmp_path, *PAIR, "--no-play")
    stored = (tmp_path / "tournament.json").read_text()
    assert named in run(tmp_path, "@depth1", *change, status=2).stderr
    assert "link4, not croquet" in run(tmp_path, game="croquet", status=2).stderr
    assert (tmp_path / "tournament.json").read_text() == stored


@pytest.mark.parametrize("arguments, named", [
    (["@random", "absent.py"], "absent.py"),
    (["@random", "@random"], "two entries are named 'random'"),
    (["@random"], "two entries"),
    (["@random", "@wise"], "@wise"),
    ([*PAIR, "--games", 3], "even"),
    ([*PAIR, "--time", 5], "unit"),
    ([*PAIR, "--shard", "3/2"], "--shard"),
    ([*PAIR, "--set", "goal=20"], "width"),
    ([*PAIR, "--class", "absent.zip"], "absent.zip"),
    ([*PAIR, "--openings", "absent.txt"], "absent.txt"),
    ([f"e{i}=@random" for i in range(1001)], "limit of 1000"),
    ([*(f"e{i}=@random" for i in range(100)), "--games", 2000], "limit of 5000000"),
])
def test_bad_usage_names_its_cause_and_leaves_nothing(tmp_path, arguments, named):
    assert named in run(tmp_path / "t", *arguments, status=2).stderr
    assert not (tmp_path / "t").exists()


def test_against_plays_the_opponents_only(tmp_path):
    run(tmp_path, *PAIR, "--against", "@depth1", "--against", "@depth2")
    run(tmp_path, "c=@random")
    pairs = collections.Counter(tuple(sorted(each["players"])) for each in games(tmp_path))
    assert pairs == {(name, other): 2 for name in "abc" for other in ("depth1", "depth2")}


def test_a_dry_run_changes_nothing(tmp_path):
    said = run(tmp_path / "t", *PAIR, ENGINE, "--dry-run", "--jobs", 2).stdout
    assert "6 games to play" in said and "at most 2 min 53 s" in said and "python" in said
    assert not (tmp_path / "t").exists()
    run(tmp_path / "t", *PAIR)
    assert "4 games to play (2 already" in run(tmp_path / "t", ENGINE, "--dry-run").stdout
    assert names(tmp_path / "t") == ["a", "b"]


def test_shards_are_disjoint_and_stay_shards(tmp_path):
    run(tmp_path / "whole", *PAIR, "--games", 20)
    ids = []
    for part in (1, 2, 3):
        run(tmp_path / str(part), *PAIR, "--games", 20, "--shard", f"{part}/3")
        referee("resume", tmp_path / str(part))
        ids += [each["id"] for each in games(tmp_path / str(part))]
    assert sorted(ids) == sorted(each["id"] for each in games(tmp_path / "whole"))


def test_a_command_is_reused_with_a_warning(tmp_path):
    shutil.copy(ENGINE, tmp_path / "my engine.py")
    command = ("--cmd", "mine=/usr/bin/python3 'my engine.py'", "@random")
    assert "unseen" not in run("t", *command, cwd=tmp_path).stderr
    assert "unseen" in run("t", *command, cwd=tmp_path).stderr
    referee("run", "link4", "--games", 4, "--out", tmp_path / "t")
    assert [each["reason"] for each in games(tmp_path / "t")] == ["rules"] * 4


def test_fields_of_a_later_release_are_kept(tmp_path):
    run(tmp_path, *PAIR)
    path = tmp_path / "tournament.json"
    stored = json.loads(path.read_text())
    for part in (stored, stored["settings"], stored["schedule"], stored["entries"][0]):
        part["later"] = {"é": [1.5, None]}
    path.write_text(json.dumps(stored, indent=2), encoding="utf-8-sig")
    run(tmp_path, *PAIR)
    assert json.loads(path.read_text()) == stored


COUNTS_ITS_GAMES = """
import json, sys
played = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        played += 1
        print('{"ready":true}', flush=True)
    elif message["type"] == "turn":
        if played == 3 and QUIRK == "crashes":
            sys.exit(1)
        print(json.dumps({"move": message["legal"][0], "score": played}), flush=True)
    elif played == 3 and QUIRK == "quits":
        break
"""


@pytest.mark.parametrize("sandbox", [[], ["--no-sandbox"]])
@pytest.mark.parametrize("quirk, counts", [
    ("none", [1, 2, 3, 4, 5, 6]),
    ("quits", [1, 2, 3, 1, 2, 3]),
    ("crashes", [1, 2, "crash", 1, 2, "crash"]),
])
def test_reuse_keeps_an_engine_until_it_ends(tmp_path, sandbox, quirk, counts):
    (tmp_path / "counter.py").write_text(f"QUIRK = {quirk!r}" + COUNTS_ITS_GAMES)
    run(tmp_path / "t", tmp_path / "counter.py", "@random", "--reuse", "--games", 6, "--jobs", 1,
        *sandbox)

    def count(game):
        if game["reason"] != "rules":
            return game["reason"]
        first = game["opening"] + game["players"].index("counter")
        return game["notes"][first]["score"]

    assert [count(each) for each in games(tmp_path / "t")] == counts


@pytest.mark.slow
def test_an_engine_that_is_never_ready_is_waited_for_only_twice(tmp_path):
    (tmp_path / "mute.py").write_text("import sys\nfor line in sys.stdin: pass\n")
    run(tmp_path / "t", tmp_path / "mute.py", "@random", "--games", 6, "--jobs", 1,
        "--startup", "1s")
    played = games(tmp_path / "t")
    assert {each["reason"] for each in played} == {"no_start"}
    assert [each["fault"]["billed_ms"] > 1000 for each in played] == [True] * 2 + [False] * 4


@pytest.mark.slow
def test_an_engine_that_sleeps_always_gets_its_start_up_time(tmp_path):
    (tmp_path / "sleeper.py").write_text("import time\ntime.sleep(60)\n")
    run(tmp_path / "t", tmp_path / "sleeper.py", "@random", "--games", 4, "--jobs", 1,
        "--startup", "400ms")
    assert [each["fault"]["billed_ms"] > 400 for each in games(tmp_path / "t")] == [True] * 4


def test_a_dry_run_tells_all_on_stdout(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "unclosed.py").write_text("print((1)\n")
    shutil.copy(ENGINE, tmp_path / "class")
    (tmp_path / "roster.csv").write_text("Name,Student ID\nWell Behaved,1\nNever Submits,2\n")
    said = run("t", "--class", "class", "--roster", "roster.csv", "--dry-run", cwd=tmp_path).stdout
    assert "unclosed: SyntaxError" in said
    assert "no submission: Never Submits (2)\n" in said and "not on the roster: unclosed\n" in said


@pytest.mark.slow
def test_entries_of_a_class_can_be_named(tmp_path):
    (tmp_path / "class").mkdir()
    for name in ("model", "first", "second"):
        shutil.copy(ENGINE, tmp_path / "class" / f"{name}.py")
    (tmp_path / "roster.csv").write_text("name,display_name,student_id\nfirst,Goes First,7\n")
    (tmp_path / "fixed.py").write_text(ENGINE.read_text() + "# fixed\n")

    def prepare(*arguments, **options):
        return run("t", *arguments, "--no-play", cwd=tmp_path, **options).stderr

    assert "no entry" in prepare("--class", "class", "--against", "absent", status=2)
    said = prepare("--class", "class", "--against", "model", "--roster", "roster.csv")
    assert "each against model: 4 games" in said
    first, = (row for row in standings(tmp_path / "t")["standings"] if row["name"] == "first")
    assert (first["display_name"], first["student_id"]) == ("Goes First", "7")
    prepare("first=fixed.py")
    assert "first replaces the one that was named by hand" in prepare("--class", "class")
