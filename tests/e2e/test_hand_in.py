"""serve --submit: versions, checks, limits, the deadline, and what outlasts a crash."""

import json
import os
import resource
import shutil
from datetime import datetime, timedelta, timezone

import pytest

from hand_in_support import ABSENT, EARLY, LATE, PATIENT, ROSTER, HandIn, stored_entries
from hosts import limited, small_disk
from submissions import C, PYTHON, SHELL, write_files, zipped
from support import games, referee, standings, wait_until

CRASHES = "import pygame_that_is_not_here\n" + PYTHON


def numbered(number):
    return f"{SHELL}# {number}\n"


def held_until(gate):
    """A project whose build waits for a file, which --allow-read must open to it."""
    recipe = f"until test -e {gate}; do sleep 0.05; done; cp play.txt engine; chmod +x engine"
    return zipped({"Makefile": f"engine:\n\t{recipe}\n", "play.txt": SHELL})


def kill(server):
    server.process.kill()
    server.stop()


def statuses(student):
    return {each["number"]: each["status"] for each in student.me()["versions"]}


def own_file(folder, name, file):
    entry = stored_entries(folder)[name]
    copy = folder / "entries" / entry.get("own_fingerprint", entry["fingerprint"])
    return (copy / file).read_text()


def take(work, *options, command="run", **keywords):
    return referee(command, "link4", "--from", work / "out", "--out", work / "final", *options,
                   **keywords)


@pytest.mark.parametrize("options, words", [
    (["--submit"], "add --roster"),
    (["--submit", "--roster", "roster.csv", "--no-sandbox"], "does not go with --no-sandbox"),
    (["--submit", "--roster", "roster.csv", "--format", "swiss"], "--from"),
    (["--submit", "--roster", "roster.csv", "--dry-run"], "leave out --dry-run"),
    (["@random", "@depth1", "--deadline", "2027-03-15T23:59"], "Add --submit"),
    (["--submit", "--roster", "roster.csv", "--deadline", "2027-03-15"], "2027-03-15T23:59"),
])
def test_bad_usage_leaves_nothing(tmp_path, options, words):
    (tmp_path / "roster.csv").write_text(ROSTER)
    done = referee("serve", "link4", "--listen", "127.0.0.1:0", *options, cwd=tmp_path, status=2)
    assert words in done.stderr
    assert os.listdir(tmp_path) == ["roster.csv"]


def test_a_host_whose_files_are_open_takes_no_uploads(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text(ROSTER)
    roster.chmod(0o600)
    done = referee("serve", "link4", "--listen", "127.0.0.1:0", "--submit", "--roster", roster,
                   "--out", tmp_path / "out", env=os.environ | {"REFEREE_LANDLOCK_ABI": "0"},
                   status=None, timeout=60)
    assert done.returncode == 3 and not (tmp_path / "out").exists()
    assert "landlock" in done.stderr.lower()


@pytest.mark.slow
def test_the_latest_that_passed_plays_and_a_student_can_go_back(tmp_path):
    with HandIn(tmp_path, "--against", "@random") as server:
        student = server.student()
        assert student.me()["playing"] is None
        failed = student.hand_in(CRASHES)
        assert failed["status"] == "failed" and "pygame_that_is_not_here" in failed["evidence"]
        assert student.me()["playing"] == 1

        passed = student.hand_in(zipped({"hw/main.py": PYTHON, "hw/notes.txt": "x"}), "hw.zip")
        assert (passed["status"], passed["program"]) == ("passed", "main.py")
        assert student.hand_in(SHELL, "engine.sh")["status"] == "passed"
        assert "archive is damaged" in student.hand_in(b"PK broken", "hw.zip")["detail"]
        assert student.me()["playing"] == 3

        assert student.json("/me/again/2", 202, method="POST") == {"number": 5}
        assert statuses(student) == {1: "failed", 2: "passed", 3: "passed", 4: "failed",
                                     5: "passed"}
        assert student.me()["playing"] == 5
        wait_until(lambda: stored_entries(server.out)[EARLY]["source"].endswith("5.upload"))
        server.wait_for_games(2)
    assert own_file(server.out, EARLY, "main.py") == PYTHON
    rows = {row["display_name"]: row for row in standings(server.out)["standings"]}
    assert rows[EARLY]["members"] == [{"display_name": EARLY, "student_id": "S7700123"}]
    assert rows[EARLY]["match"] == "id" and rows[EARLY]["submitted"]
    assert rows[ABSENT]["status"] == "missing"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["link4", "kalah"])
