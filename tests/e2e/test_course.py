"""What a course supplies: its own files with --with, and paths with --allow-read."""

import json
import re
import shutil
import subprocess

import pytest

from submissions import C, JAVA, PYTHON, SHELL, Played, needs, write_files
from support import BIN, ROOT, games, referee
from test_builds import all_play, play
from test_finding import programs

DRIVER = "import agent, rules\nassert rules.IS_OURS\n" + PYTHON.replace(
    'message["legal"][0]', 'agent.choose(message["legal"])')
AGENT = "def choose(legal):\n    return legal[-1]\n"


@pytest.fixture(name="course")
def python_course(tmp_path):
    return write_files(tmp_path / "course", {"driver.py": DRIVER, "rules.py": "IS_OURS = True"})


@pytest.mark.slow
def test_the_courses_driver_is_the_program(tmp_path, course):
    cell = {"cell_type": "code", "source": AGENT}
    played = play(tmp_path, {
        "function": {"agent.py": AGENT},
        "edited_rules": {"agent.py": AGENT, "rules.py": "IS_OURS = False", "driver.py": ""},
        "own_program": {"agent.py": AGENT, "main.py": PYTHON, "run": SHELL},
        "beside_a_report": {"report.pdf": "", "code/agent.py": AGENT},
        "notebook": {"agent.ipynb": json.dumps({"cells": [cell]})},
        "whole_engine": {"bot.py": PYTHON},
        "misnamed": {"my_agent.py": AGENT},
        "does_not_parse": {"agent.py": "def choose("},
    }, "--with", course)
    assert {name: program for name, program in programs(played).items()
            if program != "driver.py"} == {"beside_a_report": "code/driver.py",
                                           "whole_engine": "bot.py"}
    assert {name: cause for name, cause in played.faults().items() if cause} == {
        "misnamed": "missing_module", "does_not_parse": "build_failed"}
    assert "agent.py" in played.evidence("does_not_parse")


@pytest.mark.slow
def test_no_other_program_of_the_course_plays_for_a_student(tmp_path):
    starter = referee("starter", "link4", "python").stdout
    course = write_files(tmp_path / "course", {"engine.py": starter, "edited.py": starter + "#"})
    played = all_play(tmp_path, {"imports": {"bot.py": "import edited\nedited.main()"}},
                      "--with", course)
    assert programs(played) == {"imports": "bot.py"}

    write_files(course, {"driver.py": "import agent, edited\nedited.main()"})
    raises = {"agent.py": "x = 1 / 0", "copy.py": starter}
    submissions = {"raises": raises, "made": {**raises, "Makefile": "all:\n\ttrue\n"},
                   "not_made": {**raises, "Makefile": "all:\n\tfalse\n"}}
    played = play(tmp_path, submissions, "--with", course)
    for name in submissions:
        assert (programs(played)[name], played.faults()[name]) == ("driver.py", "division_by_zero")


@pytest.mark.slow
@needs("javac")
def test_a_driver_for_each_language(tmp_path):
    course = write_files(tmp_path / "course", {
        "src/driver.c": C.replace("legal[9]", "choose(legal[9])"),
        "src/Player.java": JAVA.replace("line.charAt(legal + 9)",
                                        "Agent.choose(line.charAt(legal + 9))")})
    agent = "class Agent { static char choose(char first) { return first; } }"
    played = play(tmp_path, {
        "c": {"mine.c": "int choose(int first) { return first; }"},
        "c_with_a_test": {"mine.c": "int choose(int first) { return first; } int main() {}"},
        "java": {"Agent.java": agent},
        "with_old_driver": {"Agent.java": agent, "Player.java": "class Player { old"},
        "broken_java": {"Agent.java": agent + "}"},
    }, "--with", course)
    assert played.faults() == {"c": None, "java": None, "with_old_driver": None,
                               "c_with_a_test": None, "broken_java": "build_failed"}
    assert programs(played)["c"] == "src/driver.c"
    assert "Agent.java" in played.evidence("broken_java")


