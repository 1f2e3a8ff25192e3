"""`referee void` and `referee merge`."""

import fcntl
import functools
import json
import resource

import pytest

from stored import Stored
from support import games, log_lines, referee, standings


def void_line(game):
    return {"format": 1, "type": "void", "id": game["id"], "attempt": game["attempt"]}


def voided(folder):
    return [line["id"] for line in log_lines(folder.path) if line["type"] == "void"]


@pytest.fixture
def shards(tmp_path):
    return Stored(tmp_path / "one", "abc"), Stored(tmp_path / "two", "abc"), tmp_path / "out"


def test_void_by_id_is_all_or_nothing_and_safe_to_repeat(tmp_path):
    folder = Stored(tmp_path, "ab")
    game = folder.play("a", "b", 1, attempt=3)
    assert "nothing was voided" in referee("void", folder, game["id"], "xyz", status=2).stderr
    assert standings(folder)["played"] == 1

    done = referee("void", folder, game["id"][:5], game["id"], "--why", 'a "dispute"')
    assert "Voided 1 game." in done.stdout and "referee resume" in done.stdout
    assert "void already" in referee("void", folder, game["id"]).stderr
    _, line = log_lines(folder.path)
    assert line.items() >= (void_line(game) | {"why": 'a "dispute"'}).items()
    assert standings(folder)["played"] == 0


def test_void_by_player_takes_only_its_own_faults(tmp_path):
    folder = Stored(tmp_path, "abc")
    own = [folder.forfeit("a", "b", 1, "timeout"), folder.forfeit("c", "a", None, "no_start")]
    rest = [folder.forfeit("b", "a", 1, "crash"), folder.play("a", "c", 2)]
    folder.play("b", "c", 1)
    referee("void", folder, "--player", "a", "--faults")
    assert voided(folder) == [game["id"] for game in own]
    referee("void", folder, "--player", "a")
    assert voided(folder) == [game["id"] for game in own + rest]
    for arguments in ([], ["--faults"], ["--player", "nobody"], ["--player", "a", "1234"]):
        referee("void", folder, *arguments, status=2)


def test_void_and_merge_refuse_a_folder_in_use(shards):
    one, two, _ = shards
    game = one.play("a", "b", 1)
    with one.log.open() as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        assert "in use" in referee("void", one, game["id"], status=None).stderr
        assert "in use" in referee("merge", one, two, status=None).stderr
    assert log_lines(one.path) == [game]


def test_merge_keeps_each_line_once_and_names_what_is_missing(shards):
    one, two, out = shards
    first = one.play("a", "b", 1, later_field=[1])
    later = {"format": 1, "type": "later"}
    one.append(later, later)
    two.play("a", "b", 2)
    second = two.play("b", "a", 1)
    two.append(later)
    for _ in range(2):
        report = referee("merge", out, one, two).stdout
        assert log_lines(out) == [first, later, later, second]
    assert "Added 0 games" in report and "4 are missing" in report
    assert all(one.game_id(players) in report for players in ("ac", "ca", "bc", "cb"))
    assert first["id"] not in report
    referee("merge", out, out, one)
    assert len(log_lines(out)) == 4


@pytest.mark.parametrize("order", [1, -1])
def test_merge_never_revives_a_voided_game(shards, order):
    one, two, out = shards
    game = one.play("a", "b", 1)
    two.append(void_line(game))
    for shard in [one, two][::order] * 2:
        report = referee("merge", out, shard).stdout
    assert standings(out)["played"] == 0 and f"{game['id']}  round 1  a against b (void" in report
    one.play("a", "b", 2, attempt=2)
    referee("merge", out, one, two)
    assert standings(out)["standings"][0]["name"] == "b"


def test_a_merge_that_is_cut_short_counts_no_voided_game_and_can_be_finished(shards):
    one, two, out = shards
    disputed = one.play("a", "b", 1)
    for players in ("ba", "ac", "ca", "bc", "cb"):
        one.play(*players, 1, padding="x" * 900)
    two.append(void_line(disputed))
    for limit in range(100, 6000, 700):
        fill_disk = functools.partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit))
        referee("merge", out, one, two, status=3, preexec_fn=fill_disk)
        assert disputed["id"] not in referee("replay", out, status=None).stdout
    referee("merge", out, one, two)
    assert log_lines(out) == log_lines(two.path) + log_lines(one.path)


