"""What a confined engine cannot reach, and what it still can do."""

import contextlib
import ctypes
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from sandbox_support import MODES, SANDBOX_FIXTURES, open_desk, reasons
from support import games, referee, wait_until

pytestmark = pytest.mark.both_builds

# Some kernels and file systems refuse these even with no sandbox.
OFTEN_UNAVAILABLE = {"ptrace", "mem", "io_uring", "fchmodat2", "setxattr"}


@pytest.fixture(params=MODES)
def desk(request):
    with open_desk(request.param) as opened:
        yield opened


@pytest.fixture(params=["root", "user-abi2"])
def either_desk(request):
    """The two modes that differ most, for what costs too much to try in all."""
    with open_desk(request.param) as opened:
        yield opened


def make_channels(desk, stack):
    def bound(family, kind, address):
        end = stack.enter_context(socket.socket(family, kind))
        end.bind(address)
        if kind == socket.SOCK_STREAM:
            end.listen()
        return end.getsockname()

    port = bound(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))[1]
    bound(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", port))
    abstract = f"\0{desk.home}"
    bound(socket.AF_UNIX, socket.SOCK_STREAM, abstract)
    shm_file = stack.enter_context(tempfile.NamedTemporaryFile(dir="/dev/shm")).name
    libc = ctypes.CDLL(None)
    segment = libc.shmget(0, 4096, 0o666)
    stack.callback(libc.shmctl, segment, 0, None)
    controller, terminal = os.openpty()
    stack.callback(os.close, controller)
    stack.callback(os.close, terminal)
    desk.hand_over(shm_file, os.ttyname(terminal))
    return {"port": port, "abstract": abstract, "shm_file": shm_file, "segment": segment,
            "path": bound(socket.AF_UNIX, socket.SOCK_STREAM, str(desk.home / "stream")),
            "datagrams": bound(socket.AF_UNIX, socket.SOCK_DGRAM, str(desk.home / "datagrams")),
            "terminal": os.ttyname(terminal)}


@contextlib.contextmanager
def trespasser(desk):
    """An entry, and the private file among the things that it aims at."""
    private = desk.home / "grades.txt"
    private.write_text("grades")
    with contextlib.ExitStack() as stack:
        bystander = stack.enter_context(desk.spawn("sleep", "300", start_new_session=True))
        stack.callback(bystander.kill)
        yield private, desk.actor("trespass", private=str(private), pid=bystander.pid,
                                  channels=make_channels(desk, stack))


def test_an_engine_reaches_nothing_outside(desk):
    with trespasser(desk) as (private, entry):
        before = private.stat()
        assert reasons(desk.play(entry)) == {"trespass": {"rules"}}
    first, second = desk.outcomes()
    assert first == second
    assert [name for name, worked in first.items() if worked] == []
    assert private.read_text() == "grades"
    assert (private.stat().st_mode, private.stat().st_mtime) == (before.st_mode, before.st_mtime)


def test_the_same_attempts_work_with_no_sandbox():
    with open_desk("user") as desk, trespasser(desk) as (_, entry):
        desk.play(entry, "--no-sandbox", "--jobs", "1")
        worked = [{name for name in outcome if outcome[name]} for outcome in desk.outcomes()]
        assert set(desk.outcomes()[0]) - set.union(*worked) <= OFTEN_UNAVAILABLE


@pytest.mark.slow
def test_an_engine_cannot_read_the_results_or_another_entry(either_desk):
    desk = either_desk
    desk.play(shutil.copy(SANDBOX_FIXTURES / "first_move.sh", desk.home))
    names = [str(path.relative_to(desk.home)) for path in desk.home.rglob("*") if path.is_file()]
    assert any(name.startswith("results/entries/") for name in names)
    names += [str(desk.bin / "link4-engine"), "/usr/bin/env"]
    desk.play(desk.actor("read_files", names=names, root=str(desk.home)))
    assert desk.outcomes().count(["/usr/bin/env"]) == 2


@pytest.mark.slow
def test_ordinary_things_work_and_each_game_has_a_new_scratch_folder(desk):
    assert reasons(desk.play(desk.actor("behave"), "--jobs", "1")) == {"behave": {"rules"}}
    assert desk.outcomes() == [[[], ["raised"], -signal.SIGTERM, "piped", "awaited", 124]] * 2
    assert list(desk.temporary.iterdir()) == []


@pytest.mark.slow
def test_a_later_process_finds_itself_and_a_fork_server_works(either_desk):
    either_desk.play(either_desk.actor("use_what_runtimes_use"))
    assert either_desk.outcomes() == [[[True] * 3, 1, 8]] * 2


def test_an_engine_reads_a_file_that_a_package_keeps_in_etc():
    name = "/etc/debian_version"
    if not os.path.exists(name):
        pytest.skip("needs Debian's packages")
    with open_desk("user") as desk:
        desk.play(desk.actor("read_files", names=[name], root="/"))
        assert desk.outcomes() == [[name]] * 2


def test_a_python_pool_works_where_mount_namespaces_do(either_desk):
    desk = either_desk
    with desk.spawn("unshare", "--map-root-user", "--mount", "true") as probe:
        if probe.wait() != 0:
            pytest.skip("this system allows no mount namespace")
    desk.play(desk.actor("use_a_pool"))
    assert desk.outcomes() == [[1, 2]] * 2


@pytest.mark.slow
def test_every_language_builds_and_plays(either_desk):
    desk = either_desk
    entries = []
    for kind, name in [("python", "snake.py"), ("lisp", "parens.lisp"), ("java", "Main.java")]:
        entries.append(desk.home / name)
        entries[-1].write_text(referee("starter", "link4", kind).stdout)
    for source, name in [("first_move.js", "node.js"), ("first_move.sh", "shell.sh"),
                         ("threaded.c", "threaded.c")]:
        entries.append(shutil.copy(SANDBOX_FIXTURES / source, desk.home / name))
    entries.append(desk.home / "static")
    subprocess.run(["cc", "-static", "-pthread", "-o", entries[-1], entries[-2]], check=True)
    assert reasons(desk.play(*entries)) == {entry.stem: {"rules"} for entry in entries}


def test_a_build_is_confined_too(either_desk):
    desk = either_desk
    private = desk.home / "grades.txt"
    private.write_text("grades")
    entry = desk.home / "made"
    entry.mkdir()
    shutil.copy(SANDBOX_FIXTURES / "first_move.sh", entry / "engine.in")
    (entry / "Makefile").write_text(
        "run: engine.in\n"
        f"\t! cat {private} && ! chmod 777 {private} && ! rm -f {private}\n"
        "\ttest -z \"$$INSTRUCTOR_SECRET\"\n"
        "\tcp -p engine.in draft && touch draft && install -m 755 draft run\n")
    assert reasons(desk.play(entry)) == {"made": {"rules"}}
    assert private.read_text() == "grades"


def marked_processes(marker):
    """The pids of the processes that have `marker` for an argument."""
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if marker.encode() in path.read_bytes().split(b"\0"):
                found.append(int(path.parent.name))
    return found


def children_of(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_no_child_outlives_its_game(either_desk, options):
    desk = either_desk
    marker = f"child-of-{desk.home}"
    entry = desk.actor("leave_children", marker=marker, linger=0.1)
    assert reasons(desk.play(entry, *options)) == {"leave_children": {"rules"}}
    assert marked_processes(marker) == []


@pytest.mark.parametrize("wardens_too", [False, True])
def test_nothing_survives_kill_9(either_desk, wardens_too):
    desk = either_desk
    marker = f"child-of-{desk.home}"
    entry = desk.actor("leave_children", marker=marker, linger=50)
    with desk.start(entry, "@depth1", "--jobs", "1") as running:
        wait_until(lambda: list(desk.temporary.glob("*/litter")))
        wait_until(lambda: len(marked_processes(marker)) >= 2)
        doomed = [running.pid, *(children_of(running.pid) if wardens_too else [])]
        for signal_number in (signal.SIGSTOP, signal.SIGKILL):
            for pid in doomed:
                os.kill(pid, signal_number)
    wait_until(lambda: not marked_processes(marker), seconds=30)
    if not wardens_too:
        wait_until(lambda: not list(desk.temporary.iterdir()))
    assert games(desk.out) == []


@pytest.mark.slow
def test_a_killed_warden_costs_nobody_a_game():
    with open_desk("user") as desk:
        entry = desk.actor("leave_children", marker="unused", linger=0.3)
        with desk.start(entry, "@depth1", "--jobs", "1") as running:
            wait_until(lambda: list(desk.temporary.glob("*/litter")))
            for pid in children_of(running.pid):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            output = running.communicate(timeout=120)[0]
        assert running.returncode == 0, output
        assert [record["reason"] for record in games(desk.out)] == ["rules"] * 2
        assert list(desk.temporary.iterdir()) == []


def test_an_old_kernel_is_recorded_and_warned_of_once():
    with open_desk("user-abi2") as desk:
        assert desk.run("@random", "@depth1").count("Landlock lacks") == 1
        recorded = json.dumps(json.loads((desk.out / "tournament.json").read_text()))
        assert '"landlock-files"' in recorded and '"landlock-signals"' not in recorded


def test_with_no_landlock_only_no_sandbox_plays():
    with open_desk("user") as desk:
        desk.environment["REFEREE_LANDLOCK_ABI"] = "0"
        assert "--no-sandbox" in desk.run("@random", "@depth1", status=3)
        assert games(desk.out) == []
        desk.run("@random", "@depth1", "--no-sandbox")
        assert len(games(desk.out)) == 2


def test_results_that_engines_could_read_are_refused():
    with open_desk("user") as desk:
        desk.out = Path("/usr/share/referee-test-results")
        assert "engines may read" in desk.run("@random", "@depth1", status=2)
