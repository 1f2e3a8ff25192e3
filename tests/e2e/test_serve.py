"""`referee serve` as a daemon: it watches its class, stops cleanly, and goes on."""

import contextlib
import os
import shutil
import signal
import time

import pytest

from site_support import Served, events
from support import FIXTURES, games, referee, standings, start_referee, wait_until

pytestmark = pytest.mark.slow

ENGINE = (FIXTURES / "engines" / "well_behaved.py").read_text()
STALLS = ENGINE.replace("def play(turn, **extras):", "def play(turn):\n    sys.stdin.read()")


@contextlib.contextmanager
def serving(folder, *arguments):
    with open(folder / "log", "a") as log:
        process = start_referee("serve", "link4", "@random", "--class", folder / "class",
                                "--out", folder / "t", "--listen", "127.0.0.1:0", *arguments,
                                stderr=log)
    try:
        assert process.stdout.readline().startswith("http://127.0.0.1:")
        yield process
    finally:
        process.kill()
        process.communicate()


def submit(folder, name, text=ENGINE):
    (folder / "class").mkdir(exist_ok=True)
    (folder / "class" / name).write_text(text)


def wait_for(folder, names, played):
    def is_so():
        table = standings(folder / "t")
        time.sleep(0.1)
        return ({row["name"] for row in table["standings"]}, table["played"]) == (names, played)

    wait_until(is_so)


def test_submissions_come_change_and_go(tmp_path):
    submit(tmp_path, "early.py")
    with serving(tmp_path) as process:
        wait_for(tmp_path, {"early", "random"}, 2)
        with open(tmp_path / "class" / "slow_upload.py", "w") as upload:
            for start in range(0, len(ENGINE), 80):
                upload.write(ENGINE[start:start + 80])
                upload.flush()
                time.sleep(0.2)
        wait_for(tmp_path, {"early", "slow_upload", "random"}, 6)
        assert [each["reason"] for each in games(tmp_path / "t")] == ["rules"] * 6

        (tmp_path / "class" / "early.py").unlink()
        wait_for(tmp_path, {"slow_upload", "random"}, 2)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
    log = (tmp_path / "log").read_text()
    assert "Added: slow_upload" in log and "Dropped: early" in log and "Sanitizer" not in log
    assert sum(line.startswith("game ") for line in log.splitlines()) == 6


def test_games_of_a_replaced_version_are_abandoned_and_a_kill_loses_nothing(tmp_path):
    submit(tmp_path, "mine.py", STALLS)
    with serving(tmp_path, "--time", "10m"):
        wait_until(lambda: "to play" in (tmp_path / "log").read_text())
        submit(tmp_path, "mine.py")
        wait_for(tmp_path, {"mine", "random"}, 2)
    submit(tmp_path, "late.py")
    with serving(tmp_path):
        wait_for(tmp_path, {"mine", "late", "random"}, 6)
    assert [each["reason"] for each in games(tmp_path / "t")] == ["rules"] * 6


def test_each_update_matches_the_students_afresh(tmp_path):
    def credited():
        rows = standings(tmp_path / "t")["standings"]
        return {row["name"]: row["match"] for row in rows if row["members"]}

    (tmp_path / "roster.csv").write_text("Username\nearly\nlate\nnever\n")
    submit(tmp_path, "early.py")
    with serving(tmp_path, "--roster", tmp_path / "roster.csv", "--match", "final=never"):
        wait_until(lambda: credited() == {"early": "id"})
        submit(tmp_path, "not-late.py")
        wait_until(lambda: credited() == {"early": "id", "not-late": "guessed"})
        submit(tmp_path, "late.py")
        submit(tmp_path, "final.py")
        wait_until(lambda: credited() == {"early": "id", "late": "id", "final": "given"})
    log = (tmp_path / "log").read_text()
    assert log.count("not-late is guessed") == log.count("no submission has that name") == 1
    assert "--match not-late=late" in log


def test_a_class_copied_just_before_the_start_begins_whole(tmp_path):
    submit(tmp_path, "fresh.py")
    with serving(tmp_path, "@depth1"):
        wait_until(lambda: "Waiting." in (tmp_path / "log").read_text())
    log = (tmp_path / "log").read_text()
    assert "6 of 6 games are played" in log and "2 of 2" not in log


def test_an_earlier_class_does_not_stand_in_for_an_upload_to_a_later_one(tmp_path):
    submit(tmp_path, "mine.py", "superseded")
    (tmp_path / "late").mkdir()
    (tmp_path / "late" / "mine.py").write_text(ENGINE)
    with serving(tmp_path, "--class", tmp_path / "late"):
        wait_for(tmp_path, {"mine", "random"}, 2)
        (tmp_path / "late" / "mine.py").write_text(ENGINE + "# fixed\n")
        wait_until(lambda: (tmp_path / "log").read_text().count("Waiting.") == 2)
    assert [each["reason"] for each in games(tmp_path / "t")] == ["rules"] * 4


