"""`referee report`: what it writes, what it leaves out, and where it refuses to write."""

import csv
import json
import shutil

import pytest

from site_support import (COMMENT, EVIDENCE, NAMES, PRIVATE, STUDENT_IDS, all_text, awkward_folder,
                          view)
from stored import Stored
from submissions import write_files
from support import referee


def report(folder, site, *flags, **options):
    return referee("report", folder, "--out", site, "--no-analysis", *flags, **options)


def key(folder):
    with open(folder.path / "pseudonyms.csv", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def test_a_report_has_no_private_text_and_no_live_parts(tmp_path):
    folder, _, _ = awkward_folder(tmp_path / "out")
    site = tmp_path / "site"
    assert report(folder, site).stdout == f"{site}/index.html\n"
    text = all_text(site)
    assert COMMENT in text and "Display Name" in text
    for word in [*PRIVATE, EVIDENCE, "Never Submitted", "lecture-laptop", "EventSource", "#/play"]:
        assert word not in text

    report(folder, site, "--show-evidence")
    text = all_text(site)
    assert EVIDENCE in text and not any(word in text for word in PRIVATE)


def test_anonymous_leaves_nothing_of_the_names_even_from_an_earlier_report(tmp_path):
    folder, won, _ = awkward_folder(tmp_path / "out")
    site = tmp_path / "site"
    report(folder, site, "--show-evidence")
    (site / "data" / "games-7.js").write_text(f'deliver("games-7", "{NAMES[0]}");')
    assert "pseudonyms.csv" in report(folder, site, "--anonymous", "--show-evidence").stderr
    text = all_text(site)
    for word in [*PRIVATE, *NAMES[:2], "onerror", "Display Name", EVIDENCE, COMMENT,
                 "a line in words", *won["fingerprints"]]:
        assert word not in text
    rows = key(folder)
    assert rows[NAMES[0]]["student_id"] == STUDENT_IDS[0]
    assert view(site, "summary")["standings"][0]["name"] == rows[NAMES[0]]["pseudonym"]
    assert "this report has real names" in report(folder, site).stderr


def test_pseudonyms_are_distinct_stable_and_not_derived_from_names(tmp_path):
    names = [f"entry{number:03}" for number in range(150)]
    site = tmp_path / "site"
    folder = Stored(tmp_path / "out", names[1:])
    shutil.copytree(folder.path, tmp_path / "copy")
    report(folder, site, "--anonymous")
    before = key(folder)
    report(Stored(folder.path, names), site, "--anonymous")
    after = key(folder)
    assert before.items() < after.items()
    pseudonyms = sorted(row["pseudonym"] for row in after.values())
    assert len(set(pseudonyms)) == len(names)
    # Ties and file numbers would otherwise follow the alphabet of the real names.
    assert [row["name"] for row in view(site, "summary")["standings"]] == pseudonyms
    assert view(site, "crosstable")["names"] == pseudonyms

    other = Stored(tmp_path / "copy", names[1:])
    report(other, site, "--anonymous")
    assert key(other) != before


def test_only_a_builtin_under_its_own_name_keeps_it(tmp_path):
    builtin = {"kind": "builtin", "source": "depth2"}
    folder = Stored(tmp_path / "out", ["depth2", "renamed", "=1+1"],
                    entries={"depth2": builtin, "renamed": builtin})
    report(folder, tmp_path / "site", "--anonymous")
    rows = key(folder)
    assert rows["depth2"]["pseudonym"] == "depth2" and rows["renamed"]["pseudonym"] != "renamed"
    assert "'=1+1" in rows


def test_a_damaged_key_is_named_and_kept(tmp_path):
    folder, _, _ = awkward_folder(tmp_path / "out")
    (folder.path / "pseudonyms.json").write_text("[")
    done = report(folder, tmp_path / "site", "--anonymous", status=2)
    assert "pseudonyms.json is damaged" in done.stderr
    assert (folder.path / "pseudonyms.json").read_text() == "["


def test_it_overwrites_nothing_but_a_report(tmp_path):
    folder, _, _ = awkward_folder(tmp_path / "out")
    site = tmp_path / "course"
    (site / "data").mkdir(parents=True)
    (site / "data" / "grades.txt").write_text("keep")
    assert "no report wrote" in report(folder, site, status=2).stderr
    (site / "data").rename(site / "mine")
    report(folder, site)
    report(folder, site)
    assert (site / "mine" / "grades.txt").read_text() == "keep"

    for place in (folder.path, tmp_path):
        assert "holds the tournament folder" in report(folder, place, status=2).stderr
    assert "is a file" in report(folder, folder.log, status=2).stderr
    assert "--out" in referee("report", folder, status=2).stderr
    assert "tournament.json" in report(tmp_path / "nowhere", site, status=2).stderr


@pytest.mark.parametrize("is_of_first_release", [False, True])
def test_a_second_report_keeps_the_instructors_files(tmp_path, is_of_first_release):
    folder, _, _ = awkward_folder(tmp_path / "out")
    site = tmp_path / "site"
    if is_of_first_release:
        write_files(site, {
            "index.html": "", "assets/data.js": "", "data/summary.js": 'deliver("summary", {});\n',
            "data/entry-9.js": 'deliver("entry-9", "a dropped entry");\n',
            "data/report.txt":
                "`referee report` wrote index.html, assets and data, and may replace them.\n"})
    else:
        report(Stored(tmp_path / "larger", [f"a dropped entry {n}" for n in range(9)]), site)
    own = ["assets/logo.svg", "assets/styles/course.css", "data/marks.csv", "data/games-2025.js",
           "data/last year/summary.js", "syllabus.html"]
    write_files(site, dict.fromkeys(own, "keep"))
    (site / "assets" / "data.js").unlink()
    (site / "assets" / "data.js").symlink_to(site / "syllabus.html")
    report(folder, site)
    assert [(site / path).read_text() for path in own] == ["keep"] * len(own)
    assert "a dropped entry" not in all_text(site) and view(site, "summary")["played"] == 6

    (site / "data" / "crosstable.js").write_text("keep")
    assert "Rename that file" in report(folder, site, status=2).stderr
    assert (site / "data" / "crosstable.js").read_text() == "keep"


def test_games_have_states_winning_cells_and_exact_values(tmp_path):
    folder, won, _ = awkward_folder(tmp_path / "out")
    referee("report", folder, "--out", tmp_path / "site", "--analysis", "2m")
    game = next(game for game in view(tmp_path / "site", "games-0") if game["id"] == won["id"])
    analysed = json.loads(referee("replay", folder, won["id"], "--json", "--analyze").stdout)
    assert game["states"] == analysed["states"] and game["values"] == analysed["values"]
    assert sorted(game["winning_cells"]) == [[0, 0], [1, 0], [2, 0], [3, 0]]
    assert game["deciding_ply"] == 6


def test_an_entry_has_its_own_times_and_faults(tmp_path):
    folder = Stored(tmp_path / "out", ["quick", "slow"], openings=["12"])
    folder.play("quick", "slow", 1, ms=[0, 0, 10, 950, 20, 1020, 30])
    folder.forfeit("slow", "quick", 1, "crash", moves="12", detail="Catch it.")
    report(folder, tmp_path / "site")
    quick, slow = (view(tmp_path / "site", f"entry-{place}") for place in (0, 1))
    assert (quick["times"]["mean"], quick["times"]["slowest"], quick["faults"]) == (20, 30, [])
    assert slow["times"]["tenths"] == [0] * 9 + [1, 1]
    assert [(fault["reason"], fault["detail"]) for fault in slow["faults"]] == [
        ("crash", "Catch it.")]


def test_a_record_that_cannot_be_replayed_is_named(tmp_path):
    folder = Stored(tmp_path / "out", ["a", "b"])
    good = folder.play("a", "b", 1)
    bad = folder.play("b", "a", 1, moves="9")
    assert bad["id"] in report(folder, tmp_path / "site").stderr
    assert [game["id"] for game in view(tmp_path / "site", "games-0")] == [good["id"]]


@pytest.mark.slow
def test_a_large_report_is_packed_into_few_files_that_hold_every_game(tmp_path):
    names = [f"entry{number}" for number in range(50)]
    folder = Stored(tmp_path / "out", names)
    records = [folder.record(a, b, 1) for a in names for b in names if a != b]
    folder.append(*records)
    site = tmp_path / "site"
    report(folder, site)
    shards = view(site, "summary")["shards"]
    found = [game["id"] for shard in range(shards) for game in view(site, f"games-{shard}")]
    assert sorted(found) == sorted(record["id"] for record in records)
    assert shards < 30 and len(all_text(site / "data")) < folder.log.stat().st_size
