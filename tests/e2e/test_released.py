"""What a release stored or said must keep working. The fixtures here are never written again."""

import json
import shutil

import pytest

from hand_in_support import HandIn
from support import FIXTURES, games, referee, standings

pytestmark = pytest.mark.both_builds

RELEASED = FIXTURES / "released"


def assert_keeps(today, released):
    """Objects may gain members; nothing else may change."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_keeps(today[key], value)
    elif isinstance(released, list):
        assert len(today) == len(released)
        for pair in zip(today, released):
            assert_keeps(*pair)
    else:
        assert today == released


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "format-1", tmp_path / "t")


def test_format_1_opens_whole(folder):
    assert_keeps(standings(folder), json.loads((RELEASED / "format-1-standings.json").read_text()))
    referee("replay", folder, "--verify")
    for record in {each["reason"]: each for each in games(folder)}.values():
        shown = json.loads(referee("replay", folder, record["id"], "--json").stdout)
        assert_keeps(shown, record)
    referee("report", folder, "--out", folder.parent / "site", "--no-analysis")


@pytest.mark.slow
def test_format_1_goes_on_with_only_what_it_lacks(folder):
    log = (folder / "games.jsonl").read_text()
    referee("resume", folder)
    assert (folder / "games.jsonl").read_text() == log
    referee("run", "link4", "--games", 6, "--out", folder)
    added = games(folder)[log.count('"type":"game"'):]
    assert [each["round"] for each in added] == [3] * 12
    assert sum(each["reason"] == "rules" for each in added) == 2


@pytest.mark.parametrize("game, options", [("link4", []), ("croquet", ["--set", "goal=20"])])
def test_protocol_1_is_still_spoken(tmp_path, game, options):
    recorder = RELEASED / "recorder.py"
    referee("run", game, f"a={recorder}", f"b={recorder}", *options, "--jobs", 1, "--out", tmp_path)
    first = next(game["id"] for game in games(tmp_path) if game["players"] == ["a", "b"])
    today = "".join((tmp_path / "logs" / f"{first}-1-{seat}.log").read_text() for seat in (1, 2))

    def messages(transcript):
        return [[line[0], json.loads(line[2:])] for line in transcript.splitlines()]

    assert_keeps(messages(today), messages((RELEASED / f"protocol-1-{game}.txt").read_text()))


def test_a_wrong_match_of_format_1_is_worked_out_again(folder):
    stored = folder / "tournament.json"
    stored.write_text(stored.read_text().replace(
        '"user_id":"13",', '"user_id":"13","display_name":"Left Most","student_id":"s11",'))
    referee("run", "link4", "--out", folder, "--no-play")
    ids = {row["name"]: row["student_id"] for row in standings(folder)["standings"]}
    assert (ids["crasher_13"], ids["leftmost_11"]) == (None, "s11")


def test_stored_teams_and_matches_open_and_give_the_same_students_again(tmp_path):
    folder = shutil.copytree(FIXTURES / "released-teams" / "folder", tmp_path / "t")
    released = json.loads((FIXTURES / "released-teams" / "standings.json").read_text())
    log = (folder / "games.jsonl").read_text()
    assert_keeps(standings(folder), released)
    referee("resume", folder)
    assert_keeps(standings(folder), released)
    assert (folder / "games.jsonl").read_text() == log


def test_stored_course_files_open_and_still_drive_their_entries(tmp_path):
    folder = shutil.copytree(FIXTURES / "released-course" / "folder", tmp_path / "t")
    released = json.loads((FIXTURES / "released-course" / "standings.json").read_text())
    assert_keeps(standings(folder), released)
    referee("run", "link4", "--out", folder, "--games", "4")
    assert [game["reason"] for game in games(folder)] == ["rules"] * 4
    assert json.loads((folder / "tournament.json").read_text())["allow_read"] == ["/usr/share"]


def test_a_stored_rules_file_opens_and_keeps_its_games(tmp_path):
    folder = shutil.copytree(FIXTURES / "released-rules" / "folder", tmp_path / "t")
    released = json.loads((FIXTURES / "released-rules" / "standings.json").read_text())
    log = (folder / "games.jsonl").read_text()
    referee("resume", folder)
    assert (folder / "games.jsonl").read_text() == log
    assert_keeps(standings(folder), released)
    referee("replay", folder, "--verify")


def test_a_stored_folder_of_grades_plays_nothing_and_gives_the_same_grades(tmp_path):
    released = FIXTURES / "released-grades"
    folder = shutil.copytree(released / "folder", tmp_path / "t")
    log = (folder / "games.jsonl").read_text()
    today = json.loads(referee("grade", "link4", "--out", folder, "--json").stdout)
    assert_keeps(today, json.loads((released / "grades.json").read_text()))
    assert (folder / "gradebook.csv").read_text() == (released / "gradebook.csv").read_text()
    assert (folder / "games.jsonl").read_text() == log
    referee("replay", folder, "--verify")


@pytest.mark.parametrize("form", ["swiss", "knockout"])
def test_stored_stages_open_and_keep_their_games(tmp_path, form):
    released = FIXTURES / f"released-{form}"
    folder = shutil.copytree(released / "folder", tmp_path / "t")
    log = (folder / "games.jsonl").read_text()
    referee("resume", folder)
    assert (folder / "games.jsonl").read_text() == log
    assert_keeps(standings(folder), json.loads((released / "standings.json").read_text()))
    referee("replay", folder, "--verify")


def test_stored_uploads_keep_their_links_versions_and_games(tmp_path):
    released = FIXTURES / "released-uploads"
    folder = shutil.copytree(released / "folder", tmp_path / "out")
    kept = {name: (folder / name).read_text() for name in ("games.jsonl", "links.csv")}
    with HandIn(tmp_path, "--public-url", "https://example.edu/hw3/",
                roster=(folder / "roster.csv").read_text()) as server:
        for name, me in json.loads((released / "me.json").read_text()).items():
            assert_keeps(server.student(name).me(), me)
        server.wait_for_games(4)
    assert {name: (folder / name).read_text() for name in kept} == kept
