"""The last ten minutes: 200 students hand in within one minute, while games are being played.

Each has handed in a starter before. Two thirds now send a plain minimax of depth 4, in Python,
Java, C or C++, and the others a common mistake. No two files are alike, so each is built. A
student's page is a thread that asks as often as the real one does.
"""

import argparse
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from rig import REFEREE, ROOT, choose_parts, heading, peak_mb, records, run_parts, show, spread

sys.path.append(str(ROOT / "tests" / "e2e"))
from hand_in_support import HandIn, Uploader, read_links  # noqa: E402
from submissions import zipped  # noqa: E402

POLL_SECONDS = 1.5
LARGEST = 16_700_000
USUAL_LIMITS = "--time", "1s", "--startup", "10s"

PYTHON_SEARCH = """
    def value(at, depth):
        if winner(at) is not None or depth == 0:
            return {state.to_move: 1, 3 - state.to_move: -1}.get(winner(at), 0)
        values = [value(next_state(at, move), depth - 1) for move in legal_moves(at)]
        return max(values) if at.to_move == state.to_move else min(values)
    return max(random.sample(legal, len(legal)), key=lambda m: value(next_state(state, m), 3))
"""
C_SEARCH = """
int value(State at, int depth, int *choice) {
    if (winner(at) != NOT_OVER || depth == 0) return winner(at) > 0 ? -1 : 0;
    Moves moves = legal_moves(at);
    int best = -2, ignored;
    for (int i = 0; i < moves.count; i++) {
        int each = -value(next_state(at, moves.moves[i]), depth - 1, &ignored);
        if (each > best) { best = each; *choice = moves.moves[i]; }
    }
    return best;
}
int choose_move("""
JAVA_SEARCH = """
        return legal.stream().min(java.util.Comparator.comparing(
            move -> value(state.nextState(move), 3))).get();
    }
    static int value(Link4 at, int depth) {
        if (at.winner() != Link4.NOT_OVER || depth == 0) return at.winner() > 0 ? -1 : 0;
        int best = -2;
        for (int move : at.legalMoves())
            best = Math.max(best, -value(at.nextState(move), depth - 1));
        return best;
"""


@dataclass
class Kind:
    share: int  # of a hundred
    file: str
    source: str
    passes: bool = True


def starter(language):
    return subprocess.check_output([REFEREE, "starter", "link4", language], text=True)


def edited(source, old, new):
    assert old in source, old
    return source.replace(old, new, 1)


def kinds():
    python = edited(starter("python"), "    return random.choice(legal)\n", PYTHON_SEARCH)
    c = edited(edited(starter("c"), "int choose_move(", C_SEARCH),
               "return legal.moves[rand() % legal.count];",
               "int choice = legal.moves[0]; value(state, 4, &choice); return choice;")
    java = edited(starter("java"), "return legal.get(random.nextInt(legal.size()));", JAVA_SEARCH)
    return [
        Kind(45, "engine.py", python), Kind(10, "Main.java", java), Kind(7, "engine.c", c),
        Kind(5, "engine.cpp", "#include <iostream>\n#include <vector>\n" + c),
        Kind(8, "engine.py", edited(python, "import json", "import pygame, json"), False),
        Kind(5, "engine.py", edited(python, "depth == 0:", "depth == 0"), False),
        Kind(6, "engine.py", edited(python, "return max(random", "return 9 + max(random"), False),
        Kind(4, "engine.py", edited(python, "state, m), 3)", "state, m), 30)"), False),
        Kind(4, "engine.c", "#include <conio.h>\n" + c, False),
        Kind(3, "engine.c", edited(c, "fflush(stdout);", ""), False),
        Kind(3, "Main.java", "import com.google.gson.Gson;\n" + java, False)]


def upload_of(kind, number):
    """One in ten comes zipped, with a report of 2 MB."""
    source = f"{kind.source}{'#' if kind.file.endswith('.py') else '//'} {number}\n"
    if number % 10:
        return source, kind.file
    report = random.Random(number).randbytes(2 << 20)
    return zipped({f"hw/{kind.file}": source, "hw/report.pdf": report}), "hw.zip"