def test_the_result_is_that_of_check(tmp_path, game):
    late = PYTHON.replace('["legal"][0]', '["legal"][0] if message["ply"] < 9 else 99')
    (tmp_path / "engine.py").write_text(late)
    expected = json.loads(referee("check", game, tmp_path / "engine.py", "--json", *PATIENT,
                                  status=1).stdout)
    with HandIn(tmp_path, game=game) as server:
        version = server.student().hand_in(late)
    assert expected["cause"] and version["position"] and '{"move": 99}' in version["exchange"]
    for key in "program", "cause", "detail", "evidence":
        assert version[key] == expected[key]


@pytest.mark.slow
def test_changed_course_files_have_uploads_checked_again(tmp_path):
    course = write_files(tmp_path / "course", {"helper.py": "raise ValueError('our slip')\n"})
    with HandIn(tmp_path, "--with", course) as server:
        student = server.student()
        assert student.hand_in(PYTHON)["status"] == "passed"
        assert "our slip" in student.hand_in("import helper\n" + PYTHON)["evidence"]
    write_files(course, {"helper.py": "\n"})
    with HandIn(tmp_path, "--with", course) as server:
        wait_until(lambda: server.student().me()["playing"] == 2)


@pytest.mark.slow
def test_the_queue_takes_students_in_turn_and_their_latest_first(tmp_path):
    gate = write_files(tmp_path / "gate", {})
    with HandIn(tmp_path, "--jobs", 1, "--allow-read", gate) as server:
        eager, other = server.student(), server.student(LATE)
        eager.upload(held_until(gate / "open"), "held.zip")
        for number in range(3):
            eager.upload(numbered(number), "engine.sh")
        other.upload(SHELL, "engine.sh")
        assert other.version(1)["place"] == 1
        assert [each["place"] for each in eager.me()["versions"]][::3] == [None, 2]
        (gate / "open").touch()
        eager.result(2)
        order = [line for line in server.log().splitlines() if line.endswith(" passed")]
    assert order == [f"{name}: version {number} passed" for name, number in
                     [(EARLY, 1), (LATE, 1), (EARLY, 4), (EARLY, 3), (EARLY, 2)]]


@pytest.mark.slow
def test_rate_and_kept_versions_are_limited_for_each_student(tmp_path):
    def age_uploads():
        for record in (tmp_path / "out/uploads/1").glob("*[0-9].json"):
            record.write_text(json.dumps(json.loads(record.read_text())
                                         | {"received": "2020-01-01T00:00:00Z"}))

    for batch in range(3):
        with HandIn(tmp_path) as server:
            student = server.student()
            for number in range(10):
                student.upload(f"note {batch} {number}" if batch + number else SHELL, "a.txt")
            assert "Try again in" in student.upload(SHELL, status=429)["error"]
            server.student(LATE).upload(SHELL, "engine.sh")
            wait_until(lambda: "checking" not in statuses(student).values())
            wait_until(lambda: len(statuses(student)) <= 20)
            kept, playing = list(statuses(student)), student.me()["playing"]
        age_uploads()
    assert kept == [1, *range(12, 31)] and playing == 1
    assert len(list((tmp_path / "out/uploads/1").glob("*.upload"))) == 20
    assert len(os.listdir(tmp_path / "out/entries")) == 21


@pytest.mark.slow
def test_what_arrived_in_time_counts_however_long_the_queue_is(tmp_path):
    gate = write_files(tmp_path / "gate", {})
    with HandIn(tmp_path, "--jobs", 1, "--allow-read", gate) as server:
        server.student(LATE).hand_in(numbered(1), "engine.sh")
    server = HandIn(tmp_path, "--jobs", 1)
    server.student().upload(held_until(gate / "open"), "held.zip")
    server.student(LATE).upload(numbered(2), "engine.sh")
    server.student(LATE).upload("1 / 0")
    kill(server)

    (gate / "open").touch()
    before = {path: path.read_bytes() for path in server.out.rglob("*") if path.is_file()}
    assert "Checking the uploads of 2 students" in take(tmp_path).stderr
    assert before == {path: path.read_bytes() for path in server.out.rglob("*") if path.is_file()}
    assert own_file(tmp_path / "final", LATE, "engine.sh") == numbered(2)
    assert [game["reason"] for game in games(tmp_path / "final")] == ["rules"] * 2

    past = datetime.now(timezone.utc).isoformat()
    with HandIn(tmp_path, "--deadline", past) as server:
        student = server.student(LATE)
        assert "deadline" in student.upload(SHELL, status=403)["error"]
        student.json("/me/again/1", 403, method="POST")
        student.result(2)
        assert statuses(student) == {1: "passed", 2: "passed", 3: "failed"}
        server.student().result(1)
    assert "Checking" not in take(tmp_path).stderr
    assert len(games(tmp_path / "final")) == 2


