"""The link4 solver's speed on files of positions, side by side with another solver."""

import argparse
import re
import resource
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from rig import CORES, REFEREE, describe_host, heading, held_to, show, spread

GOAL = 1.5
VALUE = re.compile(r"[WL]\d+|D")
EXAMPLE = """Each FILE is one job, solved by a fresh process. It has a line of play on each line, up
to any tab; an empty line is the start. Where the peer prints values as we do (W7, L12, D), they
must equal ours. Example: scripts/bench solver --peer './other-solver' --set width=7 openings.tsv"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    answers: list


def parse_arguments():
    parser = argparse.ArgumentParser(prog="scripts/bench solver", description=__doc__,
                                     epilog=EXAMPLE)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--peer", metavar="COMMAND", type=shlex.split,
                        help="reads lines of play on stdin, and prints one line for each")
    parser.add_argument("--set", metavar="KEY=VALUE", action="append", default=[],
                        help="a game option for our solver; the peer must be set up to match")
    parser.add_argument("--hash", metavar="SIZE", default="64M", help="our table (default 64M)")
    parser.add_argument("--min-plies", metavar="N", type=int, default=0, help="skip shorter lines")
    parser.add_argument("--max-plies", metavar="N", type=int, default=64, help="skip longer lines")
    parser.add_argument("--runs", metavar="N", type=int, default=3, help="of each (default 3)")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def read_lines(path, min_plies, max_plies):
    try:
        data = path.read_bytes()
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except (OSError, UnicodeError) as error:
        sys.exit(f"Cannot read {path}: {error}")
    lines = [re.sub(r"[\s,]", "", row.split("\t")[0]) for row in text.splitlines()]
    lines = [line for line in lines if min_plies <= len(line) <= max_plies]
    if not lines:
        sys.exit(f"{path} has no line of play of {min_plies} to {max_plies} plies.")
    return lines


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command, lines):
    """Both solvers get the same single core."""
    began, cpu_before = time.perf_counter(), children_cpu_seconds()
    try:
        done = subprocess.run(command, input="".join(f"{line}\n" for line in lines), text=True,
                              stdout=subprocess.PIPE, preexec_fn=held_to(CORES[-1:]))
    except OSError as error:
        sys.exit(f"Cannot start {command[0]}: {error.strerror}")
    seconds = time.perf_counter() - began
    answers = [answer.strip() for answer in done.stdout.splitlines()]
    if done.returncode != 0 or len(answers) != len(lines):
        cause = next((f"\n{answer}" for answer in answers if answer.startswith("error:")), "")
        sys.exit(f"{shlex.join(command)} answered {len(answers)} of {len(lines)} lines and ended "
                 f"with {done.returncode}.{cause}")
    return Run(seconds, children_cpu_seconds() - cpu_before, answers)


def compare_answers(lines, ours, theirs):
    pairs = [each for each in zip(lines, ours, theirs) if VALUE.fullmatch(each[2])]
    for line, our_value, their_value in pairs:
        if our_value != their_value:
            sys.exit(f"After '{line}' we say {our_value} and the peer says {their_value}.")
    show("values compared, all equal", f"{len(pairs)} of {len(lines)}")


def measure_job(commands, lines, runs):
    """The solvers take turns, so that a change in the host's load falls on both."""
    rounds = [{name: run(command, lines) for name, command in commands.items()}
              for _ in range(runs)]
    for name in commands:
        show(f"{name}, seconds", spread([each[name].seconds for each in rounds], 2))
    if "peer" not in commands:
        return
    compare_answers(lines, rounds[0]["ours"].answers, rounds[0]["peer"].answers)
    by_cpu = [each["peer"].cpu_seconds / each["ours"].cpu_seconds for each in rounds]
    by_clock = [each["peer"].seconds / each["ours"].seconds for each in rounds]
    show("times as fast, by CPU time", spread(by_cpu, 2))
    show("times as fast, by the clock", spread(by_clock, 2), f"at least {GOAL}",
         statistics.median(by_clock) >= GOAL)


def main():
    arguments = parse_arguments()
    commands = {"ours": [str(REFEREE.with_name("link4-engine")), "solve", "--hash", arguments.hash,
                         *(f"--set={option}" for option in arguments.set)]}
    if arguments.peer:
        commands["peer"] = arguments.peer
    jobs = [(path, read_lines(path, arguments.min_plies, arguments.max_plies))
            for path in arguments.files]
    describe_host()
    for path, lines in jobs:
        heading(f"{path.name}, lines of play: {len(lines)}")
        measure_job(commands, lines, arguments.runs)


if __name__ == "__main__":
    main()
