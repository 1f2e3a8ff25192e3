"""Banks: what quick and sleeping engines are billed, and whether ours make theirs last."""

import argparse
import statistics

from rig import (CORES, REFEREE, build, busy_processes, choose_parts, heading, measure, records,
                 run_parts, show, spread)

TWO_CORES = CORES[-2:]
LOADS = {"no other load": 0, "four busy processes": 4}
LONG_CROQUET = ["croquet", "--set", "goal=200"]


def play(out, load, *arguments):
    with busy_processes(load, TWO_CORES):
        measure([REFEREE, "run", *arguments, "--jobs", 2, "--out", out], cores=TWO_CORES)
    return list(records(out))


def own_times(record, seat):
    movers = record.get("movers", "12" * len(record["ms"]))
    return [ms for ply, ms in enumerate(record["ms"])
            if ply >= record["opening"] and movers[ply] == str(seat)]


def quick(work, games):
    heading("What @random is billed for a whole game of croquet to 200, ms")
    for name, load in LOADS.items():
        for limit in ("--time", "--bank"):
            played = play(work / f"quick{limit}{load}", load, *LONG_CROQUET, "a=@random",
                          "b=@random", limit, "1s", "--games", games)
            totals = [sum(own_times(record, seat)) for record in played for seat in (1, 2)]
            show(f"{limit}, {name}", spread(totals, 1))


def sleeper(work, games):
    heading("An engine that sleeps at each move, with a bank: its mean bill in a game, ms")
    for name, load in LOADS.items():
        for sleep_ms in (3, 20):
            engine = build("engine", work / "sleeper", SLEEP_MS=sleep_ms)
            played = play(work / f"sleeper-{sleep_ms}-{load}", load, "link4", f"a={engine}",
                          f"b={engine}", "--bank", "10s", "--games", games)
            means = [statistics.mean(own_times(record, seat))
                     for record in played for seat in (1, 2)]
            show(f"{sleep_ms} ms, {name}", spread(means, 1))


def built_in(work, games):
    """On a rules file ours cannot lose on time, so what counts is whether they overdraw."""
    cases = [(["link4"], "@depth12", 20, 1), (["link4", "--set", "width=7"], "@depth12", 300, 1),
             (LONG_CROQUET, "@depth20", 30, 1), (["othello"], "@depth1", 300, 4),
             (["kalah"], "@depth2", 100, 4)]
    for name, load in LOADS.items():
        heading(f"@best against a fixed depth, with {name}: the share of the bank spent, %")
        for number, (game, depth, bank_ms, fewer) in enumerate(cases):
            played = play(work / f"ours-{number}-{load}", load, *game, "@best", depth, "--bank",
                          f"{bank_ms}ms", "--games", max(games // fewer // 2 * 2, 2))
            shares = [100 * sum(own_times(record, seat)) / bank_ms
                      for record in played for seat in (1, 2)]
            lost = sum(record["reason"] != "rules" for record in played)
            show(f"{' '.join(game)}, {depth}, {bank_ms} ms",
                 f"{spread(shares)}; {lost} of {len(played)} lost", "none, and at most 100",
                 lost == 0 and max(shares) <= 100)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench bank", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each case, even (default 100)")
    arguments, parts = choose_parts(
        parser, {"quick": quick, "sleeper": sleeper, "built-in": built_in})
    run_parts(parts, arguments.games)


if __name__ == "__main__":
    main()
