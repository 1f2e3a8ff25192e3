"""Nothing is lost or played twice, and no engine pays for a failure of ours."""

import contextlib
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time

import pytest

from hosts import SMALL_BOARD, limited, needy, small_disk
from support import FIXTURES, SANITIZED, games, referee, standings, start_referee, wait_until

pytestmark = pytest.mark.both_builds

ENTRIES = ("link4", "a=@random", "b=@random", "c=@depth1")


def command(out, rounds):
    return ("run", *ENTRIES, "--games", 2 * rounds, "--jobs", 2, "--time", "20s", "--out", out)


def assert_complete(out, rounds):
    played = games(out)
    assert len({each["id"] for each in played}) == len(played) == 6 * rounds
    assert {each["reason"] for each in played} == {"rules"}
    referee("replay", out, "--verify")


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_same_command_finishes_after_a_signal(tmp_path, number):
    process = start_referee(*command(tmp_path, 5000))
    wait_until(lambda: len(games(tmp_path)) > 3)
    assert "in use" in referee("resume", tmp_path, status=3).stderr
    assert standings(tmp_path)["played"] > 3
    process.send_signal(number)
    said = process.communicate()[1]
    if number != signal.SIGKILL:
        assert process.returncode == 130 and "referee resume" in said
    rounds = max(each["round"] for each in games(tmp_path)) + 2
    referee(*command(tmp_path, rounds))
    assert_complete(tmp_path, rounds)


@pytest.mark.parametrize("cut, zeros", [(1, 0), (2, 0), (200, 0), (200, 4096)])
def test_a_torn_last_line_costs_at_most_its_game(tmp_path, cut, zeros):
    referee(*command(tmp_path, 1))
    log = tmp_path / "games.jsonl"
    log.write_bytes(log.read_bytes()[:-cut] + bytes(zeros))
    assert standings(tmp_path)["played"] == (6 if cut == 1 else 5)
    referee(*command(tmp_path, 2))
    assert_complete(tmp_path, 2)


def test_a_damaged_line_is_named_and_kept(tmp_path):
    referee(*command(tmp_path, 1))
    log = tmp_path / "games.jsonl"
    lines = log.read_text().splitlines(keepends=True)
    lines[2] = lines[2][:150] + "\n"
    log.write_text("".join(lines))
    assert "line 3 is damaged" in referee("standings", tmp_path).stderr
    assert "line 3 is damaged" in referee("resume", tmp_path).stderr
    assert log.read_text().startswith("".join(lines))
    assert standings(tmp_path)["played"] == 6


def test_joined_lines_at_the_end_are_damage_and_not_a_torn_line(tmp_path):
    referee(*command(tmp_path, 1))
    log = tmp_path / "games.jsonl"
    joined = log.read_bytes().replace(b"\n", b"\r")
    log.write_bytes(joined)
    assert "line 1 is damaged" in referee("resume", tmp_path).stderr
    assert log.read_bytes().startswith(joined + b"\n")
    assert standings(tmp_path)["played"] == 6


@pytest.mark.parametrize("file, old, new, named", [
    ("tournament.json", '"format":1', '"format":2', "format 2"),
    ("tournament.json", "round_robin", "ladder", "ladder"),
    ("tournament.json", '"guards"', "guards", "line 4 is not valid JSON"),
    ("games.jsonl", '"format":1', '"format":7', "format 7"),
])
def test_what_cannot_be_read_is_refused_by_name(tmp_path, file, old, new, named):
    referee(*command(tmp_path, 1))
    changed = (tmp_path / file).read_text().replace(old, new, 1)
    (tmp_path / file).write_text(changed)
    for name in ("standings", "resume"):
        assert named in referee(name, tmp_path, status=3).stderr
    assert (tmp_path / file).read_text() == changed


def test_a_full_disk_stops_the_run_and_loses_nothing(tmp_path):
    done = referee(*command(tmp_path, 4), status=3, **limited(resource.RLIMIT_FSIZE, 6000))
    assert "games.jsonl" in done.stderr and "referee resume" in done.stderr
    assert (tmp_path / "games.jsonl").read_text().endswith("\n")
    referee(*command(tmp_path, 4))
    assert_complete(tmp_path, 4)


@pytest.mark.slow
def test_too_few_descriptors_score_nothing(tmp_path):
    statuses = set()
    for most in (16, 20, 22, 64):
        done = referee(*command(tmp_path, 1), status=None,
                       **limited(resource.RLIMIT_NOFILE, most))
        statuses.add(done.returncode)
    assert statuses == {0, 3}
    assert_complete(tmp_path, 1)


