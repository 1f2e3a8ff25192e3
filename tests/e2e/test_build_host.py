"""A host that cannot start a build's processes fails no student."""

import os
import resource

import pytest

from sandbox_support import open_desk
from submissions import SHELL, write_files
from support import games

FORKS_A_LOT = "all:\n\tfor i in `seq 20`; do sleep 1 & done; wait\n"


@pytest.fixture(name="desk")
def desk_with_own_account():
    if os.geteuid() != 0:
        pytest.skip("needs root, for an account that runs nothing else")
    with open_desk("user") as desk:
        desk.account["user"] = 40000 + os.getpid() % 20000
        write_files(desk.home / "mine", {"Makefile": FORKS_A_LOT, "run": SHELL})
        yield desk


def with_processes(desk, most, *arguments):
    process = desk.spawn(
        desk.bin / "referee", *arguments,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (most, most)))
    printed = process.communicate(timeout=120)[0]
    assert process.returncode == 3 and "cannot start" in printed, printed


@pytest.mark.slow
def test_a_failed_fork_in_a_build_scores_nothing_and_is_not_remembered(desk):
    with_processes(desk, 20, "run", "link4", "mine", "@depth1", "--out", desk.out,
                   "--time", "60s", "--startup", "60s")
    assert games(desk.out) == []
    desk.run("mine", "@depth1")
    assert [game["reason"] for game in games(desk.out)] == ["rules", "rules"]


def test_no_threads_to_build_with_is_the_hosts_fault(desk):
    with_processes(desk, 3, "check", "link4", "mine")
    with_processes(desk, 3, "run", "link4", "mine", "@depth1")
