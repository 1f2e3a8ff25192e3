"""`referee standings`, on folders whose results the tests choose."""

import csv
import io
import itertools
import math
import random

import pytest

from stored import Stored
from support import referee, standings

COLUMNS = ["rank", "name", "display_name", "student_id", "status", "late", "points", "games",
           "wins", "draws", "losses", "faults", "elo", "elo_low", "elo_high", "tiebreak",
           "opponent",
           "members", "match", "submitted"]


def rows(folder):
    return {row["name"]: row for row in standings(folder)["standings"]}


def csv_rows(folder):
    return list(csv.DictReader(io.StringIO(referee("standings", folder, "--csv").stdout)))


@pytest.mark.parametrize("seed", range(5))
def test_points_tiebreaks_and_ranks_in_any_log_order(tmp_path, seed):
    chance = random.Random(seed)
    names = "abcdefg"
    folder = Stored(tmp_path / "first", names)
    records = [folder.play(a, b, chance.choice([0, 1, 2]))
               for a, b in itertools.permutations(names, 2)]
    against = {pair: 0 for pair in itertools.product(names, names)}
    for record in records:
        a, b = record["players"]
        share = {1: 1, 0: 0.5, 2: 0}[record["winner"]]
        against[a, b] += share
        against[b, a] += 1 - share
    points = {a: sum(against[a, b] for b in names) for a in names}
    merit = {a: (points[a], sum(against[a, b] * points[b] for b in names)) for a in names}

    table = standings(folder)
    assert (table["game"], table["played"], table["scheduled"]) == ("link4", 42, 42)
    for row in table["standings"]:
        assert list(row) == COLUMNS
        assert (row["points"], row["tiebreak"]) == merit[row["name"]]
        assert row["rank"] == 1 + sum(other > merit[row["name"]] for other in merit.values())
        assert row["wins"] + row["draws"] + row["losses"] == row["games"] == 12
    ranks = [row["rank"] for row in table["standings"]]
    assert ranks == sorted(ranks)

    shuffled = Stored(tmp_path / "second", names)
    shuffled.append(*chance.sample(records, len(records)))
    assert standings(shuffled) == table


def test_equal_entries_share_a_rank(tmp_path):
    folder = Stored(tmp_path, "abc")
    for first, second, winner in ("ab1", "ba1", "ac1", "ca2", "bc1", "cb2"):
        folder.play(first, second, int(winner))
    assert [row["rank"] for row in rows(folder).values()] == [1, 1, 3]


def test_elo_of_three_wins_in_four(tmp_path):
    folder = Stored(tmp_path, "ab", rounds=200)
    lines = ["".join(digits) for digits in itertools.product("123456", repeat=3)]
    for round_ in range(1, 201):
        folder.forfeit("a", "b", 2, "crash", round_, moves=lines[round_])
        folder.forfeit("b", "a", 1 + round_ % 2, "crash", round_, moves=lines[round_])
    a, b = rows(folder).values()
    assert a["elo"] - b["elo"] == pytest.approx(400 * math.log10(3), abs=0.2)
    assert 1500 < a["elo_low"] < a["elo"] < a["elo_high"] < a["elo"] + 25


def test_repeated_and_unstarted_games_score_but_are_not_rated(tmp_path):
    once = Stored(tmp_path / "once", "ab")
    often = Stored(tmp_path / "often", "ab", rounds=20)
    for folder, rounds in ((once, 1), (often, 19)):
        for round_ in range(1, rounds + 1):
            folder.play("a", "b", 1, round_)
            folder.play("b", "a", 2, round_)
    often.forfeit("a", "b", 1, "no_start", 20)
    few, many = rows(once)["a"], rows(often)["a"]
    assert (few["points"], many["points"], many["status"]) == (2, 38, "ok")
    for key in ("elo", "elo_low", "elo_high"):
        assert few[key] == many[key] and 0 < few[key] < 3000


def test_a_game_that_neither_started_is_a_loss_and_a_fault_for_both(tmp_path):
    folder = Stored(tmp_path, "ab")
    folder.forfeit("a", "b", None, "no_start")
    for row in rows(folder).values():
        assert (row["points"], row["losses"], row["faults"], row["status"]) == (0, 1, 1, "broken")
        assert row["elo"] is row["elo_low"] is row["elo_high"] is None
    table = referee("standings", folder).stdout
    assert "Fix it." in table and "Fix that too." in table


