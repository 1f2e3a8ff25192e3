"""The tester that students run on their own machines."""

import ast
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from misbehaving import ENGINES, starter
from support import BIN, referee

HINTS = {
    "never_flushes": "must flush",
    "forgets_to_flush_moves": "must flush",
    "reads_stdin_to_its_end": "reads stdin to its end",
    "never_says_ready": 'Answer "start"',
    "prints_a_dict": "Python dict",
    "prompts": "prompt",
    "sends_a_bare_number": "bare number",
    "forgets_the_newline": "no newline",
    "counts_from_zero": "not from 0",
    "plays_words": 'not in "legal"',
    "answers_and_exits": "whole game",
    "answers_late": "too slow",
    "imports_a_missing_module": "module is missing",
    "crashes_at_start": "stderr: ValueError",
}


@pytest.fixture(name="tester")
def make_tester(tmp_path):
    for game in ("link4", "croquet", "othello"):
        (tmp_path / f"test_{game}.py").write_text(starter(game, "tester"))

    def run(game, *arguments):
        done = subprocess.run([sys.executable, tmp_path / f"test_{game}.py", *map(str, arguments)],
                              capture_output=True, text=True, timeout=120, check=False,
                              env={"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"})
        assert "Traceback" not in done.stderr
        return done
    return run


@pytest.mark.parametrize("game, option", [("link4", "width=7"), ("croquet", "goal=30")])
def test_it_sends_what_the_referee_sends(game, option, tester, tmp_path):
    engine = BIN / f"{game}-engine"
    done = tester(game, "--set", option, "--time", "20s", "--games", 1, engine, "--random")
    assert done.returncode == 0 and "PASSED" in done.stdout
    *_, turn, _ = sent = [line[2:] for line in done.stdout.splitlines() if line.startswith("> ")]

    (tmp_path / "opening").write_text("".join(map(str, json.loads(turn)["history"])))
    spy = f"spy=tee -a sent | {shlex.quote(str(engine))} --random"
    referee("run", game, "@random", "--cmd", spy, "--set", option, "--time", "20s",
            "--openings", "opening", "--no-sandbox", "--jobs", 1, cwd=tmp_path)
    ours = (tmp_path / "sent").read_text().splitlines()
    assert turn in ours
    assert list(json.loads(sent[0])) == list(json.loads(ours[0]))


@pytest.mark.slow
def test_its_hints(tester):
    def hint_for(name):
        done = tester("link4", "--time", "1s", "--startup", "3s", ENGINES / f"{name}.py")
        assert done.returncode == 1, done.stdout
        return HINTS[name] if HINTS[name] in done.stdout else done.stdout

    with ThreadPoolExecutor(len(HINTS)) as pool:
        assert dict(zip(HINTS, pool.map(hint_for, HINTS))) == HINTS


@pytest.mark.slow
@pytest.mark.parametrize("reply, hints", [
    ("print(1)", ["bare number", "must flush"]),
    ("print('{\"move\": None}', flush=True)", ["move is missing"]),
])
def test_hints_for_a_reply(reply, hints, tester, tmp_path):
    (tmp_path / "engine.py").write_text(
        f"input()\nprint('{{\"ready\":true}}', flush=True)\ninput()\n{reply}\n"
        "open(0).readline()\n")
    printed = tester("link4", tmp_path / "engine.py").stdout
    assert [hint for hint in hints if hint in printed] == hints


@pytest.mark.parametrize("reply, hint", [
    ('{"move": "a1"}', "a1 encloses none"),
    ('{"move": 0}', "there is no square 0"),
    ('{"move": d3}', "needs its quotes"),
    ("d3", '{"move": "d3"}'),
])
def test_hints_for_a_move_that_is_text(reply, hint, tester, tmp_path):
    (tmp_path / "engine.py").write_text(
        f"input()\nprint('{{\"ready\":true}}', flush=True)\ninput()\nprint({reply!r})\n")
    done = tester("othello", "--time", "20s", tmp_path / "engine.py")
    assert done.returncode == 1 and hint in done.stdout.partition("FAILED")[2]


def test_against_another_engine(tester):
    """Neither engine leaves anything to chance, so only the openings make the games differ."""
    engine = BIN / "link4-engine"
    first_legal = f"{sys.executable} {ENGINES / 'well_behaved.py'}"
    done = tester("link4", "--games", 6, "--time", "20s", "--against", first_legal,
                  engine, "--depth", 6)
    assert done.returncode == 0 and "won 6, drew 0 and lost 0" in done.stdout
    sent = [json.loads(line[2:]) for line in done.stdout.splitlines() if line.startswith("> ")]
    assert [message["player"] for message in sent if message["type"] == "start"] == [1, 2] * 3
    games = [message["history"] for message in sent if message["type"] == "end"]
    assert set(games[0][1::2]) <= {1, 2}
    assert games[2][:2] == games[3][:2] != games[4][:2] == games[5][:2]


@pytest.mark.parametrize("opponent, cause", [
    (ENGINES / "crashes_at_start.py", "stderr: ValueError"),
    (ENGINES / "plays_words.py", 'not in "legal"'),
    ("no-such-program", "Cannot run no-such-program"),
])
def test_the_opponents_mistake_is_not_yours(opponent, cause, tester):
    done = tester("link4", "--time", "20s", "--against", opponent, BIN / "link4-engine", "--random")
    assert done.returncode == 1 and "is the opponent's" in done.stdout and cause in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("reply, hint", [
    ("json.dumps({'move': move[0] + str(int(move[1]))})", "must pass"),
    ("""'{"move":%s,"ply":%d}' % (move.upper(), message['ply'])""", "needs its quotes"),
])
def test_mistakes_with_named_moves(reply, hint, tester, tmp_path):
    (tmp_path / "engine.py").write_text(f"""import json, sys
for message in map(json.loads, sys.stdin):
    move = message.get("legal", [None])[0]
    print({reply} if move else '{{"ready":true}}', flush=True)
""")
    done = tester("othello", "--games", 1, "--time", "2s", tmp_path / "engine.py")
    assert done.returncode == 1 and hint in done.stdout


@pytest.mark.parametrize("arguments, status, cause", [
    ([], 2, "give the command"),
    (["--time", "5", "x"], 2, "unit"),
    (["--set", "width=12", "x"], 2, "from 3 to 9"),
    (["--set", "depth=3", "x"], 2, "width or height"),
    (["x", "--against", "y"], 2, "before the command"),
    (["--against", "", "x"], 2, "empty"),
    (["--against", "python3", "old.py", "x"], 2, "in quotes"),
    (["--against", "old.c", "x"], 2, "compile it first"),
    (["engine.c"], 2, "compile it first"),
    (["no-such-program"], 1, "Cannot run no-such-program"),
])
def test_bad_usage(arguments, status, cause, tester):
    done = tester("link4", *arguments)
    assert done.returncode == status and cause in done.stdout + done.stderr


def test_it_needs_nothing_that_windows_or_an_old_python_lacks():
    source = starter("croquet", "tester")
    tree = ast.parse(source, feature_version=(3, 8))
    imported = {alias.name for node in tree.body if isinstance(node, ast.Import)
                for alias in node.names}
    imported |= {node.module for node in tree.body if isinstance(node, ast.ImportFrom)}
    assert imported <= sys.stdlib_module_names
    assert not imported & {"fcntl", "pty", "resource", "select", "selectors", "signal", "termios"}
    assert set(re.findall(r"\bos\.(\w+)", source)) == {"environ", "path"}
