"""The built-in engines: their strength, their speed, and their use of the clock."""

import argparse
import json
import statistics
import subprocess
import sys
import time

from rig import (CORES, REFEREE, choose_parts, heading, held_to, measure, peak_mb, percent_scored,
                 records, run_parts, seat_of, show, spread)

GAMES = ("link4", "croquet")


def play(out, game, *arguments):
    measure([REFEREE, "run", game, "--out", out, *arguments])
    return list(records(out))


def billed_ms(name, games):
    return [ms for record in games for ply, ms in enumerate(record["ms"])
            if ply >= record["opening"] and record["players"][ply % 2] == name]


def strength(work, games):
    heading(f"Points scored over {games} games")
    for game in GAMES:
        for strong, weak, goal in (("depth4", "random", 90), ("depth6", "depth2", 65)):
            played = play(work / f"{game}-{strong}", game, f"@{strong}", f"@{weak}",
                          "--games", games)
            percent = percent_scored(strong, played)
            show(f"{game}: {strong} against {weak}, %", f"{percent:.1f}", f"{goal} or more",
                 percent >= goal)


def depth8(work, games):
    heading(f"Each link4 move of depth8, over {games} games against depth4")
    billed = billed_ms("depth8", play(work / "depth8", "link4", "@depth8", "@depth4",
                                      "--games", games, "--jobs", 1))
    show(f"{len(billed)} moves, ms", spread(billed, 1), "20 at most", max(billed) <= 20)


def solve_croquet(goal):
    """The milliseconds from launch to answer, and the peak memory."""
    began = time.perf_counter()
    with subprocess.Popen([REFEREE.parent / "croquet-engine", "solve", "--set", f"goal={goal}"],
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as solver:
        solver.stdin.write(b"\n")
        if not solver.stdout.readline().startswith((b"W", b"L")):
            sys.exit("croquet-engine gave no value.")
        return 1000 * (time.perf_counter() - began), peak_mb(solver.pid)


def croquet(_work, _games):
    heading("Solving croquet from the start, 9 fresh processes")
    times, peaks = zip(*(solve_croquet(100) for _ in range(9)))
    show("goal 100, ms", spread(times), "100 at most", statistics.median(times) <= 100)
    show("goal 100, peak MB", f"{max(peaks):.1f}", "64 at most", max(peaks) <= 64)
    times, peaks = zip(*(solve_croquet(200) for _ in range(9)))
    show("goal 200, ms", spread(times))
    show("goal 200, peak MB", f"{max(peaks):.1f}")


def perfect(work, games):
    heading("best at 1 s a move, from the initial position, in the seat that can win")
    openings = work / "openings.txt"
    openings.write_text("-\n")
    for game, seat in (("link4", 2), ("croquet", 1)):
        played = play(work / f"perfect-{game}", game, "@depth1", "@depth8", "rival=@best",
                      *(f"random{number}=@random" for number in range(games // 20)),
                      "--against", "@best", "--openings", openings, "--jobs", 1)
        seated = [record for record in played if seat_of("best", record) == seat]
        won = sum(record["winner"] == seat for record in seated)
        show(f"{game}: won as player {seat}", f"{won} of {len(seated)}", "all", won == len(seated))
        show(f"{game}: its moves, ms", spread(billed_ms("best", played), 1))


def hurried(work, games):
    heading("best at 20 ms a move with no margin, and a busy loop on every core")
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"],
                                 preexec_fn=held_to([core])) for core in CORES]
    try:
        for game, options in (("link4", {}), ("link4", {"width": 9}), ("croquet", {"goal": 200})):
            label = f"{game} {json.dumps(options)}" if options else game
            played = play(work / f"hurried-{game}-{len(options)}", game, "@best", "@depth2",
                          "--time", "20ms", "--margin", "0ms", "--games", games // 4 * 2,
                          *(f"--set={key}={value}" for key, value in options.items()))
            lost = sum(record["reason"] != "rules" for record in played)
            show(f"{label}: faults", f"{lost} in {len(played)} games", "none", lost == 0)
            show(f"{label}: its moves, ms", spread(billed_ms("best", played), 1))
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench engines", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each match (default 200)")
    arguments, parts = choose_parts(
        parser, {part.__name__: part for part in (strength, depth8, croquet, perfect, hurried)})
    run_parts(parts, arguments.games)


if __name__ == "__main__":
    main()