def hand_in(student, upload, at):
    """The seconds to the answer and to the result, and the version."""
    time.sleep(max(0, at - time.perf_counter()))
    began = time.perf_counter()
    number = student.upload(*upload)["number"]
    answered = time.perf_counter() - began
    while (version := student.version(number))["status"] == "checking":
        time.sleep(POLL_SECONDS)
    return answered, time.perf_counter() - began, version


def rush(students, uploads, seconds):
    chance = random.Random(1)
    times = [time.perf_counter() + chance.uniform(0, seconds) for _ in students]
    with ThreadPoolExecutor(len(students)) as pool:
        return list(pool.map(hand_in, students, uploads, times))


def last_minutes(work, count, title, *options):
    names = [f"Student {number:03}" for number in range(count)]
    roster = "Name,Student ID\n" + "".join(f"{name},S{name[-3:]}\n" for name in names)
    hundred = [kind for kind in kinds() for _ in range(kind.share)]
    chosen = [hundred[number * 37 % 100] for number in range(count)]
    work.mkdir()
    with HandIn(work, *USUAL_LIMITS, *options, roster=roster) as server:
        students = [Uploader(server, row) for row in read_links(server.out).values()]
        first = starter("python")
        rush(students, [(f"{first}# {name}\n", "engine.py") for name in names], 10)
        before = server.json("/api/standings")["played"]
        played_before = sum(1 for _ in records(server.out))
        results = rush(students, [upload_of(kind, n) for n, kind in enumerate(chosen)], 60)
        peak = peak_mb(server.process.pid)
        table = server.json("/api/standings")
        assert before and table["played"] < table["scheduled"], "the games ran out"
    games = list(records(server.out))
    answers, waits, versions = zip(*results)
    wrong = sum((version["status"] == "passed") != kind.passes
                for version, kind in zip(versions, chosen))
    heading(title)
    show("seconds to the answer", spread(answers, 3), "at most 1", max(answers) <= 1)
    show("seconds to the result", spread(waits), "at most 300", max(waits) <= 300)
    show("results that are wrong", wrong, "none", not wrong)
    show("the referee's peak, MB", f"{peak:.0f}", "under 64", peak < 64)
    show("games played meanwhile", len(games) - played_before)
    faults = sum(game["reason"] != "rules" for game in games)  # every version that plays is sound
    show("games lost by a fault", faults, "none", not faults)


def opponents(work, count):
    last_minutes(work / "opponents", count, f"{count} students, against two opponents",
                 "--against", "@random", "--against", "@depth2", "--games", 100)


def round_robin(work, count):
    last_minutes(work / "class", count, f"{count} students, in a round robin", "--games", 2)


def largest(work, _):
    names = [f"Student {number}" for number in range(10)]
    python = kinds()[0].source
    uploads = [(zipped({"engine.py": python, "book.bin": random.Random(name).randbytes(LARGEST)}),
                "hw.zip") for name in names]
    (work / "largest").mkdir()
    with HandIn(work / "largest", *USUAL_LIMITS, "@random", "@depth2", "--games", 1000,
                roster="Name\n" + "\n".join(names)) as server:
        answers, _, _ = zip(*rush([server.student(name) for name in names], uploads, 3))
        heading("Ten uploads of nearly 16 MiB within 3 s")
        show("seconds to the answer", spread(answers, 2))
        show("the referee's peak, MB", f"{peak_mb(server.process.pid):.0f}")


def clock(work, _):
    watcher = edited(kinds()[0].source, "    def value(", (
        "    import time\n    until = time.monotonic() + 0.0008 * time_ms\n"
        "    while time.monotonic() < until:\n        pass\n    def value("))
    with HandIn(work, *USUAL_LIMITS) as server:
        _, seconds, version = hand_in(server.student(), (watcher, "engine.py"), 0)
    heading("One engine that thinks for 80% of each second")
    show("seconds for its check", f"{seconds:.0f}, and it {version['status']}")


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench hand_in", description=__doc__)
    parser.add_argument("--students", type=int, default=200, help="(default 200)")
    arguments, parts = choose_parts(parser, {
        part.__name__: part for part in (opponents, round_robin, largest, clock)})
    run_parts(parts, arguments.students)


if __name__ == "__main__":
    main()
