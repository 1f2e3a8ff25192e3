"""Games from a rules file, each beside its floor: a tournament, a search and a report.

Every figure is the median of interleaved runs, with the lowest and the highest in brackets.
"""

import argparse
import json
import math
import os
import random
import runpy
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from rig import (CORES, REFEREE, ROOT, choose_parts, heading, held_to, measure, percent_scored,
                 records, run_parts, show, spread)

DEPTH, WIN = 4, 100000


def play(out, game, *arguments):
    """Returns the seconds that it took, and the records."""
    seconds = measure([REFEREE, "run", game, "--out", out, *arguments]).seconds
    played = list(records(out))
    if any(record["reason"] != "rules" for record in played):
        sys.exit("The referee did not play every game to its end, so its time means nothing.")
    return seconds, played


def tournament(work, runs):
    heading("Ten engines that play at random and at once: 900 games in the default mode")
    rates = {"link4": [], "kalah": []}
    for _ in range(runs):
        for game, rate in rates.items():
            seconds, played = play(work / "out", game, "--games", 20,
                                   *(f"random{number}=@random" for number in range(10)))
            plies = sum(len(record["moves"]) - record["opening"] for record in played)
            rate.append(plies / seconds)
            shutil.rmtree(work / "out")
    for game, rate in rates.items():
        show(f"{game}, plies/s", spread(rate))
    ratios = [kalah / link4 for link4, kalah in zip(*rates.values())]
    show("kalah / link4", spread(ratios, 2), "at least 0.50", statistics.median(ratios) >= 0.5)


def alpha_beta(rules, state, ply, alpha, beta):
    """The score for player 1, and the move that gets it."""
    winner = rules.winner(state)
    if winner is not None:
        return [0, WIN - ply, ply - WIN][winner], None
    if ply == DEPTH:
        return rules.evaluate(state), None
    best = None
    for move in rules.legal_moves(state):
        score, _ = alpha_beta(rules, rules.next_state(state, move), ply + 1, alpha, beta)
        if state.to_move == 1 and score > alpha:
            alpha, best = score, move
        if state.to_move == 2 and score < beta:
            beta, best = score, move
        if alpha >= beta:
            break
    return alpha if state.to_move == 1 else beta, best


def search(_work, runs):
    heading(f"Depth {DEPTH} in every third position of a random Othello game, on one core")
    rules = SimpleNamespace(**runpy.run_path(ROOT / "referee" / "rules" / "othello.py"))
    chooser, state, history, positions = random.Random(1), rules.start_state({"size": 8}), [], []
    while moves := rules.legal_moves(state):
        positions.append((state, history))
        history = [*history, chooser.choice(moves)]
        state = rules.next_state(state, history[-1])
    turns = "".join(json.dumps({"type": "turn", "history": history}) + "\n"
                    for _, history in positions[::3])
    ours, floors = [], []
    held_to(CORES[-1:])()
    for _ in range(runs):
        began = time.perf_counter()
        expected = [alpha_beta(rules, state, 0, -math.inf, math.inf)[1]
                    for state, _ in positions[::3]]
        floors.append(time.perf_counter() - began)
        began = time.perf_counter()
        replies = subprocess.run([REFEREE, "engine", "othello", "--depth", str(DEPTH)], input=turns,
                                 capture_output=True, text=True, check=True).stdout
        ours.append(time.perf_counter() - began)
        if [json.loads(reply)["move"] for reply in replies.splitlines()] != expected:
            sys.exit("The two searches chose different moves, so their times mean nothing.")
    held_to(CORES)()
    show("a bare Python alpha-beta, s", spread(floors, 2))
    show("our engine, with its start, s", spread(ours, 2))
    ratios = [a / b for a, b in zip(ours, floors)]
    show("ours / bare", spread(ratios, 2), "at most 2", statistics.median(ratios) <= 2)


def report(work, runs):
    heading("A report of 2,000 Othello games, with no analysis")
    _, played = play(work / "many", "othello", "a=@random", "b=@random", "--games", 2000)
    rules = SimpleNamespace(**runpy.run_path(ROOT / "referee" / "rules" / "othello.py"))
    ours, floors = [], []
    for _ in range(runs):
        ours.append(measure([REFEREE, "report", work / "many", "--out", work / "site",
                             "--no-analysis"]).seconds)
        shutil.rmtree(work / "site")
        began = time.perf_counter()
        for record in played:
            state = rules.start_state({"size": 8})
            for move in record["moves"]:
                if move not in rules.legal_moves(state):
                    sys.exit(f"Game {record['id']} has an illegal move.")
                state = rules.next_state(state, move)
                json.dumps(rules.as_json(state))
        floors.append(time.perf_counter() - began)
    show("replaying them in bare Python, s", spread(floors, 1))
    show("the report, s", spread(ours, 1), "60 at most", statistics.median(ours) <= 60)


def strength(work, _runs):
    heading("Points scored by depth4 over 100 games")
    for game in ("othello", "kalah"):
        for weak, goal in (("random", 90), ("depth1", 65)):
            _, played = play(work / f"{game}-{weak}", game, "@depth4", f"@{weak}", "--games", 100)
            percent = percent_scored("depth4", played)
            show(f"{game}: against {weak}, %", f"{percent:.1f}", f"{goal} or more", percent >= goal)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench games", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="runs of each program (default 5)")
    arguments, parts = choose_parts(
        parser, {part.__name__: part for part in (tournament, search, report, strength)})
    # The floors and the rules files must have the same Python, since builds differ in speed.
    os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    run_parts(parts, arguments.runs)


if __name__ == "__main__":
    main()
