"""From a download and an export to the two files that the instructor uploads."""

import zipfile

import pytest

from submissions import SHELL, write_zip
from support import referee

pytestmark = pytest.mark.slow

# Only an engine that builds gets the points, so no grade depends on a clock.
RUBRIC = "games: 2\nparts:\n  - {part: reliable, points: 100}\n"
RUBRIC += '  - {part: opponent, entry: "@random", target: 1%, points: 0}\n'

CANVAS = (
    "\ufeffStudent,ID,SIS User ID,Section,{quizzes},Games (771),Current Score\r\n"
    "    Points Possible,,,,{blank},7.50,(read only)\r\n"
    '"Name, Same",41,,A,{blank},{first},1\r\n'
    '"Name, Same",42,,A,{blank},{second},1\r\n'
    '"Excused, Zoë",43,S3,A,{blank},EX,1\r\n'
    '"Student, Test",44,,A,{blank},,1\r\n')

MOODLE = (
    "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,Änderbar,Geändert,Kommentar\n"
    'Teilnehmer/in11,Früher Vogel,Rot,{grade},"20,00",Ja,-,{comment}\n'
    'Teilnehmer/in12,Locked Out,Rot,,"20,00",Nein,-,\n'
    'Teilnehmer/in13,Never Came,Blau,,"20,00",Ja,-,\n')


def canvas(first="", second=""):
    quizzes = ",".join(f"Quiz {number} ({number})" for number in range(1, 81))
    return CANVAS.format(quizzes=quizzes, blank="," * 79, first=first, second=second).encode()


def grade(folder, export, *arguments, status=0):
    (folder / "export.csv").write_bytes(export)
    (folder / "rubric.yaml").write_text(RUBRIC)
    return referee("grade", "link4", "--roster", "export.csv", "--rubric", "rubric.yaml",
                   "--time", "30s", "--out", "out", *arguments, cwd=folder, status=status)


def feedback(folder):
    with zipfile.ZipFile(folder / "out" / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_canvas_namesakes_get_their_own_grades_and_feedback(tmp_path):
    write_zip(tmp_path / "class.zip", {"namesame_41_901_notes.pdf": "",
                                       "namesame_42_902_run": SHELL,
                                       "excusedzoë_43_903_run": SHELL})
    wrong = grade(tmp_path, canvas(), "--class", "class.zip", "--column", "Gmaes", status=2)
    assert 'one of "Games", "Quiz' in " ".join(wrong.stderr.split())

    grade(tmp_path, canvas(), "--class", "class.zip", "--column", "games")
    assert (tmp_path / "out" / "gradebook.csv").read_bytes() == canvas("0.00", "7.50")
    pages = feedback(tmp_path)
    assert "namesame_42" not in pages["namesame_41_901_feedback.txt"]
    assert set(pages) == {"namesame_41_901_feedback.txt", "namesame_42_902_feedback.txt",
                          "excusedzoë_43_903_feedback.txt"}

    # A file that mends a submission still goes back to it, with the download gone.
    (tmp_path / "class.zip").unlink()
    (tmp_path / "run").write_text(SHELL)
    grade(tmp_path, canvas(), "namesame_41=run", "--column", "games")
    assert (tmp_path / "out" / "gradebook.csv").read_bytes() == canvas("7.50", "7.50")
    assert set(feedback(tmp_path)) == set(pages)


def test_a_moodle_team_is_graded_by_participant_and_can_be_graded_again(tmp_path):
    write_zip(tmp_path / "class.zip", {"Rot_13_assignsubmission_file/run": SHELL})
    export = MOODLE.format(grade="", comment="Gut").encode()
    done = grade(tmp_path, export, "--class", "class.zip", status=1)
    assert "Locked Out" in done.stderr

    filled = (tmp_path / "out" / "gradebook.csv").read_bytes()
    before, _, rest = filled.decode().partition("[referee: ")
    ours, _, after = rest.partition("]")
    assert ours.startswith("By the rubric, 100 of 100")
    assert (before + after).replace('"Gut "', "Gut ") == MOODLE.format(grade='"20,00"',
                                                                       comment="Gut ")
    assert set(feedback(tmp_path)) == {"Früher Vogel_11_assignsubmission_file/feedback.html",
                                       "Locked Out_12_assignsubmission_file/feedback.html"}

    zipped = (tmp_path / "out" / "feedback.zip").read_bytes()
    grade(tmp_path, filled, status=1)
    assert (tmp_path / "out" / "gradebook.csv").read_bytes() == filled
    assert (tmp_path / "out" / "feedback.zip").read_bytes() == zipped
