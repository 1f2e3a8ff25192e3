"""The guards are tried before any game, on kernels and folders that are not what they claim."""

import json
import subprocess

import pytest
from sandbox_support import build_odd_kernel, open_desk, reasons
from submissions import C, write_files
from support import games

BUILT_INS = ["@random", "@depth1"]
LANDLOCK = {"landlock-files", "landlock-truncate", "landlock-signals"}


@pytest.fixture(name="mock", scope="module")
def built_mock(tmp_path_factory):
    return build_odd_kernel(tmp_path_factory.mktemp("mock"))


@pytest.fixture(name="desk")
def users_desk():
    with open_desk("user") as opened:
        yield opened


def test_the_trial_leaves_nothing_behind(desk):
    for _ in ("new", "resumed"):
        desk.run(*BUILT_INS)
        assert list(desk.home.rglob("*referee-*")) == []
    assert {"landlock-files", "seccomp", "limits"} <= desk.guards()


@pytest.mark.parametrize("descriptors", [14, 24])
def test_a_shortage_turns_no_guard_off(desk, descriptors):
    said = desk.finish(desk.spawn(
        "sh", "-c", f'ulimit -n {descriptors}; exec "$@"', "sh", desk.bin / "referee", "run",
        "link4", *BUILT_INS), status=3)
    assert "ulimit -n" in said and "Landlock is missing" not in said
    assert list(desk.home.rglob("*referee-*")) == []


def test_a_failure_that_does_not_come_again_turns_no_guard_off(desk, mock):
    desk.pretend(mock, "fails-once")
    (desk.home / "once").mkdir()
    assert "failed its trial" not in desk.run(*BUILT_INS)
    assert not (desk.home / "once").exists()


def test_a_folder_keeps_its_guards_in_the_order_that_it_has_them(desk):
    desk.run(*BUILT_INS)
    path = desk.out / "tournament.json"
    stored = json.loads(path.read_text())
    stored["guards"].reverse()
    path.write_text(json.dumps(stored))
    desk.run()
    assert json.loads(path.read_text())["guards"] == stored["guards"]


def test_a_folder_that_cannot_be_used_gets_its_own_fix(desk):
    desk.run(*BUILT_INS)
    desk.out.chmod(0)
    assert "chown -R" in desk.referee("standings", desk.out, status=3)
    desk.out.chmod(0o500)
    desk.out /= "new/results"
    assert "Permission denied. Name another place" in desk.run(*BUILT_INS, status=3)
    desk.temporary.chmod(0o500)
    assert desk.run(*BUILT_INS, status=3).endswith("Set TMPDIR to another folder\n")


def test_a_guard_that_is_claimed_and_rejected_is_stepped_down(desk, mock):
    desk.pretend(mock, "rejects-signals")
    assert desk.run(*BUILT_INS).count("landlock-signals failed its trial") == 1
    assert [record["reason"] for record in games(desk.out)] == ["rules"] * 2
    assert "landlock-files" in desk.guards() and "landlock-signals" not in desk.guards()


@pytest.mark.slow
def test_every_use_of_landlock_steps_down_with_it(desk, mock):
    desk.pretend(mock, "rejects-signals")
    entry = desk.actor("use_what_runtimes_use")
    desk.play(entry)
    assert desk.outcomes() == [[[True] * 3, 1, 8]] * 2


@pytest.mark.parametrize("oddity", ["rejects-landlock", "idle-landlock"])
def test_a_landlock_that_does_not_confine_counts_as_none(desk, mock, oddity):
    desk.pretend(mock, oddity)
    assert "--no-sandbox" in desk.run(*BUILT_INS, status=3)
    assert "--no-sandbox" in desk.referee("check", "link4", "@random", status=3)
    assert not desk.out.exists()
    with open_desk("root-abi0") as roots:
        del roots.environment["REFEREE_LANDLOCK_ABI"]
        roots.pretend(mock, oddity)
        assert "landlock-files failed its trial" in roots.run(*BUILT_INS)
        assert "own-user" in roots.guards() and not roots.guards() & LANDLOCK


@pytest.mark.parametrize("oddity, lacking, words", [
    ("no-seccomp", {"seccomp", "seccomp-notify"}, "can use the network"),
    ("plain-seccomp", {"seccomp-notify"}, "notification is not available"),
])
def test_as_much_of_seccomp_is_used_as_there_is(desk, mock, oddity, lacking, words):
    desk.pretend(mock, oddity)
    assert words in desk.run(*BUILT_INS)
    assert {"seccomp", "seccomp-notify"} - desk.guards() == lacking
    assert reasons(games(desk.out)) == {"random": {"rules"}}


@pytest.mark.slow
def test_what_a_linker_makes_starts_where_its_chmod_does_nothing(desk, mock):
    desk.pretend(mock, "plain-seccomp")
    projects = {"lone": {"engine.c": C}, "deep": {"code/engine.c": C, "README": "See code/."},
                "made": {"engine.c": C, "Makefile": "engine: engine.c\n"}}
    for name, files in projects.items():
        write_files(desk.home / name, files)
    records = desk.play(*(desk.home / name for name in projects))
    assert reasons(records) == {name: {"rules"} for name in projects}


@pytest.mark.parametrize("options", [[], ["--no-sandbox"]])
def test_a_kernel_with_no_schedstat_is_warned_of_and_recorded(desk, mock, options):
    desk.pretend(mock, "no-schedstat")
    assert desk.run(*BUILT_INS, *options).count("has no schedstat") == 1
    assert "schedstat" not in desk.guards()


def test_a_folder_on_which_landlock_fails_is_named(desk, mock):
    desk.pretend(mock, "shared-folder")
    shared = desk.home / "shared"
    shared.mkdir()
    desk.out = shared / "results"
    said = desk.run(*BUILT_INS, status=3)
    assert f"in {shared} a confined engine cannot read" in said and "--out" in said

    desk.out = desk.home / "results"
    desk.environment["TMPDIR"] = str(shared)
    said = desk.run(*BUILT_INS, status=3)
    assert "cannot write its scratch files" in said and "Set TMPDIR" in said
    assert list(shared.iterdir()) == []


@pytest.mark.parametrize("option, words", [
    ("noexec", ["cannot run its own program", "noexec"]),
    ("size=4k", ["No space left", "put --out on a larger disk"]),
])
def test_an_unfit_disk_is_the_hosts_trouble(option, words):
    with open_desk("root") as desk:
        if subprocess.run(["unshare", "--mount", "true"], check=False).returncode != 0:
            pytest.skip("this system allows no mount namespace")
        (desk.home / "disk").mkdir()
        script = f'mount -t tmpfs -o {option} tmpfs disk && exec "$@"'
        said = desk.finish(desk.spawn(
            "unshare", "--mount", "sh", "-c", script, "sh", desk.bin / "referee", "run", "link4",
            *BUILT_INS, "--out", "disk/results"), status=3)
        assert all(each in said for each in words), said


def test_scratch_folders_that_engines_could_read_are_refused(desk):
    assert "$TMPDIR" in desk.run(*BUILT_INS, "--allow-read", desk.temporary, status=2)
