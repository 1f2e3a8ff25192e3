"""What the referee's benchmarks share: building their programs, measuring, and reporting."""

import contextlib
import json
import os
import select
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
REFEREE = ROOT / os.environ.get("REFEREE_BUILD", "build") / "bin" / "referee"
CORES = sorted(os.sched_getaffinity(0))


def scratch_folder():
    return tempfile.TemporaryDirectory(prefix="referee-bench-")


def build(source, path, *more, **defines):
    subprocess.run(
        [*shlex.split(os.environ.get("CC", "cc")), "-O2", "-D_GNU_SOURCE", "-o", path,
         *(f"-D{name}={value}" for name, value in defines.items()),
         ROOT / "tests" / "bench" / "programs" / f"{source}.c", *more], check=True)
    return path


def held_to(cores):
    return lambda: os.sched_setaffinity(0, cores)


@contextlib.contextmanager
def busy_processes(count, cores):
    processes = [subprocess.Popen(["sh", "-c", "while :; do :; done"],
                                  preexec_fn=held_to(cores)) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


@dataclass
class Measured:
    seconds: float = 0
    peak_mb: float = 0  # of the process itself, as last seen; its children are left out


def peak_mb(pid):
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmHWM:"):
            return int(line.split()[1]) / 1024
    return 0


def measure(command, cores=CORES, look_every=None, on_look=None, **options):
    """Runs a command to its end. With `look_every` seconds, it watches its memory meanwhile."""
    measured = Measured()
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        with subprocess.Popen([str(word) for word in command], stdin=subprocess.DEVNULL,
                              stdout=output, stderr=output, preexec_fn=held_to(cores),
                              **options) as process:
            ended = os.pidfd_open(process.pid)
            while not select.select([ended], [], [], look_every)[0]:
                measured.peak_mb = max(measured.peak_mb, peak_mb(process.pid))
                if on_look:
                    on_look(process.pid)
            measured.seconds = time.perf_counter() - began
            os.close(ended)
        if process.returncode != 0:
            output.seek(0)
            sys.exit(f"{output.read()[-2000:]}\n{shlex.join(process.args)} ended with "
                     f"{process.returncode}.")
    return measured


def tournament(folder, *arguments, **options):
    return measure([REFEREE, "run", "link4", "--out", folder, *arguments], **options)


def records(folder):
    with open(Path(folder) / "games.jsonl") as log:
        yield from (record for record in map(json.loads, log) if record["type"] == "game")


def seat_of(name, record):
    return record["players"].index(name) + 1


def percent_scored(name, games):
    return 100 * statistics.mean(
        0.5 if record["winner"] == 0 else record["winner"] == seat_of(name, record)
        for record in games)


def spread(values, digits=0):
    """The median, then the lowest and the highest."""
    return (f"{statistics.median(values):,.{digits}f} "
            f"({min(values):,.{digits}f} to {max(values):,.{digits}f})")


def show(label, figure, goal=None, met=None):
    verdict = "" if goal is None else f"  [goal: {goal}; {'met' if met else 'MISSED'}]"
    print(f"  {label:<44}{figure}{verdict}", flush=True)


def heading(text):
    print(f"\n{text}", flush=True)


def describe_host():
    names = [line.split(":")[1].strip() for line in Path("/proc/cpuinfo").read_text().splitlines()
             if line.startswith("model name")]
    print(f"{names[0] if names else os.uname().machine}, {len(CORES)} usable cores, "
          f"Linux {os.uname().release}, load {os.getloadavg()[0]:.1f} at the start")


def choose_parts(parser, parts):
    parser.add_argument("--only", action="append", choices=parts, help="run this part; repeatable")
    arguments = parser.parse_args()
    return arguments, [part for name, part in parts.items() if name in (arguments.only or parts)]


def run_parts(parts, setting):
    """Calls each with a scratch folder and the setting."""
    describe_host()
    with scratch_folder() as work:
        for part in parts:
            part(Path(work), setting)
