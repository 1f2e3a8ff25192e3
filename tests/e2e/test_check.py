"""referee check."""

import os
import re
import signal

import pytest

from misbehaving import edited_entry, fixture_entry
from support import ROOT, referee, start_referee, wait_until


def check(game, name, tmp_path, *options):
    return referee("check", game, fixture_entry(name, tmp_path), *options, status=1).stdout


def failed_checks(report):
    return re.findall(r"^  FAIL  (.*?) +\w+$", report, re.MULTILINE)


@pytest.mark.parametrize("game, option, checks", [
    ("link4", "width=7", ["player 1", "player 2", "mid-game", "full column"]),
    ("croquet", "goal=20", ["player 1", "player 2", "mid-game", "forced pass", "barred hoop exit"]),
])
def test_a_correct_engine_passes(game, option, checks):
    report = referee("check", game, "@random", "--set", option, "--time", "20s").stdout
    assert option in report
    for words in checks:
        assert re.search(f"^  ok .*{words}", report, re.MULTILINE)
    assert re.search(r"Slowest move: [\d.]+ ms, of 20000 ms\nPeak memory: [\d.]+ MB", report)
    assert report.endswith("All checks passed.\n")
    assert "Note" not in report and "\x1b" not in report


@pytest.mark.slow
@pytest.mark.parametrize("game, name, failure, fix", [
    ("link4", "ignores_full_columns", "avoids a full column", "column 3 is full"),
    ("link4", "counts_from_zero", "plays a game as player 1", "count columns from 0"),
    ("croquet", "never_passes", "makes a forced pass near the goal", "send the move 0"),
    ("croquet", "ignores_a_barred_exit", "passes on a barred hoop exit", "is barred"),
])
def test_special_positions_expose_mistakes(game, name, failure, fix, tmp_path):
    report = check(game, name, tmp_path, "--time", "20s")
    assert failure in failed_checks(report)
    assert fix in report


@pytest.mark.slow
@pytest.mark.parametrize("name, said, not_said", [
    ("never_flushes", "flush=True", "to its end"),
    ("reads_stdin_to_its_end", "to its end", "flush"),
])
def test_two_silences_are_told_apart(name, said, not_said, tmp_path):
    report = check("link4", name, tmp_path, "--startup", "500ms").split("\n", 1)[1]
    assert said in report and not_said not in report
    assert failed_checks(report) == ["starts, and says that it is ready"]
    assert "not tried" in report
    assert "\n  < " not in report, "no reply came in time, so the exchange must show none"


@pytest.mark.slow
def test_a_failure_shows_the_exchange_and_stderr_harmlessly(tmp_path):
    engine = edited_entry(tmp_path / "engine.py", "return random.choice(legal)",
                          'print("\\x1b[2Jhello", flush=True); return 1 // 0')
    report = referee("check", "link4", engine, "--time", "20s", status=1).stdout
    assert '> {"type":"start"' in report and '< {"ready": true}' in report
    assert '> {"type":"turn"' in report and "[2Jhello" in report and "\x1b" not in report
    assert report.count("ZeroDivisionError") == 1


def test_a_failed_build_shows_the_compilers_error(tmp_path):
    report = check("link4", "fails_to_build", tmp_path)
    assert failed_checks(report) == ["builds"]
    assert "secret_words" in report


def test_a_binary_for_another_system(tmp_path):
    engine = tmp_path / "engine.exe"
    engine.write_bytes(b"MZ" + bytes(58) + b"\x40\0\0\0PE\0\0" + bytes(200))
    assert "Windows" in referee("check", "link4", engine, status=1).stdout


@pytest.mark.parametrize("arguments, cause", [
    (["link4"], "referee check link4 engine.py"),
    (["chess", "@random"], "link4"),
    (["link4", "no_such_file.py"], "no_such_file.py"),
    (["link4", "@random", "--set", "goal=20"], "goal"),
])
def test_bad_usage(arguments, cause):
    assert cause in referee("check", *arguments, status=2).stderr


@pytest.mark.slow
def test_ctrl_c_leaves_nothing_behind(tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    with start_referee("check", "link4", fixture_entry("hangs", tmp_path), "--time", "10m",
                       env={**os.environ, "TMPDIR": str(temporary)}) as process:
        assert any("ready" in line for line in process.stdout)
        assert any(temporary.iterdir())
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    wait_until(lambda: not any(temporary.iterdir()))


def test_the_faults_page_lists_every_cause():
    source = "".join(path.read_text() for path in (ROOT / "referee/match/diagnosis").glob("*.c"))
    concluded = re.findall(r'conclude\(\s*finding,\s*"(\w+)"', source)
    misprints = re.findall(r'\{\w+, "(\w+)",', source)
    errors = re.findall(r'\{"(\w+)",\s*SIGNS', source)
    recipe = (ROOT / "referee/builder/recipe.c").read_text()
    builds = re.findall(r'"(\w+)"', re.search(r"cause_names\[\w*\] = \{(.*?)\}", recipe, re.S)[1])
    page = (ROOT / "docs/reference/faults.md").read_text()
    listed = re.findall(r"^\| `(\w+)` \|", page, re.M)
    assert concluded and sorted(listed) == sorted({*concluded, *misprints, *errors, *builds})
