"""The referee beside its floor and a peer, and two jobs beside one.

Every figure is the median of interleaved runs, with the lowest and the highest in brackets. A time
covers the whole command, from its start to the standings, with the log written.
"""

import argparse
import shutil
import statistics
import sys

from rig import (CORES, build, choose_parts, heading, measure, records, run_parts, scratch_folder,
                 show, spread, tournament)

ONE_CORE = CORES[-1:]
THINK_MS = 5


def play(work, engine, games, cores, *options):
    """Returns the seconds that it took, and the plies that the engines played."""
    out = work / "out"
    seconds = tournament(out, f"a={engine}", f"b={engine}", "--games", games, *options,
                         cores=cores).seconds
    played = list(records(out))
    if len(played) != games or any(record["reason"] != "rules" for record in played):
        sys.exit("The referee did not play every game to its end, so its time means nothing.")
    shutil.rmtree(out)
    return seconds, sum(len(record["moves"]) - record["opening"] for record in played)


def peer_rate(command, games, plies_a_game):
    command = command.replace("{games}", str(games)).replace("{plies}", str(plies_a_game))
    with scratch_folder() as folder:
        return games * plies_a_game / measure(["sh", "-c", command], ONE_CORE, cwd=folder).seconds


def show_ratio(label, ours, theirs, least):
    ratios = [a / b for a, b in zip(ours, theirs)]
    show(label, spread(ratios, 2), f"at least {least:.2f}", statistics.median(ratios) >= least)


def even(number):
    return max(2, 2 * round(number / 2))


def kept(work, arguments):
    games = even(10000 * arguments.size)
    engine = build("engine", work / "engine", LONG_GAMES=1)
    floor = build("floor", work / "floor")
    ours, floors, peers = [], [], []
    for _ in range(arguments.runs):
        seconds, plies = play(work, engine, games, ONE_CORE, "--jobs", 1, "--reuse", "--no-sandbox")
        ours.append(plies / seconds)
        floors.append(plies / measure([floor, "kept", engine, games, plies], ONE_CORE).seconds)
        if arguments.peer:
            peers.append(peer_rate(arguments.peer, games, round(plies / games)))
    heading(f"--reuse --no-sandbox: one job on one core, {games} games of "
            f"{plies / games:.1f} plies")
    show("floor, plies/s", spread(floors))
    show("referee, plies/s", spread(ours))
    show_ratio("referee / floor", ours, floors, 0.55)
    if peers:
        show("peer, plies/s", spread(peers))
        show_ratio("referee / peer", ours, peers, 1.5)


def fresh(work, arguments):
    games = even(1000 * arguments.size)
    engine = build("engine", work / "engine", LONG_GAMES=1)
    floor = build("floor", work / "floor")
    ours, floors = [], []
    for _ in range(arguments.runs):
        seconds, plies = play(work, engine, games, ONE_CORE, "--jobs", 1)
        ours.append(games / seconds)
        floors.append(games / measure([floor, "fresh", engine, games, plies], ONE_CORE).seconds)
    heading(f"Fresh, confined, paused engines: one job on one core, {games} games")
    show("floor, games/s", spread(floors))
    show("referee, games/s", spread(ours))
    show_ratio("referee / floor", ours, floors, 0.55)


def jobs(work, arguments):
    games = even(20 * arguments.size)
    heading(f"Engines that think for {THINK_MS} ms a move: two cores, {games} games")
    if len(CORES) < 2:
        print("  Left out: there is only one core.")
        return
    engine = build("engine", work / "engine", LONG_GAMES=1, THINK_MS=THINK_MS)
    rates = {1: [], 2: []}
    for _ in range(arguments.runs):
        for count, rate in rates.items():
            rate.append(games / play(work, engine, games, CORES[-2:], "--jobs", count)[0])
    show("one job, games/s", spread(rates[1], 1))
    show("two jobs, games/s", spread(rates[2], 1))
    show_ratio("two jobs / one", rates[2], rates[1], 1.6)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench speed", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs of each program (default 5)")
    parser.add_argument("--size", type=float, default=1, help="multiplies the numbers of games")
    parser.add_argument("--peer", metavar="COMMAND", help=(
        "a shell command in which another referee plays {games} games of {plies} plies each, one "
        "at a time, between engines that answer at once; it runs in an empty folder"))
    arguments, parts = choose_parts(parser, {"kept": kept, "fresh": fresh, "jobs": jobs})
    run_parts(parts, arguments)


if __name__ == "__main__":
    main()
