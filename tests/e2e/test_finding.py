"""Which of several files is the program: the one that answers."""

import json
import subprocess

import pytest

from submissions import C, JAVA, PYTHON, SHELL, needs, write_files
from support import games, referee
from test_builds import CRASHES, all_play, path_with_only, play

ASKS_A_PERSON = "while True:\n    try:\n        int(input('Column: '))\n    except ValueError:\n" \
                "        print('Again.')\n"


def programs(played):
    return {name: entry.get("program") for name, entry in played.entries.items()}


def dry_run(tmp_path, submissions, *arguments):
    for name, files in submissions.items():
        write_files(tmp_path / "class" / name, files)
    done = referee("run", "link4", "--class", tmp_path / "class", "--against", "@random",
                   "--dry-run", "--startup", "60s", "--out", tmp_path / "out", *arguments)
    return {line.split()[0]: " ".join(line.split()[2:]) for line in done.stdout.splitlines()}


@pytest.mark.slow
def test_the_file_that_answers_plays(tmp_path):
    web_pages = {f"page{number}.js": f"show({number})" for number in range(30)}
    played = all_play(tmp_path, {
        "old_main": {"main.py": "int(input('Column: '))", "engine.py": PYTHON},
        "old_main_does_not_parse": {"main.py": "print 'Column'\nf()", "bot.py": PYTHON},
        "both_answer": {"main.py": PYTHON, "engine.py": PYTHON + "#"},
        "one_of_equals": {"a.py": CRASHES + PYTHON, "b.py": PYTHON, "c.py": CRASHES * 2 + PYTHON},
        "waits_for_a_person": {"a.py": CRASHES + PYTHON, "b.py": ASKS_A_PERSON, "go.sh": SHELL},
        "among_many": {"go.sh": SHELL, **web_pages},
        "unseen_start": {"main.py": CRASHES, "bot.py": f"_ = exec({PYTHON!r})"},
    })
    assert programs(played) == {
        "old_main": "engine.py", "old_main_does_not_parse": "bot.py", "both_answer": "main.py",
        "one_of_equals": "b.py", "waits_for_a_person": "go.sh", "among_many": "go.sh",
        "unseen_start": "bot.py"}


@pytest.mark.slow
def test_when_none_answers_the_engine_is_diagnosed(tmp_path):
    played = play(tmp_path, {
        "crashes": {"main.py": "int(input())", "engine.py": "exit('the engine')\n" + PYTHON},
        "does_not_build": {"main.py": "int(input())", "engine.py": PYTHON + "if"},
        "named_by_script": {"run": "python3 a.py", "a.py": "exit('a ran')", "b.py": PYTHON},
    })
    assert programs(played) == {"crashes": "engine.py", "does_not_build": "engine.py",
                                "named_by_script": "run"}
    assert "the engine" in played.evidence("crashes")
    assert played.faults()["does_not_build"] == "build_failed"
    assert "a ran" in played.evidence("named_by_script")


@pytest.mark.slow
@needs("make")
def test_a_makefile_that_fails_costs_nothing_when_there_is_nothing_to_compile(tmp_path):
    fails = {"Makefile": "report:\n\tfalse\n"}
    played = play(tmp_path, {
        "python": {**fails, "bot.py": PYTHON},
        "script": {**fails, "run": "python3 b.py", "a.py": PYTHON, "b.py": PYTHON + "#"},
        "prototype": {**fails, "bot.c": C, "old.py": PYTHON},
        "needed_it": {**fails, "bot.py": "open('book')\n" + PYTHON},
        "mono": {"Makefile": "all:\n\tprintf MZ > Bot.exe\n", "Bot.cs": "class Bot {}"},
    })
    assert played.faults() == {"python": None, "script": None, "prototype": "build_failed",
                               "needed_it": "build_failed", "mono": "no_program"}
    assert programs(played)["script"] == "run"
    assert "`run`" in played.last_game("mono")["detail"]


@pytest.mark.slow
@needs("javac", "jar")
def test_a_library_or_a_helper_is_not_the_program(tmp_path):
    built = write_files(tmp_path / "built", {
        "Tool.java": "public class Tool { public static void main(String[] a) {} }",
        "tool.c": "int main(void) {}"})
    subprocess.run("javac Tool.java && jar cfe tool.jar Tool Tool.class && gcc -o tool tool.c",
                   shell=True, cwd=built, check=True)
    played = all_play(tmp_path, {
        "jar": {"Player.java": JAVA.replace("while", "new Tool(); while"),
                "tool.jar": (built / "tool.jar").read_bytes()},
        "executable": {"bot.py": PYTHON, "tool": (built / "tool").read_bytes()},
        "rebuilt": {"a.c": C, "b.c": C.replace("char line", "return 1; char line")},
    })
    assert programs(played) == {"jar": "Player.java", "executable": "bot.py", "rebuilt": "a.c"}


@pytest.mark.slow
def test_a_lacking_language_never_hands_the_games_to_another_file(tmp_path):
    entry = write_files(tmp_path / "entry", {"main.lisp": '(print "ready")', "old.py": PYTHON})
    done = referee("run", "link4", entry, "@random", "--out", tmp_path / "out", status=3,
                   env={**path_with_only(tmp_path), "PATH": python_alone(tmp_path)})
    assert "apt install sbcl" in done.stderr and games(tmp_path / "out") == []


def python_alone(tmp_path):
    (tmp_path / "path/python3").symlink_to("/usr/bin/python3")
    return str(tmp_path / "path")


@pytest.mark.slow
def test_a_dry_run_starts_each_entry_and_names_its_file(tmp_path):
    rows = dry_run(tmp_path, {
        "alone": {"bot.py": PYTHON},
        "chosen": {"main.py": CRASHES, "src/engine.py": PYTHON},
        "crashes": {"bot.py": "import no_such_module\n" + PYTHON},
        "both_crash": {"a.py": CRASHES, "b.py": CRASHES + "#"},
        "function": {"agent.py": "def choose(legal):\n    return legal[0]\n"},
    }, "--cmd", "quits=true")
    assert "no loop reads the messages" in rows["function:"]
    assert rows["alone"] == "ok bot.py" and rows["chosen"].startswith("ok src/engine.py")
    assert all(rows[name].startswith("broken") for name in ["crashes", "both_crash", "quits"])
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_a_dry_run_starts_stored_entries_too(tmp_path):
    played = play(tmp_path, {"answers": {"run": SHELL}, "quits": {"run": "exit 1"}})
    before = (played.out / "tournament.json").read_text()
    printed = referee("resume", played.out, "--dry-run").stdout
    rows = {line.split()[0]: line.split()[2] for line in printed.splitlines()[1:4]}
    assert rows == {"answers": "ok", "quits": "broken", "random": "ok"}
    assert (played.out / "tournament.json").read_text() == before
    assert "problem" not in json.loads(before)["entries"][1]


@pytest.mark.slow
def test_of_an_engine_uploaded_twice_to_canvas_the_later_plays(tmp_path):
    write_files(tmp_path / "class", {"twice_7_100_bot.py": PYTHON.replace("[0]", "[99]"),
                                     "twice_7_101_bot-1.py": PYTHON})
    assert programs(play(tmp_path, {})) == {"twice_7": "bot.py"}


@pytest.mark.slow
def test_a_stray_notebook_does_not_hide_an_engine_that_is_named_like_a_test(tmp_path):
    notebook = '{"cells": [{"cell_type": "code", "source": "print(1)"}]}'
    played = all_play(tmp_path, {"plots": {"test_bot.py": PYTHON, "plots.ipynb": notebook}})
    assert programs(played) == {"plots": "test_bot.py"}
