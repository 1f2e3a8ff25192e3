"""`referee grade`: what it plays, what it pays, and what it writes."""

import csv
import json
import resource
import shutil
import signal
import zipfile

import pytest

from hosts import limited, needy
from submissions import PYTHON, SHELL, write_files
from support import games, log_lines, referee, standings, start_referee

RUBRIC = """\
games: 2
parts:
  - {part: reliable, points: 20}
  - {part: lookahead, plies: 2, positions: 4, points: 40}
  - {part: opponent, entry: "@random", target: 50%, points: 40}
"""
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (771)
    Points Possible,,,,,10.00
"Mover, Left",11,S1,left,CS1,
"Uploader, Late",12,S2,late,CS1,
"Slip, Syntax",13,S3,slip,CS1,
"Nothing, Sent",14,S4,nothing,CS1,
"""


@pytest.fixture
def grade(tmp_path):
    """Grades in tmp_path/g, by the rubric given, and returns the finished process."""
    def run(*arguments, rubric=RUBRIC, game="link4", out="g", **options):
        if rubric:
            (tmp_path / "rubric.yaml").write_text(rubric)
        return referee("grade", game, *arguments, *["--rubric", "rubric.yaml"] * bool(rubric),
                       "--out", out, "--time", "60s", "--startup", "60s", cwd=tmp_path, **options)
    return run


def by_name(done):
    return {row["name"]: row for row in json.loads(done.stdout)["grades"]}


def exam(folder):
    return [line for line in log_lines(folder) if line["type"] == "exam"]


def stored(folder):
    return json.loads((folder / "tournament.json").read_text())


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.slow
@pytest.mark.parametrize("game", [["link4"], ["croquet", "--set", "goal=30"],
                                  ["kalah", "--set", "pits=4", "--set", "seeds=2"]])
def test_the_exam_reads_the_depth(grade, tmp_path, game):
    rubric = "parts: [{part: lookahead, plies: 3, positions: 6, points: 9}]"
    done = grade("@depth1", "@depth4", *game[1:], "--seed", 5, "--json", game=game[0],
                 rubric=rubric)
    shallow, deep = by_name(done).values()
    assert (shallow["lookahead"], deep["lookahead"], deep["grade"]) == (1, 3, 9)
    assert 3 <= shallow["grade"] < 6 and "proved to pass" in done.stderr
    assert all(len(each["moves"]) == each["opening"] + 1 for each in exam(tmp_path / "g"))
    assert "Verified 36" in referee("replay", tmp_path / "g", "--verify").stdout
    listed = referee("replay", tmp_path / "g", "--player", "depth1").stdout.splitlines()
    missed = next(line.split()[0] for line in listed if " wrong " in line)
    assert "The right answer is" in referee("replay", tmp_path / "g", missed).stdout
    page = (tmp_path / "g" / "feedback" / "depth1.html").read_text()
    assert page.count("Missed at level") == 3 and "as in the line" in page
    assert "Missed" not in (tmp_path / "g" / "feedback" / "depth4.html").read_text()


@pytest.mark.slow
def test_a_level_that_measures_nothing_is_named_before_play(grade, tmp_path):
    said = grade("@depth1", "--set", "width=4", "--set", "height=3", "--seed", 7, "--no-play",
                 rubric="parts: [{part: lookahead, plies: 3, positions: 4, points: 1}]").stderr
    assert "level 3 of the exam: @depth2 passes it too" in said
    drawn = referee("engine", "link4", "exam", "--depth", 1, "--count", 4, "--seed", 7,
                    "--set", "width=4", "--set", "height=3").stdout.splitlines()
    assert stored(tmp_path / "g")["grading"]["exam"][:4] == list(map(json.loads, drawn))


@pytest.mark.slow
def test_the_seed_is_secret_and_luck_is_the_same_for_everyone(grade, tmp_path):
    first = by_name(grade("@random", "twin=@random", "--json"))
    assert set(first) == {"random", "twin"}
    assert first["random"]["parts"] == first["twin"]["parts"]
    assert len(games(tmp_path / "g")) == 4
    assert all(game["opening"] >= 4 for game in games(tmp_path / "g"))
    seed = stored(tmp_path / "g")["settings"]["seed"]
    alone = by_name(grade("twin=@random", "--json", "--seed", seed, out="alone"))
    assert alone["twin"] == first["twin"]
    grade("@random", "--no-play", out="other")
    assert stored(tmp_path / "other")["settings"]["seed"] != seed

    referee("report", "g", "--out", "site", "--no-analysis", cwd=tmp_path)
    for path in [*(tmp_path / "site").rglob("*.*"), *(tmp_path / "g" / "feedback").iterdir()]:
        assert str(seed) not in path.read_text() and "(exam)" not in path.read_text()


@pytest.mark.slow
def test_only_what_is_lacking_is_played(grade, tmp_path):
    folder = tmp_path / "g"

    def added(*arguments, **options):
        before = len(log_lines(folder))
        grade(*arguments, **options)
        return log_lines(folder)[before:]

    (tmp_path / "mine.sh").write_text(SHELL)
    assert len(added("@depth2", "mine.sh")) == 2 * (2 + 8)
    assert added(rubric=RUBRIC.replace("points: 20", "points: 120")) == []
    assert added(rubric=None) == [] and rows(folder / "grades.csv")[0]["out_of"] == "200"
    deeper = added(rubric=RUBRIC.replace("plies: 2", "plies: 3"))
    assert [(each["type"], each["round"]) for each in deeper] == [("exam", 3)] * 8
    assert len(added(rubric=RUBRIC.replace("positions: 4", "positions: 5"))) == 4
    against_another = added(rubric=RUBRIC.replace("@random", "@depth1"))
    assert [each["type"] for each in against_another] == ["game"] * 4
    assert added() == [] and len(added("--games", 4, rubric=None)) == 4
    assert added(rubric=None) == [] and standings(folder)["played"] == 8

    (tmp_path / "mine.sh").write_text(SHELL + "# mended\n")
    assert all("mine" in each["players"] for each in added("mine.sh"))
    grades = (folder / "grades.csv").read_text()
    assert "Voided 10 " in referee("void", folder, "--player", "mine").stdout
    (folder / "grades.csv").unlink()
    referee("resume", folder)
    assert (folder / "grades.csv").read_text() == grades

    (folder / "feedback" / "notes.html").write_text("the instructor's own")
    grade("--drop", "mine")
    assert {path.name for path in (folder / "feedback").iterdir()} == {"depth2.html", "notes.html"}


@pytest.mark.slow
def test_shards_give_the_grades_of_one_run(grade, tmp_path):
    assert "one --seed" in grade("@depth1", "--shard", "1/2", status=2).stderr
    for part in (1, 2):
        grade("@depth1", "--seed", 3, "--shard", f"{part}/2", out=f"shard{part}")
        assert not (tmp_path / f"shard{part}" / "grades.csv").exists()
    referee("merge", "joined", "shard1", "shard2", cwd=tmp_path)
    assert "0 games to play" in referee("resume", tmp_path / "joined").stderr
    grade("@depth1", "--seed", 3)
    assert rows(tmp_path / "joined" / "grades.csv") == rows(tmp_path / "g" / "grades.csv")


@pytest.mark.slow
def test_an_interrupted_run_writes_no_grade_and_goes_on(grade, tmp_path):
    (tmp_path / "hold").touch()
    (tmp_path / "held.sh").write_text(SHELL.replace(
        "while read", "while [ -e hold ]; do sleep 0.1; done\nwhile read"))
    grade("--cmd", "held=sh held.sh", "--no-play")
    process = start_referee("grade", "link4", "--out", "g", cwd=tmp_path)
    assert any("to play" in line for line in process.stderr)
    process.send_signal(signal.SIGINT)
    assert "resume g" in process.communicate()[1] and process.returncode == 130
    assert not (tmp_path / "g" / "grades.csv").exists()
    (tmp_path / "hold").unlink()
    assert by_name(grade("--json", rubric=None))["held"]["parts"][0]["points"] == 20


@pytest.mark.slow
def test_a_class_gets_grades_and_private_feedback(grade, tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as download:
        download.writestr("moverleft_11_901_main.sh", SHELL)
        download.writestr("uploaderlate_LATE_12_902_main.sh", SHELL + "# late\n")
        download.writestr("slipsyntax_13_903_main.py", "print('<script>' +)\n" + PYTHON)
        download.writestr("stranger_99_904_main.sh", SHELL + "# not enrolled\n")
    (tmp_path / "export.csv").write_text(GRADEBOOK)
    arguments = ["--class", "class.zip", "--roster", "export.csv", "--seed", 2]
    assert "Homework 3" in grade(*arguments, "--column", "Homework 4", status=2).stderr
    assert not (tmp_path / "g").exists()

    done = grade(*arguments, "--column", "homework 3", status=1,
                 rubric="late: 50%\nmissing: 0\n" + RUBRIC)
    assert "resume g --match stranger_99=STUDENT" in done.stderr.replace("'", "")
    assert "syntax error" in done.stdout.split("commonest mistakes")[1]
    folder = tmp_path / "g"
    grades = {row["student_id"]: float(row["grade"]) for row in rows(folder / "grades.csv")}
    assert grades == {"S1": grades["S1"], "S2": grades["S1"] / 2, "S3": 0, "S4": 0}
    assert grades["S1"] >= 20
    cells = [float(row["Homework 3 (771)"]) for row in rows(folder / "gradebook.csv")[1:]]
    assert cells == pytest.approx([grades[id] / 10 for id in sorted(grades)], abs=0.0051)

    pages = {path.stem: path.read_text() for path in (folder / "feedback").iterdir()}
    assert "SyntaxError" in pages["slipsyntax_13"] and "<script" not in pages["slipsyntax_13"]
    assert "50% of the above is taken off" in pages["uploaderlate_12"]
    for name, page in pages.items():
        assert [other for other in pages if other in page] == [name]

    referee("resume", folder, "--match", "stranger_99=S4")
    assert float(rows(folder / "gradebook.csv")[4]["Homework 3 (771)"]) == cells[0]
    sent = zipfile.ZipFile(folder / "feedback.zip").namelist()
    assert sorted(name.split("_")[1] for name in sent) == ["11", "12", "13"]
    assert folder.stat().st_mode & 0o044 == 0


@pytest.mark.slow
def test_no_grade_comes_from_another_assignment_or_replaces_one_by_hand(grade, tmp_path):
    for name, files in {"hw3": ["moverleft_11_901", "uploaderlate_LATE_12_902"],
                        "hw4": ["moverleft_11_951"]}.items():
        write_files(tmp_path / name, {f"{file}_main.sh": SHELL for file in files})
    (tmp_path / "export.csv").write_text(
        GRADEBOOK.replace("(771)", "(771),Homework 4 (772)").replace("10.00", "10.00,10.00")
        .replace("slip,CS1,", "slip,CS1,9.50").replace("nothing,CS1,", "nothing,CS1,EX"))
    rubric = "late: 100%\nmissing: 0\ngames: 2\nparts: [{part: reliable, points: 5}, " \
             "{part: opponent, entry: '@random', points: 0}]"
    grade("--class", "hw3", "--roster", "export.csv", "--column", "Homework 3", rubric=rubric)
    grade("uploaderlate_12=hw4/moverleft_11_951_main.sh", rubric=None)
    assert [row["Homework 3 (771)"] for row in rows(tmp_path / "g" / "gradebook.csv")[1:]] == [
        "10.00", "0.00", "9.50", "EX"]
    assert [row["grade"] for row in rows(tmp_path / "g" / "grades.csv")] == ["5", "0", "", ""]

    refused = grade("--class", "hw4", "--column", "Homework 4", rubric=None, status=2)
    assert "another assignment" in refused.stderr
    grade("--class", "hw3", "--column", "homework 3 (771)", rubric=None)
    assert "--out): uploaderlate_12" in grade("--class", "hw4", rubric=None).stderr
    (tmp_path / "g" / "roster.csv").unlink()
    assert "with --roster" in referee("resume", tmp_path / "g", status=2).stderr


@pytest.mark.slow
def test_a_lost_game_names_its_move_and_a_crash_shows_its_position(grade, tmp_path):
    (tmp_path / "left.sh").write_text(SHELL)
    (tmp_path / "crasher.py").write_text(PYTHON.replace('message["legal"][0]', "1 // 0"))
    grade("left.sh", "crasher.py", "--seed", 4,
          rubric="games: 2\nparts: [{part: opponent, entry: '@depth4', points: 1}]")
    page = (tmp_path / "g" / "feedback" / "left.html").read_text()
    lost = [game for game in games(tmp_path / "g") if "left" in game["players"]
            and game["players"][game["winner"] - 1] == "depth4"]
    assert lost and all(f"Game {game['id'][:8]}, as" in page for game in lost)
    assert page.count("would have") == len(lost)
    page = (tmp_path / "g" / "feedback" / "crasher.html").read_text()
    assert "ZeroDivisionError" in page and "paste these two lines" in page
    assert page.index("What was printed:") < page.index("ZeroDivisionError")


@pytest.mark.slow
@pytest.mark.both_builds
def test_an_entry_that_the_host_failed_gets_no_grade(grade, tmp_path):
    done = grade(*needy(tmp_path, "disk_12"), "@depth2", "--json", status=1,
                 **limited(resource.RLIMIT_FSIZE, 8 << 20))
    assert by_name(done)["disk_12"]["grade"] is None and by_name(done)["depth2"]["lookahead"] == 2
    assert "resume g" in done.stderr.split("could not play")[1]
    assert [row["grade"] == "" for row in rows(tmp_path / "g" / "grades.csv")] == [False, True]
    assert not (tmp_path / "g" / "feedback" / "disk_12.html").exists()


@pytest.mark.slow
def test_the_instructors_own_opponent_is_found_beside_the_rubric_and_kept(grade, tmp_path):
    course = tmp_path / "course"
    course.mkdir()
    (course / "rubric.yaml").write_text(
        "games: 2\nparts: [{part: opponent, entry: solution.py, points: 1}]")
    arguments = ["@depth4", "--rubric", "course/rubric.yaml"]
    for slip in ("print(\n", "import not_installed\n"):
        (course / "solution.py").write_text(slip + PYTHON)
        assert "solution.py cannot play" in grade(*arguments, rubric=None, status=2).stderr
        assert games(tmp_path / "g") == []
    (course / "solution.py").write_text(PYTHON.replace('message["legal"][0]', "1 // 0"))
    assert "lost 2 games by a fault" in grade(*arguments, rubric=None).stderr
    (course / "solution.py").write_text(PYTHON)
    grade(*arguments, rubric=None)
    shutil.rmtree(course)
    assert set(by_name(grade("@depth3", "--json", rubric=None))) == {"depth3", "depth4"}
    assert "another name" in grade("solution=@depth1", rubric=None, status=2).stderr


@pytest.mark.parametrize("arguments, rubric, message", [
    ([], RUBRIC, "nobody to grade"),
    (["@depth1"], RUBRIC.replace('"', ""), "rubric.yaml: line 5: YAML takes no bare @"),
    (["@depth1"], RUBRIC.replace("@random", "lost.py"), "line 5 of the rubric: lost.py does not"),
    (["@depth1", "--against", "@depth3"], RUBRIC, '{part: opponent, entry: "@depth3"'),
    (["@depth1", "--column", "HW"], RUBRIC, "with --roster"),
    (["@depth1", "--openings", "openings"], RUBRIC, "learned by heart"),
    (["@depth1", "--set", "width=3", "--set", "height=3"], RUBRIC, "too few positions"),
])
def test_bad_usage_plays_nothing(grade, tmp_path, arguments, rubric, message):
    (tmp_path / "openings").write_text("33\n-\n")
    assert message in grade(*arguments, rubric=rubric, status=2).stderr
    assert not (tmp_path / "g").exists()


@pytest.mark.slow
def test_grades_and_tournaments_do_not_share_a_folder(grade, tmp_path):
    against = ["run", "link4", "@depth1", "--against", "@random", "--no-play", "--out"]
    assert "no basis for grades" in referee(*against, tmp_path / "t").stderr
    assert "no basis" not in referee(*against, tmp_path / "t", "--games", 4).stderr
    assert "holds a tournament" in grade(out="t", status=2).stderr
    grade("@depth1", "--no-play")
    assert "holds grades" in referee(*against, tmp_path / "g", status=2).stderr
    (tmp_path / "g" / "rubric.yaml").unlink()
    assert "with --rubric" in grade(rubric=None, status=2).stderr
