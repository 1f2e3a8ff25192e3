"""A class of 300 in the default mode, and the commands that read its folder.

The longer log is not played: it is made of the class's own games, filed under more rounds.
"""

import argparse
import collections
import hashlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from rig import (REFEREE, build, describe_host, heading, measure, records, scratch_folder, show,
                 spread, tournament)

GROWTH = 10
PARTS = 5
Look = collections.namedtuple("Look", "games seconds cpu_seconds descriptors")


class Watch:
    """Notes how far a running referee has come, and what it has used."""

    def __init__(self, log):
        self.log, self.offset, self.games, self.looks = log, 0, 0, []

    def __call__(self, pid):
        if not self.log.exists():
            return
        with open(self.log, "rb") as log:
            log.seek(self.offset)
            self.games += log.read().count(b"\n")
            self.offset = log.tell()
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        try:
            descriptors = len(os.listdir(f"/proc/{pid}/fd"))
        except PermissionError:  # it has just ended, or it hides them from all but root
            descriptors = 0
        if self.games and (not self.looks or self.games > self.looks[-1].games):
            self.looks.append(Look(self.games, time.perf_counter(),
                                   sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), descriptors))

    def show_parts(self):
        size = (len(self.looks) - 1) // PARTS
        for part in range(PARTS if size else 0):
            looks = self.looks[part * size:(part + 1) * size + 1]
            first, last = looks[0], looks[-1]
            each = 1000 / (last.games - first.games)
            show(f"games {first.games:,} to {last.games:,}",
                 f"{(last.seconds - first.seconds) * each:.2f} ms a game, "
                 f"{(last.cpu_seconds - first.cpu_seconds) * each:.2f} ms of the referee's CPU, "
                 f"at most {max(look.descriptors for look in looks)} descriptors")


def make_class(work, count):
    """Bytes after the end of an executable make each submission different."""
    engine = build("engine", work / "engine").read_bytes()
    folder = work / "class"
    folder.mkdir()
    for number in range(count):
        path = folder / f"quick{number:04}"
        path.write_bytes(engine + str(number).encode())
        path.chmod(0o755)
    return folder


def play_class(work, out, entries):
    due = entries * (entries - 1)
    heading(f"{entries} entries, {due:,} games: fresh, confined, paused engines")
    watch = Watch(out / "games.jsonl")
    run = tournament(out, "--class", make_class(work, entries), look_every=0.2, on_look=watch)
    reasons = collections.Counter(record["reason"] for record in records(out))
    show("time", f"{run.seconds:.1f} s, {due / run.seconds:,.0f} games/s")
    show("referee's peak, MB", f"{run.peak_mb:.1f}", "under 64", run.peak_mb < 64)
    show("games played", f"{reasons.total():,}", f"{due:,}", reasons.total() == due)
    faults = reasons.total() - reasons["rules"]
    show("false faults", faults, "none", faults == 0)
    watch.show_parts()


def game_id(settings, record):
    """As docs/reference/folder.md defines it, for a game with no opening."""
    lines = [("game", settings["game"]), *settings["options"].items()]
    lines += [(key, settings[key])
              for key in ("time_ms", "margin_ms", "startup_ms", "memory_mb", "seed")]
    for name, fingerprint in zip(record["players"], record["fingerprints"]):
        lines += [("name", name), ("fingerprint", fingerprint)]
    lines += [("round", record["round"]), ("opening", "")]
    return hashlib.sha256("".join(f"{k}={v}\n" for k, v in lines).encode()).hexdigest()[:16]


def lengthen(source, out):
    subprocess.run(["cp", "-a", source, out], check=True)
    stored = json.loads((out / "tournament.json").read_text())
    stored["schedule"]["openings"] = [""] * GROWTH
    (out / "tournament.json").write_text(json.dumps(stored))
    played = list(records(source))
    with open(out / "games.jsonl", "a") as log:
        for more in range(1, GROWTH):
            for place, pairing in enumerate(played):
                record = played[(place + 7 * more) % len(played)] | {
                    "players": pairing["players"], "fingerprints": pairing["fingerprints"],
                    "round": 1 + more}
                record["id"] = game_id(stored["settings"], record)
                log.write(json.dumps(record, separators=(",", ":")) + "\n")
    table = json.loads(subprocess.check_output([REFEREE, "standings", out, "--json"]))
    if not table["played"] == table["scheduled"] == GROWTH * len(played):
        sys.exit("The referee does not count the longer log's games.")


def read_folder(out, runs):
    """Yields each command's name and its runs, in the order of their times."""
    last = collections.deque(records(out), 1)[0]["id"]
    for name, *rest in (["standings"], ["replay", last], ["resume"]):
        measured = [measure([REFEREE, name, out, *rest], look_every=0.005) for _ in range(runs)]
        yield name, sorted(measured, key=lambda each: each.seconds)


def log_mb(out):
    return (out / "games.jsonl").stat().st_size / 2**20


def compare_readers(out, longer, runs):
    heading(f"Reading that folder, whose log has {log_mb(out):.1f} MB")
    usual = {}
    for name, measured in read_folder(out, runs):
        usual[name] = middle = measured[runs // 2]
        show(f"{name}, s", f"{spread([each.seconds for each in measured], 2)}, "
             f"{middle.peak_mb:.0f} MB", "under 2", middle.seconds < 2)
    lengthen(out, longer)
    heading(f"With {GROWTH} times the games, and a log of {log_mb(longer):.1f} MB")
    for name, measured in read_folder(longer, runs):
        middle = measured[runs // 2]
        slower = middle.seconds / usual[name].seconds
        larger = middle.peak_mb / max(usual[name].peak_mb, 1)
        show(name, f"{middle.seconds:.2f} s ({slower:.1f} times), {middle.peak_mb:.0f} MB "
             f"({larger:.1f} times)", f"at most {GROWTH} times", max(slower, larger) <= GROWTH)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench scale", description=__doc__)
    parser.add_argument("--entries", type=int, default=300, help="the class's size (default 300)")
    parser.add_argument("--runs", type=int, default=3, help="of each reading command (default 3)")
    arguments = parser.parse_args()
    describe_host()
    with scratch_folder() as folder:
        work = Path(folder)
        play_class(work, work / "out", arguments.entries)
        compare_readers(work / "out", work / "longer", arguments.runs)


if __name__ == "__main__":
    main()
