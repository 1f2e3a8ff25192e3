"""A language that does not work on the host fails no student."""

import os
import resource
import shutil

import pytest

from hosts import limited
from submissions import C, JAVA, JAVASCRIPT, PYTHON, SHELL, Played, needs, write_files
from support import games, referee, standings, wait_until
from test_builds import all_play, path_with_only, play
from test_projects import write_programs
from test_serve import serving, submit

NO_HEADERS = '#!/bin/sh\nexec /usr/bin/gcc -nostdinc "$@"\n'
WORKING_GCC = '#!/bin/sh\nexec /usr/bin/gcc "$@"\n'


def path_with(tmp_path, programs):
    folder = write_programs(tmp_path / "tools/bin", programs)
    return {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}


def refusal(tmp_path, files, *arguments, env):
    entry = write_files(tmp_path / "mine", files)
    printed = Played(tmp_path / "out", entry, *arguments, status=3, env=env).printed
    assert not any("mine" in game["players"] for game in games(tmp_path / "out"))
    return printed


def kept_builds(out):
    return [record.parent.name for record in out.glob("builds/*/build.json")
            if not record.parent.name.startswith("sample-")]


@pytest.mark.slow
@pytest.mark.parametrize("files", [
    {"bot.c": C},
    {"bot.c": C, "Makefile": "all:\n\tgcc -o bot bot.c\n"},
    {"bot.c": C, "run": "gcc -o bot bot.c && ./bot"},
    {"bot.c": C, "old/engine.sh": SHELL},
], ids=["source", "makefile", "script", "beside_another_engine"])
def test_a_compiler_without_headers_scores_nothing_and_is_not_remembered(tmp_path, files):
    message = refusal(tmp_path, files, env=path_with(tmp_path, {"gcc": NO_HEADERS}))
    assert "C does not work" in message and "did not build" in message
    assert "stdio.h" in message and "tools/bin/gcc" in message and "--reinstall gcc" in message
    assert kept_builds(tmp_path / "out") == []
    assert Played(tmp_path / "out", tmp_path / "mine").faults() == {"mine": None}


def test_check_play_and_a_dry_run_try_the_language_too(tmp_path):
    entry = write_files(tmp_path / "mine", {"bot.c": C})
    env = path_with(tmp_path, {"gcc": NO_HEADERS})
    for command in [("check", "link4", entry), ("play", "link4", "--vs", entry),
                    ("run", "link4", entry, "@random", "--dry-run", "--out", tmp_path / "out")]:
        assert "C does not work" in referee(*command, status=3, env=env).stderr


@pytest.mark.slow
def test_a_kept_sample_does_not_vouch_for_a_compiler_that_broke_since(tmp_path):
    all_play(tmp_path, {"early": {"bot.c": C}})
    env = path_with(tmp_path, {"gcc": NO_HEADERS})
    assert "C does not work" in refusal(tmp_path, {"bot.c": C + "\n"}, env=env)
    assert len(kept_builds(tmp_path / "out")) == 1
    assert Played(tmp_path / "out", tmp_path / "mine").faults() == {"early": None, "mine": None}


def test_a_product_that_is_removed_while_the_sample_builds_is_made_again(tmp_path):
    remove = f'case "$*" in *sample.c*) rm {tmp_path}/out/builds/*/work/.referee-engine; esac\n'
    env = path_with(tmp_path, {"gcc": WORKING_GCC.replace("exec", remove + "exec")})
    entry = write_files(tmp_path / "mine", {"bot.c": C})
    assert Played(tmp_path / "out", entry, "--no-sandbox", env=env).faults() == {"mine": None}


def test_a_low_limit_is_named_beside_a_tool_that_fails(tmp_path):
    entry = write_files(tmp_path / "mine", {"bot.c": C})
    said = referee("check", "link4", entry, status=3, env=path_with(tmp_path, {"gcc": NO_HEADERS}),
                   **limited(resource.RLIMIT_FSIZE, 100 << 20)).stderr
    assert "C does not work" in said and "`ulimit -f`" in said


