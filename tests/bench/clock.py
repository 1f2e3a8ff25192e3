"""The clock's fairness: floods, a silent engine, and a host that is busy."""

import argparse
import statistics

from rig import (CORES, build, busy_processes, choose_parts, heading, records, run_parts, show,
                 spread, tournament)

TWO_CORES = CORES[-2:]
MARGIN_MS = 50


def games_of(name, folder):
    return [record for record in records(folder) if name in record["players"]]


def time_losses(name, folder):
    return [record for record in games_of(name, folder) if record["reason"] == "timeout"
            and record["players"][record["fault"]["player"] - 1] == name]


def billed_ms(name, folder):
    return [ms for record in games_of(name, folder) for ply, ms in enumerate(record["ms"])
            if ply >= record["opening"] and record["players"][ply % 2] == name]


def flood(work, games):
    """The schedule alternates the flooder's games with the neighbour's, so they run together."""
    heading("Two jobs: an engine that thinks for 20 ms a move, beside one that floods for 500 ms")
    quick = build("engine", work / "quick")
    neighbour = build("engine", work / "neighbour", THINK_MS=20)
    for name, defines in (("silent", {"SLEEP_MS": 60000}), ("stdout", {"FLOOD": 1}),
                          ("stderr", {"FLOOD": 2})):
        out = work / f"flood-{name}"
        peak = tournament(out, build("engine", work / name, **defines), neighbour, "--against",
                          quick, "--games", games, "--time", "500ms", "--jobs", 2,
                          cores=TWO_CORES, look_every=0.02).peak_mb
        label = "no flood" if name == "silent" else f"a flood of {name}"
        billed = billed_ms("neighbour", out)
        if name == "silent":
            usual = statistics.median(billed)
        show(f"{label}: referee's peak, MB", f"{peak:.1f}", "under 32", peak < 32)
        show(f"{label}: neighbour's moves, ms", spread(billed, 1), "median within 1 of no flood",
             statistics.median(billed) < usual + 1 and not time_losses("neighbour", out))
        lost = len(time_losses(name, out))
        show(f"{label}: lost on time", f"{lost} of {games}", "all", lost == games)


def silent(work, games):
    heading(f"A silent engine, with a limit of 100 ms and a margin of {MARGIN_MS} ms")
    out = work / "silent-out"
    tournament(out, build("engine", work / "silent", SLEEP_MS=60000),
               build("engine", work / "quick"), "--games", games, "--time", "100ms", "--margin",
               f"{MARGIN_MS}ms", "--jobs", 1)
    late = [record["fault"]["wall_ms"] - 100 - MARGIN_MS for record in time_losses("silent", out)]
    show("called after limit and margin, ms", spread(late, 1), "0 to 20",
         len(late) == games and 0 <= min(late) and max(late) <= 20)


def busy(work, games):
    heading(f"Four busy processes on {len(TWO_CORES)} cores, with a limit of 100 ms")
    cases = {"computes for 90%": ({"THINK_MS": 90}, 0),
             "90% in children": ({"THINK_MS": 90, "CHILDREN": 6}, 0),
             "computes for 150%": ({"THINK_MS": 150}, games),
             "150% in children": ({"THINK_MS": 150, "CHILDREN": 6}, games),
             "150% in threads": ({"THINK_MS": 150, "THREADS": 6}, games),
             "sleeps for 150%": ({"SLEEP_MS": 150}, games)}
    engines = {name: build("engine", work / name, **cases[name][0]) for name in cases}
    quick = build("engine", work / "quick")
    out = work / "busy-out"
    with busy_processes(4, TWO_CORES):
        tournament(out, *engines.values(), "--against", quick, "--games", games, "--time", "100ms",
                   "--jobs", 4, cores=TWO_CORES)
    for name, (_, due) in cases.items():
        lost = len(time_losses(name, out))
        show(f"{name}: lost on time", f"{lost} of {games}", due, lost == due)
        if not due:
            show(f"{name}: billed, ms", spread(billed_ms(name, out), 1))


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench clock", description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="for each engine, even (default 20)")
    arguments, parts = choose_parts(parser, {"flood": flood, "silent": silent, "busy": busy})
    run_parts(parts, arguments.games)


if __name__ == "__main__":
    main()