def wait_for_games(process, out, count):
    wanted = len(games(out)) + count
    wait_until(lambda: process.poll() is not None or len(games(out)) >= wanted, seconds=240)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_kills_and_failures_leave_each_game_exactly_once(tmp_path, seed):
    saboteur = tmp_path / "saboteur.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-D_GNU_SOURCE", "-o", saboteur,
                    FIXTURES / "saboteur.c"], check=True)
    chance = random.Random(seed)
    out = tmp_path / "t"
    troubles = ("pipe", "fork", "No space")
    said = ""
    for attempt in range(200):
        environment = os.environ | {
            "LD_PRELOAD": str(saboteur), "SABOTAGE": str(chance.randrange(10**6)),
            "ASAN_OPTIONS": "verify_asan_link_order=0"}
        process = start_referee(*command(out, 500), env=environment)
        # On a slow host a short sleep ends before the first game, so every other run gets to play.
        if attempt % 2:
            wait_for_games(process, out, chance.randrange(1, 20))
        time.sleep(chance.uniform(0, 0.4))
        process.send_signal(chance.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGINT]))
        said += process.communicate()[1]
        assert process.returncode in (0, 3, 130, -signal.SIGKILL, -signal.SIGINT), said
        if attempt >= 10 and all(trouble in said for trouble in troubles):
            break
    assert [trouble for trouble in troubles if trouble not in said] == []
    assert "Sanitizer" not in said
    rounds = max(each["round"] for each in games(out)) + 1
    referee(*command(out, rounds))
    assert_complete(out, rounds)
    assert json.loads((out / "tournament.json").read_text())["format"] == 1


@contextlib.contextmanager
def disk_filled(out, _):
    filler = out.parent / "tmp" / "filler"
    with contextlib.suppress(OSError):
        filler.write_bytes(bytes(16 << 20))
    yield
    filler.unlink(missing_ok=True)


@contextlib.contextmanager
def builds_removed(out, _):
    shutil.rmtree(out / "builds", ignore_errors=True)
    yield


@contextlib.contextmanager
def log_moved(out, _):
    (out / "games.jsonl").rename(out / "moved")
    yield
    (out / "moved").replace(out / "games.jsonl")


@contextlib.contextmanager
def referee_suspended(_, process):
    process.send_signal(signal.SIGSTOP)
    yield
    process.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def cores_taken(*_):
    hog = ["timeout", "60", "sh", "-c", "while :; do :; done"]
    hogs = [subprocess.Popen(hog) for _ in range(4)]
    yield
    for hog in hogs:
        hog.terminate()
        hog.wait()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_shortages_cost_no_honest_engine_a_game(tmp_path, seed):
    chance = random.Random(seed)
    out = tmp_path / "t"
    entries = needy(tmp_path, "disk_3", "quietdisk_3", "threads_20", "memory_450", "book_5")
    run = ("run", "link4", *entries, *SMALL_BOARD, "--time", "20s", "--startup", "60s", "--jobs", 3,
           "--out", out)
    troubles = [disk_filled, builds_removed, log_moved, referee_suspended, cores_taken] * 2
    chance.shuffle(troubles)
    ulimits = [{}, {}, limited(resource.RLIMIT_FSIZE, 2 << 20),
               {} if SANITIZED else limited(resource.RLIMIT_DATA, 400 << 20)]
    referee(*run, "--no-play")
    said = ""
    with small_disk(tmp_path / "tmp", 12) as environment:
        for trouble in troubles:
            process = start_referee(*run, "--games", 100, env=environment, **chance.choice(ulimits))
            time.sleep(chance.uniform(0.2, 0.8))
            with trouble(out, process):
                time.sleep(chance.uniform(0.1, 0.6))
            time.sleep(chance.uniform(0, 0.6))
            process.send_signal(signal.SIGINT)
            said += process.communicate()[1]
            assert process.returncode in (3, 130, -signal.SIGINT), said
    assert "Sanitizer" not in said
    rounds = max((each["round"] for each in games(out)), default=1)
    referee(*run, "--games", 2 * rounds)
    played = games(out)
    assert len({each["id"] for each in played}) == len(played) == 20 * rounds
    assert [each for each in played if each["reason"] != "rules"] == []