def java_without_javac(tmp_path):
    """A PATH whose java has no javac beside it."""
    write_programs(tmp_path / "jre/bin", {"java": (
        f'#!/bin/sh\n[ "$1" = -XshowSettings ] && echo "java.home = {tmp_path}/jre" && exit\n'
        f'exec {os.path.realpath(shutil.which("java"))} "$@"\n')})
    return f"{tmp_path}/jre/bin"


@pytest.mark.slow
@needs("javac")
def test_a_javac_that_is_newer_than_java(tmp_path):
    newer = write_programs(tmp_path / "jdk/bin", {"javac": (
        f'#!/bin/sh\n{os.path.realpath(shutil.which("javac"))} "$@" || exit\n'
        "for class in .referee-classes/*.class; do\n"
        f"    printf z | {shutil.which('dd')} of=$class bs=1 seek=7 conv=notrunc\ndone\n")})
    env = {**os.environ, "PATH": f"{java_without_javac(tmp_path)}:{newer}"}
    message = refusal(tmp_path, {"Main.java": JAVA}, "--no-sandbox", env=env)
    assert "Java does not work" in message and "did not start" in message
    assert "more recent version" in message and "jdk/bin/javac" in message
    assert kept_builds(tmp_path / "out") == []


def test_a_shim_that_fails_is_named(tmp_path):
    env = path_with_only(tmp_path)
    write_programs(tmp_path / "path", {"python3": "#!/bin/sh\necho 3.9 is not installed; exit 1"})
    message = refusal(tmp_path, {"bot.py": PYTHON}, env=env)
    assert 'path/python3 does not work: "3.9 is not installed"' in message


@pytest.mark.slow
def test_only_needed_languages_are_tried_each_once_and_without_the_courses_files(tmp_path):
    write_files(tmp_path / "course", {"json.py": "raise SystemExit(1)", "sample.py": "def ("})
    plain = "while True:\n    input()\n    print('{\"ready\":true}', flush=True)\n"
    log = tmp_path / "compiled"
    env = path_with(tmp_path, {"g++": "#!/bin/sh\nexit 1",
                               "gcc": WORKING_GCC.replace("exec", f'echo "$@" >>{log}; exec')})
    submissions = {"a": {"a.c": C}, "b": {"b.c": C}, "c": {"c.c": "?"}, "d": {"main.py": plain}}
    for name, files in submissions.items():
        write_files(tmp_path / "class" / name, files)
    done = referee("run", "link4", "--class", tmp_path / "class", "--with", tmp_path / "course",
                   "--out", tmp_path / "out", "--dry-run", "--no-sandbox", env=env)
    assert log.read_text().count("sample.c") == 1
    assert "does not work" not in done.stderr


def test_a_sample_is_no_entry(tmp_path):
    played = all_play(tmp_path, {"mine": {"bot.py": PYTHON}})
    assert list(played.entries) == ["mine"]
    assert len(list(played.out.glob("entries/*"))) == 1


@pytest.mark.slow
@needs("node")
@pytest.mark.parametrize("limit", [("--memory", "8M"), ("--startup", "1ms", "--margin", "0ms")])
def test_the_instructors_own_limits_are_not_the_hosts_fault(tmp_path, limit):
    assert play(tmp_path, {"mine": {"bot.js": JAVASCRIPT}}, *limit).faults()["mine"]


@pytest.mark.slow
def test_the_daemon_tries_a_language_again(tmp_path, monkeypatch):
    def waits():
        return (tmp_path / "log").read_text().count("C does not work")

    def plays(name):
        return any(name in game["players"] for game in games(tmp_path / "t"))

    monkeypatch.setenv("PATH", path_with(tmp_path, {"gcc": WORKING_GCC})["PATH"])
    submit(tmp_path, "early.c", C)
    with serving(tmp_path, "--time", "20s"):
        wait_until(lambda: plays("early"))
        path_with(tmp_path, {"gcc": NO_HEADERS})
        submit(tmp_path, "unlucky.c", C + "\n")
        wait_until(waits)
        path_with(tmp_path, {"gcc": WORKING_GCC})
        submit(tmp_path, "late.c", C + "\n\n")
        wait_until(lambda: standings(tmp_path / "t")["played"] == 12)
    assert {game["reason"] for game in games(tmp_path / "t")} == {"rules"}
