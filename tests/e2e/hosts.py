"""Hosts that are short of something, and engines that need it."""

import contextlib
import os
import resource
import shutil
import subprocess

import pytest

from support import FIXTURES

SMALL_BOARD = ("--set", "width=3", "--set", "height=3")


def needy(folder, *names):
    """Entries that do what their names say: see the fixture."""
    return [shutil.copy(FIXTURES / "hosts" / "needy.py", folder / f"{name}.py") for name in names]


def limited(kind, most):
    """Options that start a program under that ulimit."""
    return {"preexec_fn": lambda: resource.setrlimit(kind, (most, most))}


@contextlib.contextmanager
def small_disk(folder, mebibytes):
    """Yields an environment whose TMPDIR has that much room."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={mebibytes}m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True, check=False).returncode != 0:
        pytest.skip("needs the right to mount")
    try:
        yield os.environ | {"TMPDIR": str(folder)}
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
