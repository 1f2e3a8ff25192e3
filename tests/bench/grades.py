"""Whether the default rubric tells correct searches from buggy ones, over ten seeds."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path

from rig import REFEREE, ROOT, heading, scratch_folder, show, spread

# Each program is a set of the switches in tests/fixtures/searches/switches.h.
CORRECT = {
    "crude": "guess=crude",
    "crude-last-unhurried": "guess=crude ties=last hurries=no order=middle",
    "fair-unpruned": "guess=fair pruning=none ties=any",
    "fair-hard-unhurried": "guess=fair pruning=hard order=descending hurries=no",
    "good": "guess=good order=middle",
    "good-shuffled": "guess=good order=shuffled hurries=no",
}
DEEPER = {"depth5": "depth=5 guess=fair order=middle", "depth6": "depth=6 guess=fair hurries=no"}
SHALLOWER = {"depth2": "depth=2 guess=good", "depth3": "depth=3 guess=good"}
BUGS = ["early-cut", "swapped-bounds", "unswapped-window", "shared-window", "root-ties",
        "one-ply-short", "untested-leaves", "no-min", "last-min-is-max", "win-sign", "guess-sign",
        "guess-seat"]
OWN_BUGS = {"link4": ["no-diagonal", "no-last-column", "no-top-row"],
            "croquet": ["no-bars", "no-passes", "pass-loses"]}
UNGUIDED = {"no-guess": "guess=none", "no-guess-any-tie": "guess=none ties=any"}
MEMORISED = {"memorised": "bug=memorised order=middle"}

DEEP_EXAM = "parts:\n  - {part: lookahead, plies: 7, points: 100}\n"
DEPTHS = range(2, 7)
CLOSE, FAR_BELOW = 5, 20


def buggy(game):
    """With the best evaluation, which hides a bug best."""
    return {bug: f"bug={bug} guess=good order=middle" for bug in BUGS + OWN_BUGS[game]} | {
        "root-ties-hard": "bug=root-ties pruning=hard guess=good order=middle"}


def build(game, work):
    source = ROOT / "tests" / "fixtures" / "searches" / f"{game}.c"
    subprocess.run(["cc", "-O2", "-o", work / game, source], check=True)
    return work / game


def grade(program, entries, seed, *options):
    """Each entry's row of --json. The clock is generous, so that a busy host changes nothing."""
    commands = [f"--cmd=my-{name}=exec {shlex.quote(str(program))} {switches}"
                for name, switches in entries.items()]
    with scratch_folder() as work:
        done = subprocess.run(
            [REFEREE, "grade", program.name, *commands, f"--seed={seed}", f"--out={work}/out",
             "--time=10s", "--no-sandbox", "--reuse", "--json", *options],
            capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{done.stderr[-2000:]}\nreferee grade ended with {done.returncode}.")
    return {row["name"].removeprefix("my-"): row for row in json.loads(done.stdout)["grades"]}


def show_goals(game, runs):
    def lowest_correct(run):
        return min(run[name] for name in CORRECT | DEEPER)

    widest = max(max(run[name] for name in CORRECT) - min(run[name] for name in CORRECT)
                 for run in runs)
    show("widest gap among correct depth-4 programs", f"{widest:.1f}", f"at most {CLOSE}",
         widest <= CLOSE)
    lag = max(max(run[name] for name in CORRECT) - min(run[name] for name in DEEPER)
              for run in runs)
    show("a deeper one trails them by at most", f"{max(lag, 0):.1f}", "0", lag <= 0)
    gap = min(lowest_correct(run) - run["memorised"] for run in runs)
    show("memorised below every correct one, at least", f"{gap:.1f}", FAR_BELOW, gap >= FAR_BELOW)
    for name in buggy(game):
        below = sum(run[name] < lowest_correct(run) for run in runs)
        show(f"{name} below every correct one", f"{below} of {len(runs)} seeds", "9 in 10",
             below >= 0.9 * len(runs))


def bench_rubric(program, seeds, options):
    entries = CORRECT | DEEPER | SHALLOWER | UNGUIDED | MEMORISED | buggy(program.name)
    runs = [{name: row["grade"] for name, row in grade(program, entries, seed, *options).items()}
            for seed in seeds]
    heading(f"{program.name}: the median grade, and its range")
    for name in entries:
        show(name, spread([run[name] for run in runs], 1))
    heading(f"{program.name}: the goals")
    show_goals(program.name, runs)


def bench_depths(program, seeds):
    rubric = program.with_name("deep.yaml")
    rubric.write_text(DEEP_EXAM)
    entries = {f"{depth}-{guess}": f"depth={depth} guess={guess} order=middle hurries={hurries}"
               for depth in DEPTHS for guess, hurries in (("crude", "no"), ("good", "yes"))}
    exact = [row["lookahead"] == int(name[0]) for seed in seeds
             for name, row in grade(program, entries, seed, f"--rubric={rubric}").items()]
    show("depths 2 to 6 read exactly, by 7 levels", f"{sum(exact)} of {len(exact)}", "all",
         all(exact))


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench grades", description=__doc__)
    parser.add_argument("--game", action="append", choices=OWN_BUGS, help="only this; repeatable")
    parser.add_argument("--seeds", type=int, default=10, help="how many (default 10)")
    parser.add_argument("--first-seed", type=int, default=1, help="(default 1)")
    parser.add_argument("--rubric", metavar="FILE", help="in place of the default")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.seeds)
    options = [f"--rubric={arguments.rubric}"] if arguments.rubric else []
    with scratch_folder() as work:
        for game in arguments.game or OWN_BUGS:
            program = build(game, Path(work))
            bench_rubric(program, seeds, options)
            bench_depths(program, seeds)


if __name__ == "__main__":
    main()
