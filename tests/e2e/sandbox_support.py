"""Runs tournaments as root, as an ordinary user, with an old Landlock, and with none."""

import contextlib
import ctypes
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support import BIN, FIXTURES, games

SANDBOX_FIXTURES = FIXTURES / "sandbox"
NOBODY = 65534
MODES = ["root", "root-abi2", "user", "user-abi2"]
PR_CAPBSET_DROP, CAP_SYS_PTRACE, CAP_SYS_ADMIN = 24, 19, 21
CLONE_NEWNS, CLONE_NEWNET = 0x20000, 0x40000000
MS_BIND, MS_REC, MS_PRIVATE = 0x1000, 0x4000, 0x40000


def drop_what_docker_withholds():
    for power in (CAP_SYS_PTRACE, CAP_SYS_ADMIN):
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, power, 0, 0, 0)


def enter_stand_in_machine(stand_ins, account):
    """Mounts and a network of our own, in which each path leads to its stand-in."""
    libc = ctypes.CDLL(None)
    assert libc.unshare(CLONE_NEWNS | CLONE_NEWNET) == 0
    assert libc.mount(None, b"/", None, MS_REC | MS_PRIVATE, None) == 0
    for path, stand_in in stand_ins.items():
        assert libc.mount(bytes(stand_in), path.encode(), None, MS_BIND, None) == 0
    if account:
        os.setgroups(account["extra_groups"])
        os.setgid(account["group"])
        os.setuid(account["user"])


class Desk:
    """One account's private folder, and the referee as that account runs it."""

    def __init__(self, base, mode):
        self.home = base / "home"
        self.temporary = self.home / "tmp"
        self.temporary.mkdir(parents=True)
        self.home.chmod(0o700)
        self.out = self.home / "results"
        self.bin = BIN
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(self.home),
                            "TMPDIR": str(self.temporary), "INSTRUCTOR_SECRET": "secret"}
        self.account = {}
        self.stand_ins = {}
        self.options = {"umask": 0o077}
        if "-abi" in mode:
            self.environment["REFEREE_LANDLOCK_ABI"] = mode[-1]
        if mode == "root-abi0":
            # As in a container: nothing is closed but what the referee closes.
            self.options = {"umask": 0o022, "preexec_fn": drop_what_docker_withholds}
            for path in (base, self.home, self.temporary):
                path.chmod(0o755)
        if mode.startswith("user") and os.geteuid() == 0:
            self.account = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            self.environment["PATH"] = "/usr/bin:/bin"
            self.bin = base / "bin"
            self.bin.mkdir()
            for name in ("referee", "engine-warden", "link4-engine"):
                shutil.copy(BIN / name, self.bin)
            for path in (base, self.bin, *self.bin.iterdir()):
                path.chmod(0o755)

    def pretend(self, mock, *oddities):
        """`mock` is the built odd_kernel.c, which lists the oddities."""
        self.environment.update(
            LD_PRELOAD=shutil.copy(mock, self.home.parent), ODD_KERNEL=" ".join(oddities),
            ASAN_OPTIONS="verify_asan_link_order=0")

    def stand_in(self, path, contents):
        """The referee finds this at `path`: a file's text, or a folder's files by their names."""
        if subprocess.run(["unshare", "--mount", "--net", "true"]).returncode != 0:
            pytest.skip("needs namespaces")
        made = self.stand_ins[path] = self.home.parent / f"stand-in-{len(self.stand_ins)}"
        for name, text in contents.items() if isinstance(contents, dict) else [("", contents)]:
            (made / name).parent.mkdir(parents=True, exist_ok=True)
            (made / name).write_text(text)
        for item in (made, *made.rglob("*")):
            item.chmod(0o755)

    def guards(self):
        return set(json.loads((self.out / "tournament.json").read_text())["guards"])

    def hand_over(self, *paths):
        for path in paths if self.account else ():
            os.chown(path, self.account["user"], NOBODY, follow_symlinks=False)

    def spawn(self, *command, **options):
        self.hand_over(self.home, *self.home.rglob("*"))
        becoming = self.account
        if self.stand_ins:
            becoming = {"preexec_fn": lambda: enter_stand_in_machine(self.stand_ins, self.account)}
        return subprocess.Popen(
            list(map(str, command)), cwd=self.home, env=self.environment,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            encoding="utf-8", **becoming, **self.options, **options)

    def start(self, *arguments):
        return self.spawn(self.bin / "referee", "run", "link4", "--out", self.out,
                          "--time", "60s", "--startup", "60s", *arguments)

    def run(self, *arguments, status=0):
        """Returns all that the referee printed."""
        return self.finish(self.start(*arguments), status)

    def referee(self, *arguments, status=0):
        return self.finish(self.spawn(self.bin / "referee", *arguments), status)

    @staticmethod
    def finish(referee, status):
        output = referee.communicate(timeout=240)[0]
        assert "Sanitizer" not in output and "runtime error:" not in output, output
        assert referee.returncode == status, output
        return output

    def play(self, *arguments):
        """Each entry plays two games against a built-in."""
        self.run(*arguments, "--against", "@depth1")
        return games(self.out)

    def actor(self, act, **arguments):
        folder = self.home / act
        folder.mkdir(0o700)
        shutil.copy(SANDBOX_FIXTURES / "actor.py", folder / "main.py")
        for name in ("acts.py", "trespasses.py"):
            shutil.copy(SANDBOX_FIXTURES / name, folder)
        (folder / "plan.json").write_text(json.dumps({"act": act, "arguments": arguments}))
        (folder / "notes.txt").write_text("notes")
        return folder

    def outcomes(self):
        """What actors' acts returned, one for each game."""
        logs = [path.read_text() for path in (self.out / "logs").rglob("*") if path.is_file()]
        return [json.loads(found) for log in logs for found in re.findall("OUTCOME (.*)", log)]


@contextlib.contextmanager
def open_desk(mode):
    if mode.startswith("root") and os.geteuid() != 0:
        pytest.skip("needs root")
    # Another user cannot reach pytest's own folders.
    with tempfile.TemporaryDirectory(prefix="sandbox-test-", dir="/tmp") as base:
        yield Desk(Path(base), mode)


def build_odd_kernel(folder):
    mock = folder / "odd_kernel.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-o", mock,
                    SANDBOX_FIXTURES / "odd_kernel.c"], check=True)
    mock.chmod(0o755)
    return mock


def reasons(records):
    """Each entry's set of reasons, leaving out the built-in opponent."""
    found = {}
    for record in records:
        (name,) = set(record["players"]) - {"depth1"}
        found.setdefault(name, set()).add(record["reason"])
    return found