@pytest.mark.slow
def test_the_deadline_is_kept_until_another_is_given(tmp_path):
    eastern = os.environ | {"TZ": "EST5"}
    with HandIn(tmp_path, "--deadline", "2020-06-01T12:00", env=eastern) as server:
        assert server.student().me()["deadline"] == "2020-06-01T17:00:00.000Z"
    with HandIn(tmp_path) as server:
        server.student().upload(SHELL, status=403)
    with HandIn(tmp_path, "--deadline", "none") as server:
        server.student().hand_in(SHELL, "engine.sh")
    tomorrow = (datetime.now() + timedelta(days=1)).isoformat()
    with HandIn(tmp_path, "--deadline", tomorrow):
        assert "takes uploads until" in take(tmp_path, "@random").stderr
    with HandIn(tmp_path, "--deadline", "2020-06-01T12:00Z") as server:
        assert "still counts" in server.log() and server.student().me()["playing"] == 1


@pytest.mark.slow
def test_uploads_are_graded_into_another_export_of_the_class(tmp_path):
    with HandIn(tmp_path, "--set", "width=7") as server:
        server.student().hand_in(SHELL, f"{LATE} S7700456.sh")
    gradebook = tmp_path / "gradebook.csv"
    gradebook.write_text('Student,ID,SIS Login ID,HW\n"Uploader, Late",2002,late1@example.edu,\n'
                         '"Renamed, Early",2001,early1@example.edu,\n')
    (tmp_path / "rubric.yaml").write_text(
        'games: 2\nparts:\n  - {part: reliable, points: 10}\n'
        '  - {part: opponent, entry: "@random", points: 0}\n')
    take(tmp_path, "--roster", gradebook, "--column", "HW", "--rubric", tmp_path / "rubric.yaml",
         command="grade")
    assert [line.rpartition(",")[2] for line in
            (tmp_path / "final/gradebook.csv").read_text().splitlines()] == ["HW", "", "10.00"]
    practice, final = (json.loads((tmp_path / name / "tournament.json").read_text())["settings"]
                       for name in ("out", "final"))
    assert len({1, practice.pop("seed"), final.pop("seed")}) == 3 and practice == final


@pytest.mark.slow
def test_an_upload_that_cannot_be_written_leaves_the_earlier_version(tmp_path):
    with HandIn(tmp_path) as server:
        server.student().hand_in(SHELL, "engine.sh")
    with HandIn(tmp_path, **limited(resource.RLIMIT_FSIZE, 1 << 20)) as server:
        student = server.student()
        assert "disk is full" in student.upload(bytes(2 << 20), status=507)["error"]
        assert statuses(student) == {1: "passed"} and student.me()["playing"] == 1
        assert "Uploads are refused" in server.log()
        assert not os.listdir(server.out / "uploads/arriving")


@pytest.mark.slow
def test_a_full_disk_stops_games_but_not_the_daemon(tmp_path):
    disk = tmp_path / "disk"
    with small_disk(disk, 16), HandIn(disk, "--against", "@random", "--games", 20000) as server:
        student = server.student()
        student.hand_in(SHELL, "engine.sh")
        with pytest.raises(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))
        wait_until(lambda: "Uploads are still taken" in server.log()[-2000:])
        assert "disk is full" in student.upload(PYTHON, status=507)["error"]
        played = len(games(server.out))
        (disk / "ballast").unlink()
        assert student.hand_in(numbered(2), "engine.sh")["status"] == "passed"
        wait_until(lambda: len(games(server.out)) > played)


@pytest.mark.slow
def test_a_language_that_the_host_lacks_is_no_failure(tmp_path):
    tools = write_files(tmp_path / "tools", {})
    for name in "sh", "python3", "make":
        (tools / name).symlink_to(shutil.which(name))
    lacking = os.environ | {"PATH": str(tools)}
    with HandIn(tmp_path, env=lacking) as server:
        student = server.student()
        student.hand_in(SHELL, "engine.sh")
        student.upload(C, "main.c")
        assert wait_until(lambda: student.version(2)["waits_for"]) == "gcc"
        assert statuses(student) == {1: "passed", 2: "checking"}
        assert f"version 2 of {EARLY} waits" in server.log()
    assert "version 1 stands" in take(tmp_path, "@random", env=lacking).stderr
    take(tmp_path, "@random")
    assert own_file(tmp_path / "final", EARLY, "main.c") == C


