"""--dry-run on classes of Python starters, each of which it builds and starts."""

import argparse
import statistics
import subprocess
from pathlib import Path

from rig import REFEREE, describe_host, heading, measure, scratch_folder, show, spread

USUAL, LARGEST = 300, 1000


def make_class(folder, count):
    starter = subprocess.check_output([REFEREE, "starter", "link4", "python"], text=True)
    folder.mkdir()
    for number in range(count):
        (folder / f"entry{number:04}.py").write_text(f"{starter}# {number}\n")
    return folder


def dry_run(referee, folder):
    return measure([referee, "run", "link4", "--class", folder, "--out", f"{folder}-out",
                    "--dry-run"], look_every=0.02)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench dry_run", description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each (default 3)")
    parser.add_argument("--other", metavar="PATH", help="another referee, to take turns with")
    arguments = parser.parse_args()
    describe_host()
    with scratch_folder() as work:
        usual, largest = (make_class(Path(work, str(count)), count) for count in (USUAL, LARGEST))
        cases = {f"{USUAL} entries": (REFEREE, usual), f"{LARGEST:,} entries": (REFEREE, largest)}
        if arguments.other:
            cases[f"{USUAL} entries, the other referee"] = (arguments.other, usual)
        runs = [[dry_run(*case) for case in cases.values()] for _ in range(arguments.runs)]

    heading("Seconds, and the referee's peak")
    for name, measured in zip(cases, zip(*runs)):
        show(name, f"{spread([each.seconds for each in measured], 1)}, "
             f"{statistics.median(each.peak_mb for each in measured):.1f} MB")
    show(f"time for an entry, at {LARGEST:,} against {USUAL}",
         spread([run[1].seconds / LARGEST / (run[0].seconds / USUAL) for run in runs], 2))
    if arguments.other:
        show("times the other's time", spread([run[0].seconds / run[2].seconds for run in runs], 2))


if __name__ == "__main__":
    main()
