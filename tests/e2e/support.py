"""What the end-to-end tests share."""

import json
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("REFEREE_BUILD", "build")
BIN = BUILD / "bin"
FIXTURES = ROOT / "tests" / "fixtures"
SANITIZED = BUILD.name == "sanitize"


def run(program, *arguments, status=0, **options):
    """Runs one of our programs, and checks its exit code unless `status` is None."""
    options.setdefault("timeout", 240)
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    done = subprocess.run(
        [str(BIN / program), *map(str, arguments)],
        capture_output=True, encoding="utf-8", check=False, **options)
    assert "Sanitizer" not in done.stderr and "runtime error:" not in done.stderr, done.stderr
    assert status is None or done.returncode == status, done.stdout + done.stderr
    return done


def referee(*arguments, **options):
    return run("referee", *arguments, **options)


def start_referee(*arguments, **options):
    options.setdefault("stdout", subprocess.PIPE)
    options.setdefault("stderr", subprocess.PIPE)
    return subprocess.Popen(
        [str(BIN / "referee"), *map(str, arguments)],
        stdin=subprocess.DEVNULL, encoding="utf-8", **options)


def log_lines(folder):
    """The whole lines of games.jsonl, parsed."""
    path = Path(folder) / "games.jsonl"
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


def games(folder):
    return [line for line in log_lines(folder) if line["type"] == "game"]


def standings(folder):
    return json.loads(referee("standings", folder, "--json").stdout)


def wait_until(condition, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return value
