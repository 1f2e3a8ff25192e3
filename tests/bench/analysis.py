"""The time that `report` takes to solve every game of a class.

The class is 196 searches of different depths, orders of moves, evaluations and randomness. Each
plays two games of link4 against each of @random, @depth2, @depth4 and @depth6.
"""

import argparse
import json
import resource
import shutil
import statistics
from pathlib import Path

from rig import REFEREE, build, describe_host, heading, measure, scratch_folder, show, spread
from rig import tournament

OPPONENTS = ("@random", "@depth2", "@depth4", "@depth6")
DEPTHS = (1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 6)


def play_class(work, entries):
    student = build("student", work / "student")
    tournament(work / "class", "--no-sandbox", *(f"--against={name}" for name in OPPONENTS),
               *(f"--cmd=s{number}={student} {DEPTHS[number % len(DEPTHS)]} {number}"
                 for number in range(entries)))
    return work / "class"


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(referee, folder, site, *flags):
    """Returns the seconds by the clock, and of CPU time."""
    before = children_cpu_seconds()
    seconds = measure([referee, "report", folder, "--out", site, *flags]).seconds
    return seconds, children_cpu_seconds() - before


def analyses(site):
    scripts = (path.read_text() for path in site.glob("data/games-*.js"))
    return {game["id"]: (game.get("values"), game.get("decided", "unknown"),
                         game.get("deciding_ply"))
            for script in scripts for game in json.loads(script[script.index("["):-3])}


def show_times(label, runs):
    show(f"{label}, s", f"{spread([run[0] for run in runs], 1)}; "
                        f"CPU {spread([run[1] for run in runs], 1)}")


def compare(work, folder, arguments):
    first, again, peer = [], [], []
    for _ in range(arguments.runs):
        copy = shutil.copytree(folder, work / "copy")
        if arguments.peer:
            peer.append(report(arguments.peer, copy, work / "peer-site", "--analysis", "30m"))
        first.append(report(REFEREE, copy, work / "site"))
        again.append(report(REFEREE, copy, work / "site"))
        shutil.rmtree(copy)
    found = analyses(work / "site")
    heading(f"A report of {len(found):,} link4 games")
    solved = sum(bool(values) and "?" not in str(values) for values, _, _ in found.values())
    show("games with every move solved", f"{solved:,}", "all", solved == len(found))
    show_times("the first report", first)
    show_times("the next one", again)
    if peer:
        show_times("the peer", peer)
        ratios = [theirs[0] / ours[0] for theirs, ours in zip(peer, first)]
        show("times as fast", spread(ratios, 1), "4 on two cores", statistics.median(ratios) >= 4)
        differing = sum(found[game] != theirs
                        for game, theirs in analyses(work / "peer-site").items())
        show("games whose values differ", differing, "none", differing == 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="REFEREE", help="another release, to time and to check")
    parser.add_argument("--entries", type=int, default=196, choices=range(1, 251), metavar="N")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    describe_host()
    with scratch_folder() as name:
        compare(Path(name), play_class(Path(name), arguments.entries), arguments)


if __name__ == "__main__":
    main()
