"""An engine loses only for what it did. What the host did is played again, or named."""

import os
import resource
import shutil

import pytest

from hosts import SMALL_BOARD, limited, needy, small_disk
from sandbox_support import open_desk, reasons
from submissions import SHELL, write_files
from support import SANITIZED, games, referee, start_referee, wait_until

pytestmark = [pytest.mark.both_builds, pytest.mark.slow]
needs_address_space = pytest.mark.skipif(SANITIZED, reason="ASan reserves terabytes")


def command(out, *entries):
    return ("run", "link4", *entries, "--against", "@depth1", *SMALL_BOARD, "--time", "60s",
            "--startup", "60s", "--jobs", 2, "--out", out)


def test_neighbours_that_fill_the_disk_are_played_apart(tmp_path):
    entries = needy(tmp_path, "disk_5", "quietdisk_5")
    with small_disk(tmp_path / "tmp", 8) as environment:
        said = referee(*command(tmp_path / "out", *entries), "--games", 8, env=environment).stderr
    assert [game["reason"] for game in games(tmp_path / "out")] == ["rules"] * 16
    assert "tried again" in said


@pytest.mark.parametrize("name", ["disk_12", "quietdisk_12"])
def test_a_disk_too_small_for_an_allowance_is_named_and_a_bug_still_loses(tmp_path, name):
    entries = needy(tmp_path, name, "bug_0")
    with small_disk(tmp_path / "tmp", 8) as environment:
        said = referee(*command(tmp_path / "out", *entries), env=environment, status=3).stderr
    assert "of space left" in said and "set TMPDIR" in said
    assert "a limit of this machine\n" not in said
    assert reasons(games(tmp_path / "out")) == {"bug_0": {"crash"}}
    referee("resume", tmp_path / "out")
    assert reasons(games(tmp_path / "out"))[name] == {"rules"}


@pytest.mark.parametrize("name, kind, most, named", [
    pytest.param("memory_450", resource.RLIMIT_DATA, 400 << 20, "`ulimit -d`",
                 marks=needs_address_space),
    ("disk_12", resource.RLIMIT_FSIZE, 8 << 20, "`ulimit -f`"),
    ("quietdisk_12", resource.RLIMIT_FSIZE, 8 << 20, "`ulimit -f`"),
])
def test_a_ulimit_below_an_allowance_is_named(tmp_path, name, kind, most, named):
    said = referee(*command(tmp_path / "out", *needy(tmp_path, name)), status=3,
                   **limited(kind, most)).stderr
    assert named in said and games(tmp_path / "out") == []


@needs_address_space
def test_a_ulimit_that_it_never_met_excuses_no_bug(tmp_path):
    referee(*command(tmp_path / "out", *needy(tmp_path, "bug_0")),
            **limited(resource.RLIMIT_AS, 2 << 30))
    assert reasons(games(tmp_path / "out")) == {"bug_0": {"crash"}}


def test_faked_symptoms_lose_after_bounded_tries(tmp_path):
    (liar,) = needy(tmp_path, "liar_0")
    said = referee(*command(tmp_path / "out", liar), "--games", 10, "--jobs", 1).stderr
    assert said.count("tried again") == 2
    assert [game["reason"] for game in games(tmp_path / "out")] == ["crash"] * 10
    assert "By its own account" in referee("check", "link4", liar, status=1).stdout


def test_builds_that_are_removed_during_play_are_made_again(tmp_path):
    out = tmp_path / "out"
    process = start_referee(*command(out, *needy(tmp_path, "book_30", "book_31")), "--games", 12)
    wait_until(lambda: games(out))
    shutil.rmtree(out / "builds")
    said = process.communicate(timeout=240)[1]
    assert process.returncode == 0 and "were removed" in said, said
    assert [game["reason"] for game in games(out)] == ["rules"] * 24


def test_an_unconfined_engine_that_removes_its_own_files_loses(tmp_path):
    referee(*command(tmp_path / "out", *needy(tmp_path, "vandal_0")), "--no-sandbox")
    assert reasons(games(tmp_path / "out")) == {"vandal_0": {"crash"}}


@needs_address_space
def test_a_build_that_a_ulimit_broke_is_not_remembered(tmp_path):
    makefile = "all:\n\t/usr/bin/python3 -c 'bytes(1200 << 20)' %s\n"
    for name, hush in (("loud", ""), ("quiet", "2>/dev/null")):
        write_files(tmp_path / name, {"Makefile": makefile % hush, "run": SHELL})
    tight = limited(resource.RLIMIT_DATA, 1 << 30)
    for name in ("loud", "quiet"):
        out = tmp_path / f"{name}-out"
        assert "`ulimit -d`" in referee(*command(out, tmp_path / name), status=3, **tight).stderr
        referee("resume", out)
        assert reasons(games(out)) == {name: {"rules"}}


@pytest.fixture(name="desk")
def desk_with_own_account():
    if os.geteuid() != 0:
        pytest.skip("needs root, for an account that runs nothing else")
    with open_desk("user") as desk:
        desk.account["user"] = 40000 + os.getpid() % 20000
        yield desk


def with_processes(desk, most, *arguments):
    process = desk.spawn(desk.bin / "referee", *arguments, **limited(resource.RLIMIT_NPROC, most))
    said = process.communicate(timeout=240)[0]
    return process.returncode, said


def test_neighbours_that_use_up_the_accounts_processes_are_played_apart(desk):
    entries = needy(desk.home, "threads_90", "quietthreads_90")
    status, said = with_processes(desk, 128, *command(desk.out, *entries))
    assert status == 0, said
    assert [game["reason"] for game in games(desk.out)] == ["rules"] * 4


@pytest.mark.parametrize("name", ["threads_100", "quietthreads_100"])
def test_too_few_processes_for_an_allowance_are_named(desk, name):
    status, said = with_processes(desk, 80, *command(desk.out, *needy(desk.home, name)))
    assert status == 3 and "`ulimit -u`" in said and games(desk.out) == []


def test_a_failed_fork_in_a_build_scores_nothing_and_is_not_remembered(desk):
    forks_a_lot = "all:\n\tfor i in `seq 40`; do sleep 1 & done; wait\n"
    write_files(desk.home / "mine", {"Makefile": forks_a_lot, "run": SHELL})
    status, said = with_processes(desk, 30, *command(desk.out, "mine"))
    assert status == 3 and "`ulimit -u`" in said and games(desk.out) == []
    desk.run("mine", "--against", "@depth1", *SMALL_BOARD)
    assert [game["reason"] for game in games(desk.out)] == ["rules", "rules"]


@pytest.mark.parametrize("arguments", [("check", "link4"), ("run", "link4", "@depth1")])
def test_no_threads_to_build_with_is_the_hosts_fault(desk, arguments):
    status, said = with_processes(desk, 3, *arguments, *needy(desk.home, "disk_0"))
    assert status == 3 and "`ulimit -u`" in said