def test_against_opponents_points_do_not_depend_on_the_class(tmp_path):
    found = []
    for students in ("a", "abcd"):
        folder = Stored(tmp_path / students, [*students, "boss"],
                        entries={"boss": {"opponent": True}})
        for student in students:
            folder.play(student, "boss", 1 if student == "a" else 2)
            folder.play("boss", student, 1)
        found.append(rows(folder))
    alone, together = found
    assert alone["a"]["points"] == together["a"]["points"] == 1
    assert [row["rank"] for row in together.values()] == [1, 2, 2, 2, None]
    assert together["boss"]["opponent"] and together["boss"]["points"] == 7
    assert "Opponent" in referee("standings", folder).stdout


def test_roster_columns_and_broken_entries_before_any_game(tmp_path):
    folder = Stored(
        tmp_path, ["late", "wont_build"],
        entries={"late": {"late": True, "display_name": "Uploader, Late", "student_id": "007"},
                 "wont_build": {"problem": "It does not compile."}},
        missing=[{"display_name": "Never Submitted", "student_id": "008"}])
    late, broken, missing = csv_rows(folder)
    assert list(late) == COLUMNS
    assert (late["display_name"], late["student_id"], late["late"], late["elo"]) == (
        "Uploader, Late", "007", "true", "")
    assert broken["status"] == "broken"
    assert (missing["rank"], missing["student_id"], missing["status"], missing["points"]) == (
        "", "008", "missing", "0")
    assert "0 of the 2 games" in referee("standings", folder, "--csv").stderr
    table = referee("standings", folder).stdout
    assert "Never Submitted" in table and "It does not compile." in table


def test_students_text_is_no_formula_and_no_escape_code(tmp_path):
    names = ["=1+1", "+x", "-x", "@x", 'say "hi"']
    folder = Stored(tmp_path, names, entries={
        name: {"display_name": f" \t{name}\x1b[2J\n", "student_id": name} for name in names})
    folder.forfeit("=1+1", "+x", 1, "crash", detail="\x1b[31m", evidence="\x1b]0;x\x07\x9b")
    table = csv_rows(folder)
    assert {row["name"] for row in table} == {"'=1+1", "'+x", "'-x", "'@x", 'say "hi"'}
    assert not any(cell.strip().startswith(tuple("=+-@")) for row in table for cell in row.values())
    for flags in ([], ["--csv"], ["--json"]):
        assert not set(referee("standings", folder, *flags).stdout) & set("\x1b\x07\x9b")


def test_the_table_has_a_crosstable_and_the_commonest_fault(tmp_path):
    folder = Stored(tmp_path, ["good", "sloppy"], rounds=2)
    folder.forfeit("sloppy", "good", 1, "timeout", 1, detail="Rare advice.")
    trace = "Traceback:\n  raise KeyError(3)\nKeyError: 3\n"
    first = folder.forfeit("good", "sloppy", 2, "crash", 1, detail="Catch it.", evidence=trace)
    folder.forfeit("good", "sloppy", 2, "crash", 2, detail="Catch it.")
    lines = [" ".join(line.split()) for line in referee("standings", folder).stdout.splitlines()]
    assert "3 of 4 games played" in lines[0]
    assert "#1 good - 3.0" in lines and "#2 sloppy 0.0 -" in lines
    start = lines.index("crash: Catch it.")
    assert lines[start + 1:start + 3] == [
        f"sloppy: 2 of 3 games, such as {first['id'][:8]}, and 1 other fault", "| KeyError: 3"]


def test_many_entries_with_one_mistake_share_one_explanation(tmp_path):
    names = [f"entry{number}" for number in range(70)]
    folder = Stored(tmp_path, [*names, "boss"], entries={"boss": {"opponent": True}})
    for number, name in enumerate(names):
        folder.forfeit(name, "boss", 1, "timeout", detail=f"It took {number} ms. Search less.")
    table = referee("standings", folder).stdout
    assert table.count("Search less.") == 1 and "Points against" not in table
    assert all(f"  {name}: 1 of 1 game," in table for name in names)


@pytest.mark.parametrize("flags", [[], ["--csv"]])
def test_unfinished_standings_say_how_to_finish_them(tmp_path, flags):
    folder = Stored(tmp_path, "ab")
    folder.play("a", "b", 1)
    assert f"resume {folder}" in referee("standings", folder, *flags).stderr
    file = folder.path / "tournament.json"
    file.write_text(file.read_text().replace('"openings"', '"shard":1,"shards":2,"openings"'))
    warning = referee("standings", folder, *flags).stderr
    assert "shard 1/2" in warning and "merge" in warning and "resume" not in warning
    folder.play("b", "a", 1)
    assert referee("standings", folder, *flags).stderr == ""


def test_bad_usage(tmp_path):
    assert "tournament.json" in referee("standings", tmp_path, status=2).stderr
    assert "either" in referee("standings", tmp_path, "--json", "--csv", status=2).stderr
    assert "folder" in referee("standings", status=2).stderr
