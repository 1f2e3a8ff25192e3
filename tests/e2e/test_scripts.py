"""The scripts that set a machine up and check the source. No test here installs anything."""

import re
import shlex
import shutil
import subprocess

import pytest

from support import BUILD, ROOT, SANITIZED, games

pytestmark = [pytest.mark.both_builds,
              pytest.mark.skipif(SANITIZED, reason="the scripts do not depend on the build")]


def script(name, *arguments, **options):
    return subprocess.run([ROOT / "scripts" / name, *arguments], stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, timeout=600, **options)


class Machine:
    """A PATH on which apt-get and sudo only say how they were called."""

    def __init__(self, folder):
        self.folder = folder
        for name in ("awk", "cat", "env", "grep", "ls", "make", "xargs", "echo", "find", "sed"):
            (folder / name).symlink_to(shutil.which(name))
        self.add("apt-get", 'echo "CALLED apt-get $*"')
        self.add("sudo", 'echo "CALLED sudo"; exec "$@"')
        self.add("dpkg-query", "exit 1")
        self.add("id", "echo 1000")
        self.add("cc", '[ "$1" = --version ] || ! grep -q -e uv.h -e cJSON.h')

    def add(self, name, body):
        (self.folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.folder / name).chmod(0o755)

    def install(self):
        return script("packages", "install", "build", env={"PATH": str(self.folder)})


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_only_what_is_lacking_is_installed_and_that_is_said_first(machine):
    done = machine.install()
    lines = done.stderr.splitlines()
    assert done.returncode == 0
    assert lines[0] == "Installing these lacking packages through sudo: libcjson-dev libuv1-dev"
    assert lines[-2] == "CALLED sudo"
    assert re.fullmatch(r"CALLED apt-get install( -\S+)* libcjson-dev libuv1-dev", lines[-1])


def test_an_nginx_that_we_install_is_not_left_serving(machine):
    machine.add("systemctl", 'echo "CALLED systemctl $*"; exit 1')
    assert "systemctl" not in machine.install().stderr
    (machine.folder / "ls").unlink()  # so no package's file is found
    done = script("packages", "install", "test", env={"PATH": str(machine.folder)})
    assert done.returncode == 0 and done.stderr.endswith("CALLED systemctl disable --now nginx\n")


def test_root_needs_no_sudo(machine):
    machine.add("id", "echo 0")
    said = machine.install().stderr
    assert "CALLED apt-get install" in said and "sudo" not in said


def test_with_nothing_lacking_nothing_is_called(machine):
    machine.add("cc", "exit 0")
    done = machine.install()
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("absent", ["sudo", "apt-get"])
def test_a_machine_that_cannot_install_is_told_what_it_lacks(machine, absent):
    (machine.folder / absent).unlink()
    done = machine.install()
    assert done.returncode == 3 and "CALLED" not in done.stderr
    assert f"no {absent}" in done.stderr and "libcjson-dev libuv1-dev" in done.stderr


def test_plain_make_names_the_package_and_installs_nothing(machine):
    done = subprocess.run(["make", f"BUILD={machine.folder}/build"], cwd=ROOT, capture_output=True,
                          text=True, env={"PATH": str(machine.folder)})
    assert done.returncode != 0 and "CALLED" not in done.stdout + done.stderr
    assert "apt-get install libcjson-dev libuv1-dev" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name, text, tool", [
    ("layout.c", "int  main(void) { return 0; }\n", "clang-format"),
    ("null.c", "int main(void)\n{\n    int *none = 0;\n    return *none;\n}\n", "clang-tidy"),
    ("unused.py", "import os\n", "flake8"),
    ("untyped.py", "def same(value):\n    return value\n", "mypy"),
    ("unquoted", "#!/bin/sh\nrm $1\n", "shellcheck"),
    ("unused.lisp", "(defun one (unused) 1)\n", "sbcl"),
    ("Raw.java", "class Raw {\n    java.util.List items;\n}\n", "javac"),
])
def test_lint_finds_a_fault_in_each_language(tmp_path, name, text, tool):
    for config in (".clang-format", ".clang-tidy"):
        shutil.copy(ROOT / config, tmp_path)
    (tmp_path / name).write_text(text)
    done = script("lint", tmp_path / name)
    assert done.returncode == 1
    assert re.findall("lint: not passed: (.*)", done.stderr) == [tool]


@pytest.mark.slow
def test_quickstart_plays_both_games_and_prints_commands_that_work(tmp_path, monkeypatch):
    monkeypatch.setenv("BUILD", str(BUILD.relative_to(ROOT)))
    monkeypatch.setenv("RESULTS", str(tmp_path))
    done = script("quickstart")
    assert done.returncode == 0, done.stderr
    for game in ("link4", "croquet"):
        played = games(tmp_path / "quickstart" / game)
        assert len(played) == 8 * 7 and {record["reason"] for record in played} == {"rules"}
    assert done.stdout.count("java_starter") >= 2
    for command in done.stdout.splitlines()[-2:]:
        assert "depth6" in subprocess.check_output(shlex.split(command), cwd=ROOT, text=True)