@pytest.mark.slow
def test_the_files_are_stored_and_are_part_of_each_version(tmp_path, course):
    first = all_play(tmp_path, {"function": {"agent.py": AGENT}}, "--with", course)
    assert all_play(tmp_path, {"function": {}}, "--with", course).games == first.games

    (course / "rules.py").write_text("IS_OURS = 1")
    changed = Played(first.out, "--with", course)
    assert "played anew" in changed.printed and len(changed.games) == 4
    assert changed.entries["function"]["fingerprint"] != first.entries["function"]["fingerprint"]

    shutil.rmtree(course)
    shutil.rmtree(first.out / "builds")
    referee("merge", tmp_path / "merged", first.out)
    first.out.rename(tmp_path / "old")
    (tmp_path / "merged").rename(first.out)
    later = all_play(tmp_path, {"function": {}, "late": {"agent.py": AGENT + "#"}})
    assert len(later.games) == 6
    assert "ok  driver.py" in referee("resume", first.out, "--dry-run").stdout


@pytest.mark.slow
def test_check_and_play_take_the_courses_files(tmp_path, course):
    agent = write_files(tmp_path, {"agent.py": AGENT}) / "agent.py"
    assert "driver.py" in referee("check", "link4", agent, "--with", course, "--time", "20s").stdout
    played = referee("play", "link4", "--vs", agent, "--with", course, "--time", "20s",
                     input="1\n1\n1\n1\n")
    assert "You win" in played.stdout


@pytest.mark.slow
def test_the_recipe_in_the_instructors_guide(tmp_path):
    guide = (ROOT / "docs/guides/instructor.md").read_text()
    section = guide.split("## Collecting a function")[1].split("\n## ")[0]
    driver, agent = re.findall(r"```python\n(.*?)```", section, re.S)
    write_files(tmp_path, {"course/driver.py": driver, "agent.py": agent,
                           "download/first/agent.py": agent,
                           "download/second/agent.py": agent + "#"})
    shutil.make_archive(tmp_path / "download", "zip", tmp_path / "download")
    commands = "".join(re.findall(r"```sh\n(.*?)```", section, re.S))
    patient = f'referee() {{ [ $1 = starter ] || set -- "$@" --time 20s; {BIN}/referee "$@"; }}\n'
    subprocess.run(["sh", "-ec", patient + commands], cwd=tmp_path, check=True)
    played = games(tmp_path / "results/link4-grades")
    assert len(played) == 120 and {game["reason"] for game in played} == {"rules"}


@pytest.mark.parametrize("option, value, words", [
    ("--with", "absent", "no folder"), ("--with", "empty", "no files"),
    ("--allow-read", "absent", "No such file"), ("--allow-read", ".", "engines may read")])
def test_a_mistake_leaves_nothing_behind(tmp_path, option, value, words):
    (tmp_path / "empty").mkdir()
    done = referee("run", "link4", "@random", "@depth1", "--out", "out", option, value,
                   cwd=tmp_path, status=2)
    assert words in done.stderr and not (tmp_path / "out").exists()


@pytest.mark.slow
@needs("make")
def test_an_allowed_path_is_open_to_builds_and_engines_from_then_on(tmp_path):
    shared = write_files(tmp_path / "shared", {"engine": SHELL})
    submissions = {"builds": {"Makefile": f"all:\n\tcp {shared}/engine run\n"},
                   "runs": {"run": f". {shared}/engine"},
                   "writes": {"run": f"echo > {shared}/new || . {shared}/engine"}}
    denied = play(tmp_path, submissions)
    assert all(denied.faults().values())
    assert all("--allow-read" in denied.last_game(name)["detail"] for name in ["builds", "runs"])
    all_play(tmp_path, submissions, "--games", "4", "--allow-read", "shared", cwd=tmp_path)
    all_play(tmp_path, submissions, "--games", "6")