def test_standings_include_each_game_that_was_announced(tmp_path):
    entries = [f"entry{number}=@random" for number in range(300)]
    with Served(tmp_path / "t", *entries, "--jobs", 1) as server, \
            server.open("/api/events") as stream:
        next(events(stream))
        for _ in range(4):
            logged = server.json("/api/games?limit=0")["total"]
            assert server.json("/api/standings")["played"] >= logged
            wait_until(lambda: server.json("/api/games?limit=0")["total"] > logged)


def test_a_bad_address_is_found_before_a_folder_is_made(tmp_path):
    done = referee("serve", "link4", "a=@random", "b=@random", "--listen", "nonsense",
                   "--out", tmp_path / "t", status=2)
    assert "--listen" in done.stderr and not (tmp_path / "t").exists()


def test_the_entries_of_an_emptied_class_stay_while_other_classes_go_on(tmp_path):
    def names():
        return {row["name"] for row in standings(tmp_path / "t")["standings"]}

    def warnings():
        return (tmp_path / "log").read_text().count("suddenly empty")

    submit(tmp_path, "first.py")
    submit(tmp_path, "second.py")
    (tmp_path / "late").mkdir()
    (tmp_path / "late" / "third.py").write_text(ENGINE)
    (tmp_path / "late" / "fourth.py").write_text(ENGINE)
    classes = ["--class", tmp_path / "late"]
    with serving(tmp_path, *classes):
        wait_until(lambda: "to play" in (tmp_path / "log").read_text())
        (tmp_path / "class").rename(tmp_path / "away")
        (tmp_path / "class").mkdir()
        (tmp_path / "late" / "fourth.py").unlink()
        wait_until(lambda: warnings() == 1 and "fourth" not in names())
    assert names() == {"first", "second", "third", "random"}

    with serving(tmp_path, *classes):
        wait_until(lambda: warnings() == 2)
        with open(tmp_path / "class" / "first.py", "w"):  # the copy back has stalled
            (tmp_path / "late" / "third.py").rename(tmp_path / "late" / "renamed.py")
            wait_until(lambda: "third" not in names())
            assert {"first", "second"} <= names()


@pytest.mark.parametrize("flags, cause", [([], "sbcl"), (["--anonymous"], "a fix")])
def test_an_entry_waits_for_its_language_and_plays_once_that_is_there(tmp_path, flags, cause):
    def causes():
        return [row["waits_for"] for row in server.json("/data/summary")["standings"]
                if row["waits_for"]]

    out = tmp_path / "t"
    (tmp_path / "mine.lisp").write_text(referee("starter", "link4", "lisp").stdout)
    with Served(out, "@random", "@depth1", tmp_path / "mine.lisp", "--time", "60s", "--startup",
                "60s", *flags, env=os.environ | {"PATH": str(tmp_path)}) as server:
        server.wait_for_games(2)
        assert causes() == [cause] and len(games(out)) == 2
        assert server.log().count("apt install sbcl") == 1 and "waits for sbcl" in server.log()
    with Served(out, *flags) as server:
        wait_until(lambda: "to play" in server.log())
        assert causes() == []
        wait_until(lambda: len(games(out)) > 2)


def test_a_broken_compiler_is_named_on_the_site_and_its_path_is_not(tmp_path):
    tools = tmp_path / "tools" / "bin"
    tools.mkdir(parents=True)
    shutil.copy("/bin/false", tools / "gcc")
    (tmp_path / "mine.c").write_text(referee("starter", "link4", "c").stdout)
    with Served(tmp_path / "t", "@random", tmp_path / "mine.c",
                env=os.environ | {"PATH": str(tools)}) as server:
        wait_until(lambda: "to play" in server.log())
        summary = server.json("/data/summary")
    assert [row["waits_for"] for row in summary["standings"]] == ["gcc", None]
    assert str(tmp_path) not in str(summary)


@pytest.mark.slow
def test_a_language_that_is_installed_meanwhile_is_found_without_a_restart(tmp_path):
    tools = tmp_path / "tools" / "bin"
    tools.mkdir(parents=True)
    (tmp_path / "mine.lisp").write_text(referee("starter", "link4", "lisp").stdout)
    with Served(tmp_path / "t", "@random", tmp_path / "mine.lisp", "--time", "60s", "--startup",
                "60s", env=os.environ | {"PATH": str(tools)}) as server:
        wait_until(lambda: "waits for sbcl" in server.log())
        (tools / "sbcl").symlink_to(shutil.which("sbcl"))
        server.wait_for_games(2)
