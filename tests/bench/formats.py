"""How well a Swiss ranks simulated entries, and how long its pairing takes."""

import argparse
import statistics
import subprocess
from pathlib import Path

from rig import REFEREE, ROOT, build, describe_host, heading, scratch_folder, show, spread


def simulate(program, entries, stages, runs):
    """The correlations, the shares of the best eight, and the slowest draws."""
    output = subprocess.check_output([program, str(entries), str(stages), str(runs)], text=True)
    return zip(*(map(float, line.split()) for line in output.splitlines()))


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench formats", description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="of 200 entries (default 1000)")
    arguments = parser.parse_args()
    describe_host()
    with scratch_folder() as work:
        program = build("formats", Path(work, "formats"), f"-I{ROOT / 'referee'}",
                        ROOT / "tests/unit/support/simulation.c",
                        REFEREE.parents[1] / "libreferee.a", "-lcjson", "-lmd", "-lutf8proc", "-lm")
        heading("200 entries with ratings of deviation 350, in 8 stages of 2 games")
        correlations, shares, _ = simulate(program, 200, 8, arguments.runs)
        mean = statistics.mean(correlations)
        show("rank correlation", f"{mean:.3f}; lowest {min(correlations):.3f}", "0.92", mean >= .92)
        mean = statistics.mean(shares)
        show("of the best 8, in the top 16", f"{mean:.1%}", "85%", mean >= 0.85)

        heading("Seconds for the slowest stage of 1,000 entries to be drawn and scheduled")
        for stages in (10, 100):
            _, _, seconds = simulate(program, 1000, stages, 3)
            show(f"of {stages} stages", spread(seconds, 3), "1", max(seconds) < 1)


if __name__ == "__main__":
    main()