def test_merge_names_a_damaged_line_and_skips_a_torn_one(shards):
    one, two, out = shards
    one.append("{damaged")
    game = one.play("a", "b", 1)
    two.log.write_text(json.dumps(game)[:50])
    warnings = referee("merge", out, one, two).stderr.splitlines()
    assert len(warnings) == 1 and f"{one.log} line 1 is damaged" in warnings[0]
    assert log_lines(out) == [game]


@pytest.mark.parametrize("change, named", [
    ({"seed": 2}, "--seed"),
    ({"time_ms": 5}, "--time"),
    ({"game": "croquet", "options": {"goal": 100}}, "croquet"),
    ({"openings": ["3"]}, "opening for round 1"),
    ({"names": "abd"}, "no entry 'd'"),
    ({"entries": {"a": {"fingerprint": "f" * 64}}}, "another version of 'a'"),
    ({"entries": {"a": {"opponent": True}}}, "--against"),
])
def test_merge_refuses_another_tournament(tmp_path, change, named):
    ours = Stored(tmp_path / "ours", "abc")
    other = Stored(tmp_path / "other", **({"names": "abc"} | change))
    other.play("a", "b", 1)
    assert named in referee("merge", tmp_path / "out", ours, other, status=2).stderr
    assert not (tmp_path / "out").exists()
    assert named in referee("merge", ours, other, status=2).stderr
    assert log_lines(ours.path) == []


def test_the_target_gains_late_entries_and_never_loses_them(tmp_path):
    early, late = Stored(tmp_path / "early", "ab"), Stored(tmp_path / "late", "abc", rounds=2)
    out = tmp_path / "out"
    referee("merge", out, early, late, status=2)
    referee("merge", out, early)
    assert "grown to 3 entries" in referee("merge", out, late).stdout
    referee("merge", out, early)
    assert standings(out)["scheduled"] == 12


def test_merging_again_does_not_undo_a_drop(tmp_path):
    shard, out = tmp_path / "shard", tmp_path / "out"
    referee("run", "link4", "@depth1", "@depth2", "@random", "--time", "10s", "--out", shard)
    referee("merge", out, shard)
    referee("run", "link4", "--drop", "random", "--out", out)
    before = standings(out)
    assert "stay dropped" in referee("merge", out, shard).stdout
    assert standings(out) == before and before["scheduled"] == 2


def test_merge_copies_submissions_and_logs_but_follows_no_link(shards):
    one, two, out = shards
    for path in ("entries/f1/lib/.keep", "logs/faults/x.log", "entries/.incoming/half"):
        (two.path / path).parent.mkdir(parents=True)
        (two.path / path).write_text(path)
    (two.path / "logs" / "link").symlink_to(one.log)
    referee("merge", out, one, two)
    assert {str(path.relative_to(out)) for path in out.rglob("*") if path.is_file()} == {
        "entries/f1/lib/.keep", "logs/faults/x.log", "games.jsonl", "tournament.json"}


def test_merge_with_a_shard_takes_that_part_only(shards):
    one, _, out = shards
    played = [one.play(*players, 1) for players in ("ab", "ba", "ac", "ca", "bc", "cb")]
    referee("merge", "--shard", "2/2", out, one)
    assert 0 < len(games(out)) < 6
    assert games(out) == [game for game in played if int(game["id"], 16) % 2 == 1]


@pytest.mark.slow
def test_merged_shards_equal_one_run_and_can_be_resumed(tmp_path):
    engine = tmp_path / "starter.py"
    engine.write_text(referee("starter", "link4", "python").stdout)
    entries = ["link4", "@depth1", "@depth2", engine, "--time", "10s"]
    referee("run", *entries, "--out", tmp_path / "whole")
    parts = [tmp_path / "1", tmp_path / "2"]
    for part in parts:
        referee("run", *entries, "--out", part, "--shard", f"{part.name}/2")
    out = tmp_path / "out"
    referee("merge", out, *parts)
    assert standings(out) == standings(tmp_path / "whole")

    engine.unlink()
    referee("void", out, "--player", "starter")
    referee("merge", out, *parts)
    assert standings(out)["played"] == 2
    referee("resume", out)
    assert standings(out) == standings(tmp_path / "whole")
    referee("replay", out, "--verify")
