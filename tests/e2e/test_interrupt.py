"""Ctrl-C exits with 130 and blames nothing, though a terminal sends it to our children too."""

import os
import random
import signal
import time

import pytest

from submissions import write_files
from support import start_referee, wait_until

COMMANDS = {
    "run": ["run", "link4", "mine.py", "@random", "--out", "out"],
    "serve": ["serve", "link4", "mine.py", "@random", "--out", "out", "--listen", "127.0.0.1:0"],
    "check": ["check", "link4", "mine.py"],
}


def press_ctrl_c_until_it_ends(process):
    while process.poll() is None:
        os.killpg(process.pid, signal.SIGINT)
        time.sleep(0.0005)
    printed = process.communicate()[1]
    assert process.returncode == 130, printed
    assert "PATH" not in printed and "warning" not in printed, printed


@pytest.mark.parametrize("command", COMMANDS)
def test_a_tool_that_dies_of_it_is_not_called_lacking(tmp_path, command):
    """The only python3 is a version manager's shim, which is slow to say where the real one is."""
    write_files(tmp_path, {"mine.py": "input()\n",
                           "bin/python3": f"#!/bin/sh\n: >{tmp_path}/asked\nexec /bin/sleep 600\n"})
    (tmp_path / "bin" / "python3").chmod(0o755)
    for _ in range(3):
        process = start_referee(*COMMANDS[command], cwd=tmp_path, start_new_session=True,
                                env=os.environ | {"PATH": str(tmp_path / "bin")})
        wait_until((tmp_path / "asked").exists)
        press_ctrl_c_until_it_ends(process)
        (tmp_path / "asked").unlink()


@pytest.mark.slow
def test_at_any_moment_of_the_builds(tmp_path):
    write_files(tmp_path, {"mine.py": "import time\ntime.sleep(600)\n",
                           "mine.c": "#include <unistd.h>\nint main(void) { sleep(600); }\n"})
    moments = random.Random(1)
    for attempt in range(10):
        out = tmp_path / f"out{attempt}"
        process = start_referee("run", "link4", "mine.py", "other=mine.c", "--startup", "10m",
                                "--out", out, cwd=tmp_path, start_new_session=True)
        wait_until(out.exists)
        time.sleep(moments.uniform(0, 0.2))
        press_ctrl_c_until_it_ends(process)
