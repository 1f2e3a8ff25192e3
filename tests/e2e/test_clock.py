"""Who is billed for what. The engines spend CPU time, so a busy machine changes no result."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import FIXTURES, games, referee, start_referee, wait_until

pytestmark = [pytest.mark.both_builds, pytest.mark.slow]


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clock")
    subprocess.run(["cc", "-O1", "-pthread", "-o", folder / "spender",
                    FIXTURES / "clock" / "spender.c"], check=True)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", folder / "no_schedstat.so",
                    FIXTURES / "clock" / "no_schedstat.c"], check=True)
    return folder


def arguments(out, first, second, limit="200ms"):
    return ("run", "link4", "--cmd", f"first=exec ./spender {first}",
            "--cmd", f"second=exec ./spender {second}", "--time", limit, "--jobs", 2,
            "--set", "width=3", "--set", "height=3", "--out", out)


def loser(game):
    return game["players"][game["fault"]["player"] - 1]


@pytest.fixture
def crowded_core():
    """Options that put the referee on one core, beside two busy processes."""
    core = min(os.sched_getaffinity(0))
    options = {"preexec_fn": lambda: os.sched_setaffinity(0, {core})}
    hogs = [subprocess.Popen(["timeout", "120", "sh", "-c", "while :; do :; done"], **options)
            for _ in range(2)]
    yield options
    for hog in hogs:
        hog.terminate()
        hog.wait()


@pytest.mark.parametrize("way", ["compute", "threads", "children", "brief-threads"])
def test_a_busy_host_costs_no_game(programs, tmp_path, crowded_core, way):
    referee(*arguments(tmp_path, f"{way} 60", "compute 0", "150ms"), "--jobs", 1, cwd=programs,
            **crowded_core)
    assert [each["reason"] for each in games(tmp_path)] == ["rules"] * 2


@pytest.mark.parametrize("way", ["compute", "threads", "children", "sleep"])
def test_a_busy_host_excuses_no_slow_engine(programs, tmp_path, crowded_core, way):
    referee(*arguments(tmp_path, f"{way} 150", "compute 0", "400ms"), "--jobs", 1, cwd=programs,
            **crowded_core)
    played = games(tmp_path)
    assert [(each["reason"], loser(each)) for each in played] == [("timeout", "first")] * 2
    for fault in (each["fault"] for each in played):
        assert fault["wall_ms"] >= fault["billed_ms"] - 50 and fault["billed_ms"] > 450
        assert (fault["cpu_ms"] < 50) if way == "sleep" else (fault["wait_ms"] > 0)


@pytest.mark.parametrize("way, reason", [
    ("children 60", "rules"), ("compute 200", "timeout"), ("sleep 300", "timeout")])
def test_a_kernel_without_schedstat_is_named_and_still_fair(programs, tmp_path, crowded_core, way,
                                                            reason):
    environment = os.environ | {"LD_PRELOAD": str(programs / "no_schedstat.so"),
                                "ASAN_OPTIONS": "verify_asan_link_order=0"}
    done = referee(*arguments(tmp_path, way, "compute 0", "150ms"), "--jobs", 1, cwd=programs,
                   env=environment, **crowded_core)
    assert "no schedstat" in done.stderr
    recorded = [(each["reason"], each["clock"]) for each in games(tmp_path)]
    assert recorded == [(reason, "sampled")] * 2


def test_cpu_time_hidden_in_unreaped_children_wins_no_game(programs, tmp_path):
    """It loses if the machine has a free core, and otherwise its games are left unplayed."""
    done = referee(*arguments(tmp_path, "unreaped 400", "compute 0", "100ms"), cwd=programs,
                   status=None)
    assert "could not measure" in done.stderr
    assert {each["reason"] for each in games(tmp_path)} <= {"timeout"}
    assert len(games(tmp_path)) == 2 or "of a core" in done.stderr


def test_an_engine_is_paused_off_turn(programs, tmp_path):
    referee(*arguments(tmp_path, "ponder", "sleep 15", "2s"), cwd=programs)
    for game in games(tmp_path):
        own_cpu_ms = game["notes"][game["players"].index("first")::2][-1]["score"]
        assert game["reason"] == "rules" and own_cpu_ms < 150


def test_cpu_time_taken_off_turn_is_billed(programs, tmp_path):
    referee(*arguments(tmp_path, "wake", "sleep 15", "2s"), cwd=programs)
    for game in games(tmp_path):
        seat = game["players"].index("first")
        cpu_ms = [note["score"] for note in game["notes"][seat::2]]
        assert cpu_ms[-1] - cpu_ms[0] > 10
        assert sum(game["ms"][seat::2]) > 0.8 * (cpu_ms[-1] - cpu_ms[0]) - 5


def names_beneath(pid):
    rows = subprocess.check_output(["ps", "-e", "-o", "pid=,ppid=,comm="], text=True)
    processes = [row.split(maxsplit=2) for row in rows.splitlines()]
    family = [str(pid)]
    for parent in family:
        family += [child for child, its_parent, _ in processes if its_parent == parent]
    return [name for child, _, name in processes if child in family]


def stop_inside_a_move(process):
    """A stopped referee reads no reply, so an engine that thinks after the stop is on turn."""
    assert process.poll() is None, "the games were lost, or no stop landed inside a move"
    process.send_signal(signal.SIGSTOP)
    wait_until(lambda: Path(f"/proc/{process.pid}/stat").read_text().split(") ")[1][0] in "TZ")
    if "thinking" in names_beneath(process.pid):
        return True
    process.send_signal(signal.SIGCONT)
    return False


@pytest.mark.parametrize("way", ["sleep", "compute"])
def test_suspending_the_referee_costs_no_game(programs, tmp_path, way):
    process = start_referee(*arguments(tmp_path, f"{way} 50", f"{way} 50", "400ms"),
                            "--jobs", 1, cwd=programs)
    try:
        for _ in range(3):
            wait_until(lambda: stop_inside_a_move(process))
            time.sleep(1)
            process.send_signal(signal.SIGCONT)
        assert "warning" not in process.communicate(timeout=240)[1]
    finally:
        process.kill()
    assert [each["reason"] for each in games(tmp_path)] == ["rules"] * 2
