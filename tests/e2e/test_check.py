"""referee check."""

import json
import os
import re
import resource
import signal

import pytest

from misbehaving import edited_entry, fixture_entry
from submissions import write_files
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


def verdict(entry, *arguments, status=1, **options):
    return json.loads(referee("check", "link4", entry, "--json", "--time", "20s", *arguments,
                              status=status, **options).stdout)


def test_the_file_that_runs_is_named(tmp_path):
    engine = edited_entry(tmp_path / "engine.c")
    assert "\nProgram: engine.c\n" in referee("check", "link4", engine, "--time", "20s").stdout
    assert verdict("@random", status=0) == {
        "passed": True, "program": None, "cause": None, "detail": None, "evidence": None}


@pytest.mark.parametrize("rest", ["", "print(choose_move(None, [4], 0))"])
def test_a_function_with_no_loop(rest, tmp_path):
    engine = tmp_path / "agent.py"
    engine.write_text("def choose_move(state, legal, time_ms):\n    return legal[0]\n" + rest)
    found = verdict(engine)
    assert (found["passed"], found["program"], found["cause"]) == (
        False, "agent.py", "only_functions")
    assert "no loop" in found["detail"] and "--with" in found["detail"]


@pytest.mark.slow
def test_a_denied_path_is_named_with_the_option_that_opens_it(tmp_path):
    table = tmp_path / "table.txt"
    table.touch()
    engine = edited_entry(tmp_path / "engine.py", "    for line in",
                          f"    open('{table}').read()\n    for line in")
    found = verdict(engine)
    assert found["cause"] == "denied_read" and "PermissionError" in found["evidence"]
    assert found["detail"].endswith(f"--allow-read {table}")
    assert verdict(engine, "--allow-read", table, status=0)["passed"]


@pytest.mark.slow
@pytest.mark.parametrize("path, is_named", [
    ("f'{os.getcwd()}/my words'", True),
    ("f'{os.getcwd()}/../../../entries/{os.getcwd().split(os.sep)[-2]}/my words.txt'", False),
    ("'ENTRY/my words.txt'", False),
], ids=["link", "stored_copy", "original"])
def test_a_denied_path_brings_no_words_of_the_students_into_the_detail(path, is_named, tmp_path):
    table = write_files(tmp_path, {"table.txt": ""}) / "table.txt"
    entry = write_files(tmp_path / "entry", {
        "engine.py": f"import os\nopen({path})".replace("ENTRY", str(tmp_path / "entry")),
        "Makefile": f"all:\n\tln -s {table} 'my words'\n", "my words.txt": ""})
    found = verdict(entry)
    assert found["cause"] == "denied_read" and "my words" not in found["detail"]
    assert found["detail"].endswith(f"--allow-read {table if is_named else 'PATH'}")


def engine_that_starts_with(code, tmp_path):
    engine = tmp_path / "engine.c"
    return edited_entry(
        engine, "int main(",
        "static int dig(int n) { volatile char a[1000]; a[0] = 0;"
        " return n ? dig(n - 1) + a[0] : 0; }\nint main(",
        "while (fgets(message", f"{code}; while (fgets(message")


def with_stack(soft, hard=None):
    """A `preexec_fn` that sets the limits, in MiB."""
    def set_limits():
        most = resource.getrlimit(resource.RLIMIT_STACK)[1] if hard is None else hard << 20
        resource.setrlimit(resource.RLIMIT_STACK, (most if soft is None else soft << 20, most))
    return set_limits


@pytest.mark.slow
@pytest.mark.parametrize("code, soft_limit, cause", [
    ("dig(6000)", 1, None),
    ("dig(20000)", None, "endless_recursion"),
    ("dig(6000); *(volatile int *)0 = 1", None, "bad_memory_access"),
    ("char a[9]; for (volatile char *at = a;; at++) *at = 0", None, "bad_memory_access"),
])
def test_the_stack_has_one_size_and_an_overflow_is_called_one(code, soft_limit, cause, tmp_path):
    found = verdict(engine_that_starts_with(code, tmp_path), status=1 if cause else 0,
                    preexec_fn=with_stack(soft_limit))
    assert found["cause"] == cause
    assert ("a stack of 8M" in str(found["detail"])) == (cause == "endless_recursion")


@pytest.mark.slow
def test_an_overflow_under_a_lower_hard_limit_is_the_hosts_fault(tmp_path):
    done = referee("check", "link4", engine_that_starts_with("dig(6000)", tmp_path), status=3,
                   preexec_fn=with_stack(4, hard=4))
    assert "ulimit -Hs" in done.stderr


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


@pytest.mark.slow
def test_its_opponent_keeps_the_game_going(tmp_path):
    never_wins = referee("starter", "link4", "python").stdout.replace(
        "random.choice(legal)",
        "min(legal, key=lambda move: winner(next_state(state, move)) is not None)")
    engine = write_files(tmp_path, {"engine.py": never_wins}) / "engine.py"
    report = referee("check", "link4", engine, "--time", "20s").stdout
    moves = [int(count) for count in re.findall(r"as player \d +(\d+) moves", report)]
    assert len(moves) == 2 and min(moves) >= 10