@pytest.mark.slow
def test_a_header_that_only_windows_has_is_explained(tmp_path):
    with HandIn(tmp_path) as server:
        version = server.student().hand_in("#include <conio.h>\n" + C, "main.c")
    assert "only Windows" in version["detail"] and "main.c:1" in version["evidence"]


@pytest.mark.slow
def test_a_tool_that_is_installed_later_lets_a_version_pass(tmp_path):
    tools = write_files(tmp_path / "tools/bin", {})
    host = os.environ | {"PATH": f"{os.environ['PATH']}:{tools}"}
    project = zipped({"Makefile": "engine:\n\tcourse-copy play.txt engine\n\tchmod +x engine\n",
                      "play.txt": numbered(2)})
    with HandIn(tmp_path, "--allow-read", tools, env=host) as server:
        server.student().hand_in(SHELL, "engine.sh")
        assert server.student().hand_in(project, "hw.zip")["cause"] == "unsupported_language"
    shutil.copy(shutil.which("cp"), tools / "course-copy")
    take(tmp_path, "@random", env=host)
    assert own_file(tmp_path / "final", EARLY, "play.txt") == numbered(2)


@pytest.mark.slow
def test_a_lost_copy_is_made_again_from_the_upload(tmp_path):
    with HandIn(tmp_path) as server:
        server.student().hand_in(SHELL, "engine.sh")
        wait_until(lambda: stored_entries(server.out))
    assert "off the roster" in referee(
        "serve", "link4", "--submit", "--out", server.out, "--listen", "127.0.0.1:0",
        "--drop", EARLY, status=2).stderr
    for name in "entries", "builds":
        shutil.rmtree(server.out / name)
    take(tmp_path, "@random")
    assert own_file(tmp_path / "final", EARLY, "engine.sh") == SHELL
    with HandIn(tmp_path, "@random") as server:
        server.wait_for_games(2)


@pytest.mark.slow
def test_a_mended_rules_file_keeps_the_limits_the_links_and_the_uploads(tmp_path):
    rules = tmp_path / "mine.py"
    rules.write_text(referee("rules", "link4").stdout)
    with HandIn(tmp_path, "@random", "--set", "width=4", game=rules) as server:
        token = server.student().token
        server.student().hand_in(PYTHON)
        server.wait_for_games(2)
    (server.out / "uploads/1/1.check.json").unlink()
    rules.write_text(rules.read_text() + "# mended\n")
    referee("run", rules, "@random", "--from", server.out, "--out", tmp_path / "final")
    settings = json.loads((tmp_path / "final/tournament.json").read_text())["settings"]
    assert (settings["time_ms"], settings["options"]["width"]) == (20000, 4)

    assert "move its games.jsonl away" in referee(
        "serve", rules, "--submit", "--out", server.out, "--listen", "127.0.0.1:0", status=2).stderr
    (server.out / "games.jsonl").unlink()
    with HandIn(tmp_path, game=rules) as server:
        server.wait_for_games(2)
        assert server.student().token == token
    assert {game["options"]["width"] for game in games(server.out)} == {4}


@pytest.mark.slow
@pytest.mark.parametrize("column", ["Student ID", "ID"])
def test_a_namesake_is_not_credited_by_name(tmp_path, column):
    with HandIn(tmp_path, roster=f"Name,{column}\nSame Name,1001\nSame Name,1002\n") as server:
        server.student("Same Name").hand_in(SHELL, "engine.sh")
    take(tmp_path, "@random")
    assert stored_entries(tmp_path / "final")["Same Name-2"]["members"] == [
        {"display_name": "Same Name", "student_id": "1002"}]
    (tmp_path / "export.csv").write_text("Name,Email\nSame Name,other1@example.edu\n")
    said = take(tmp_path, "--roster", tmp_path / "export.csv").stderr
    assert "with no submission: Same Name" in said and "not on the roster: Same Name-2" in said


@pytest.mark.slow
@pytest.mark.parametrize("spelling", ["Sáme Name", "Name Same"])
def test_nor_is_one_whose_name_is_written_a_little_differently(tmp_path, spelling):
    with HandIn(tmp_path, roster=f"Name,Student ID\nSame Name,1001\n{spelling},1002\n") as server:
        server.student(spelling).hand_in(SHELL, "engine.sh")
    (tmp_path / "export.csv").write_text("Name,Email\nSame Name,other1@example.edu\n")
    said = take(tmp_path, "@random", "--roster", tmp_path / "export.csv").stderr
    assert "with no submission: Same Name" in said and f"not on the roster: {spelling}" in said
