"""Which students an entry belongs to."""

import csv
import io
import json

import pytest

from site_support import Served, all_text
from submissions import SHELL, write_files
from support import referee, standings
from test_class import play


def test_a_partner_with_no_number_is_not_missing(tmp_path):
    metadata = ("submission_1:\n  :submitters:\n"
                "  - {':name': Has Number, ':sid': '12', ':email': has@example.edu}\n"
                "  - {':name': No Number, ':email': none@example.edu}\n")
    write_files(tmp_path, {"roster.csv": "Name,SID,Email\nHas Number,12,has@example.edu\n"
                                         "No Number,13,none@example.edu\n"})
    played = play(tmp_path, {"submission_1/run": SHELL, "submission_metadata.yml": metadata},
                  "--roster", tmp_path / "roster.csv")
    assert [entry["student_id"] for entry in played.entries.values()] == ["12,13"]
    assert "no submission" not in played.printed


def test_a_roster_gives_names_and_ids(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text('Spring grades\r\nStudent;ID;SIS User ID\r\n    Points Possible;;\r\n'
                      '"Handed, In";101;007\r\n"Never, Came";102;008\r\n', encoding="utf-16")
    played = play(tmp_path, {"handedin_101_1_run": SHELL, "stranger_999_2_run": SHELL},
                  "--roster", roster)
    assert "Never, Came" in played.printed
    table = csv.DictReader(io.StringIO(referee("standings", played.out, "--csv").stdout))
    rows = {row["display_name"]: (row["student_id"], row["status"]) for row in table}
    assert rows["Handed, In"] == ("007", "ok") and rows["Never, Came"] == ("008", "missing")


ROSTER = ("Name,Student ID,Username\nEarly Bird,S1001,early\nLate Uploader,S1002,late\n"
          "Café Goer,S1003,cafe\n")


def prepare(folder, *arguments, **options):
    done = referee("run", "link4", "--against", "@random", "--out", "out", "--no-play", *arguments,
                   cwd=folder, **options)
    return done.stderr


def prepare_class(folder, names, *arguments, **options):
    write_files(folder, {"roster.csv": ROSTER} | {f"class/{name}.sh": SHELL for name in names})
    return prepare(folder, "--class", "class", "--roster", "roster.csv", *arguments, **options)


def credits(folder):
    return {row["name"]: (row["student_id"], row["match"])
            for row in standings(folder / "out")["standings"] if row["rank"]}


def test_a_guess_is_shown_and_gives_way_to_the_students_own_file(tmp_path):
    assert "--match not-late=S1002" in prepare_class(tmp_path, ["early", "not-late"])
    assert credits(tmp_path) == {"early": ("S1001", "id"), "not-late": ("S1002", "guessed")}
    assert "student guessed" in referee("standings", tmp_path / "out").stdout
    assert prepare(tmp_path).count("--match not-late=S1002") == 1
    assert "not on the roster: not-late\n" in prepare_class(tmp_path, ["late"])
    assert credits(tmp_path) == {
        "early": ("S1001", "id"), "late": ("S1002", "id"), "not-late": (None, None)}


def test_matches_and_teams_are_stored(tmp_path):
    write_files(tmp_path, {"teams.csv": "Team,Student\nred,early\nred,cafe\n"})
    said = prepare_class(tmp_path, ["not-late", "old-early", "x"], "--teams", "teams.csv",
                         "--match", "not-late=", "--match", "x=cafe")
    assert "guessed" not in said and "not on the roster: old-early\n" in said
    (tmp_path / "teams.csv").unlink()
    prepare(tmp_path)
    assert credits(tmp_path) == {
        "not-late": (None, None), "old-early": (None, None), "x": ("S1001,S1003", "given")}

    write_files(tmp_path, {"later.csv": ROSTER.replace("Early Bird,S1001,early\n", "")})
    assert "row 2: 'early' is not on the roster" in prepare(tmp_path, "--roster", "later.csv")
    assert credits(tmp_path)["x"] == ("S1003", "given")


@pytest.mark.parametrize("arguments, advice", [
    (["--match", "absent=late"], "--match absent=late: no submission has that name"),
    (["--match", "random=late"], "no submission has that name"),
    (["--match", "early=ltae"], "--match early=ltae: 'ltae' is not on the roster"),
    (["--teams", "teams.csv"], "teams.csv: row 2: 'ltae' is not on the roster"),
    (["--teams", "absent.csv"], "absent.csv"),
])
def test_a_mistake_is_bad_usage_and_leaves_no_folder(tmp_path, arguments, advice):
    write_files(tmp_path, {"teams.csv": "Team,Members\nred,early ltae\n"})
    assert advice in prepare_class(tmp_path, ["early"], *arguments, status=2)
    assert not (tmp_path / "out").exists()


def test_an_unknown_download_is_warned_of(tmp_path):
    assert "warning: the download looks like none" in prepare_class(tmp_path, ["upload1", "up2"])


def test_a_team_in_the_exports(tmp_path):
    write_files(tmp_path, {"teams.csv": "late,cafe\n"})
    prepare_class(tmp_path, ["late"], "--teams", "teams.csv")
    team, _, missing = standings(tmp_path / "out")["standings"]
    assert team["members"] == [{"display_name": "Late Uploader", "student_id": "S1002"},
                               {"display_name": "Café Goer", "student_id": "S1003"}]
    assert (missing["members"], missing["match"], missing["submitted"]) == ([], None, None)
    table = referee("standings", tmp_path / "out", "--csv").stdout
    assert table.splitlines()[1].endswith(',"Late Uploader (S1002); Café Goer (S1003)",id,')
    for flags in (["--excel"], ["--csv", "--excel"]):
        assert referee("standings", tmp_path / "out", *flags).stdout == "\ufeff" + table


@pytest.mark.parametrize("flags", [[], ["--anonymous"]])
def test_the_site_shows_no_id_even_where_one_stands_in_for_a_name(tmp_path, flags):
    write_files(tmp_path, {
        "class/red.sh": SHELL,
        "roster.csv": "Name,SID,Email,Team\nEarly Bird,S1001,early@example.edu,red\n"
                      ",S1002,,red\n,S1003,cafe@example.edu,red\n,S1004,,\n"})
    prepare(tmp_path, "--class", "class", "--roster", "roster.csv")
    referee("report", tmp_path / "out", "--out", tmp_path / "site", "--no-analysis", *flags)
    with Served(tmp_path / "out", *flags) as server:
        table = server.json("/api/standings")
    public = all_text(tmp_path / "site") + json.dumps(table)
    assert "S100" not in public and "example.edu" not in public
    assert ("Early Bird" in public) == (not flags)
    assert max(len(row["members"]) for row in table["standings"]) == (0 if flags else 3)
