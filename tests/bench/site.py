"""The site: a report and the routes with 100,000 games, play under 200 browsers, and visitors.

The large log is not played: it is a few real games, filed again under every pair of a large class.
A browser in the crowd is a program that makes a live page's requests and draws nothing.
"""

import argparse
import contextlib
import http.client
import itertools
import json
import os
import selectors
import socket
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig import (CORES, REFEREE, ROOT, build, choose_parts, heading, measure, peak_mb, records,
                 run_parts, show, spread)

sys.path.append(str(ROOT / "tests" / "e2e"))
from site_support import Served  # noqa: E402
from stored import Stored  # noqa: E402

BROWSERS, STALLED, REFRESH_SECONDS = 200, 20, 2
VISITORS, KEPT_ENGINES = 20, 64
CLASS_SIZE = 317  # 100,172 games


def large_folder(work, game, rounds=1):
    """Its first round is played. Returns it and the id of one game."""
    sample = work / f"{game}-sample"
    if not sample.exists():
        entries = [f"{copy}{kind}=@{kind}" for kind in ("random", "depth2", "depth4")
                   for copy in "abcd"]
        measure([REFEREE, "run", game, *entries, "--out", sample])
    played = list(records(sample))
    names = [f"entry{number:03}" for number in range(CLASS_SIZE)]
    folder = Stored(work / f"{game}-{rounds}", names, rounds, game, played[0]["options"])
    lines = (record | {"players": list(pair), "id": folder.game_id(pair)}
             for pair, record in zip(itertools.permutations(names, 2), itertools.cycle(played)))
    with folder.log.open("w") as log:
        log.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    return folder, folder.game_id(names[:2])


def opening_seconds(browser, url):
    browser.get("about:blank")
    began = time.perf_counter()
    browser.get(url)
    browser.execute_async_script("""
        const done = arguments[0];
        (function look() {
            if (document.querySelector("main .card")) requestAnimationFrame(() => setTimeout(done));
            else setTimeout(look, 5);
        })();""")
    return time.perf_counter() - began


def report(work, arguments):
    from browser import start_browser  # only this part needs Selenium
    for game in ("link4", "croquet"):
        folder, game_id = large_folder(work, game)
        heading(f"A report of 100,172 {game} games, from a log of "
                f"{folder.log.stat().st_size / 2**20:.0f} MB")
        out = work / f"{game}-report"
        run = measure([REFEREE, "report", folder, "--out", out], look_every=0.2)
        sizes = [path.stat().st_size for path in out.rglob("*") if path.is_file()]
        show("writing it, with its analysis", f"{run.seconds:.0f} s, {run.peak_mb:.0f} MB")
        show("its size", f"{sum(sizes) / 2**20:.0f} MB in {len(sizes):,} files")
        with start_browser() as browser:
            for page in ("standings", "crosstable", "entry/entry100", f"game/{game_id}"):
                url = f"{(out / 'index.html').as_uri()}#/{page}"
                seconds = [opening_seconds(browser, url) for _ in range(arguments.runs)]
                show(f"opening {page.partition('/')[0]} from disk, s", spread(seconds, 2),
                     "under 2", statistics.median(seconds) < 2)


def request_ms(server, path):
    began = time.perf_counter()
    with server.open(path) as response:
        response.read()
    assert response.status == 200, path
    return 1000 * (time.perf_counter() - began)


def cpu_ms(server):
    threads = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def routes(work, _):
    for rounds, state in ((1, "idle"), (2, "while more are played")):
        folder, game_id = large_folder(work, "link4", rounds)
        heading(f"Routes with 100,172 games, {state}: first request, then 20 more, ms")
        with Served(folder) as server:
            request_ms(server, "/")
            for path in ("/api/standings", "/api/games?offset=100000", "/api/games?player=entry100",
                         f"/api/games/{game_id}", "/data/crosstable", "/data/entry?name=entry100"):
                first, *rest = (request_ms(server, path) for _ in range(21))
                show(path, f"{first:.1f}, then {spread(rest, 1)}")
            show("referee's peak, MB", f"{peak_mb(server.process.pid):.0f}")
            if rounds == 1:
                with server.open("/data/live"):
                    time.sleep(1)
                    before = cpu_ms(server)
                    time.sleep(30)
                    show("CPU in 30 idle seconds, a page open", f"{cpu_ms(server) - before:.1f}")


def connect(server, path):
    client = socket.create_connection(("127.0.0.1", server.port))
    ask(client, server, path)
    return client


def ask(client, server, path):
    client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost:{server.port}\r\n\r\n".encode())


def watch(server, page, stop):
    """Each browser holds a stream and asks for the table in turn. The stalled ones never read."""
    stream = "/api/events" if page == "/api/events" else "/data/live"
    with contextlib.ExitStack() as clients, selectors.DefaultSelector() as readable:
        streams = [clients.enter_context(connect(server, stream)) for _ in range(BROWSERS)]
        askers = [clients.enter_context(connect(server, "/")) for _ in range(BROWSERS - STALLED)]
        for client in streams[STALLED:] + askers:
            readable.register(client, selectors.EVENT_READ)
        buffer = bytearray(1 << 20)
        due = time.monotonic()
        for number, asker in itertools.cycle(enumerate(askers)):
            if stop.is_set():
                return
            ask(asker, server, "/data/summary")
            if page == "their entries' pages":
                ask(asker, server, f"/data/entry?name=entry{number % 40}")
            due += REFRESH_SECONDS / len(askers)
            while (left := due - time.monotonic()) > 0:
                for key, _ in readable.select(left):
                    if not key.fileobj.recv_into(buffer):
                        raise http.client.RemoteDisconnected("a browser that kept up was dropped")


def games_a_second(server, log, seconds):
    """Also returns the referee's own CPU time for each game, in ms."""
    with open(log, "rb") as file:
        file.seek(0, os.SEEK_END)
        before = cpu_ms(server)
        time.sleep(seconds)
        games = file.read().count(b"\n")
        return games / seconds, (cpu_ms(server) - before) / games


def watched_share(server, log, page, seconds):
    """Play's speed with the crowd, against its speed just before and just after;
    and the share of one core that the referee spent on the crowd."""
    before, usual_cost = games_a_second(server, log, seconds / 2)
    stop = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        crowd = pool.submit(watch, server, page, stop)
        watched, cost = games_a_second(server, log, seconds)
        stop.set()
        crowd.result()
    alone = (before + games_a_second(server, log, seconds / 2)[0]) / 2
    return alone, 100 * watched / alone, (cost - usual_cost) * watched / 10


def crowd(work, arguments):
    quick = build("engine", work / "engine")
    for kind, engine in (("answer at once", quick), ("think (@depth8)", "@depth8")):
        heading(f"{BROWSERS} browsers, {STALLED} of them stalled, on the same {len(CORES)} cores "
                f"as 40 entries that {kind}")
        out = work / f"crowd-{kind[0]}"
        entries = [f"entry{number}={engine}" for number in range(40)]
        with Served(out, *entries, "--games", 400) as server:
            request_ms(server, "/")
            time.sleep(3)
            for page in ("the standings", "their entries' pages", "/api/events"):
                alone, shares, costs = zip(*(watched_share(server, out / "games.jsonl", page, 10)
                                             for _ in range(arguments.runs)))
                show(f"on {page}: % of {statistics.median(alone):,.0f} games/s", spread(shares),
                     "at least 80", statistics.median(shares) >= 80)
                show("  the referee's CPU for them, % of a core", spread(costs, 1))
        faults = sum(record["reason"] != "rules" for record in records(out))
        show("games lost by a fault", faults, "none", faults == 0)


THINKER = """import json, sys, time
for message in map(json.loads, sys.stdin):
    if message["type"] == "turn":
        end = time.monotonic() + 0.9
        while time.monotonic() < end:
            pass
        print(json.dumps({"move": message["legal"][0]}), flush=True)
    elif message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
"""


def wait_for_move(game):
    """The whole wait, the longest request, and each place in the queue that was told."""
    began, longest, places = time.perf_counter(), 0, []
    while True:
        asked = time.perf_counter()
        answer = game.ask([])
        longest = max(longest, time.perf_counter() - asked)
        if answer["progress"] == "waiting":
            places.append(answer["place"])
        elif answer["progress"] not in ("starting", "thinking"):
            assert answer["progress"] == "moved", answer
            return time.perf_counter() - began, longest, places


def wardens_cpu_ms(server):
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children").read_text()
    return sum(int(thread.read_text().split()[0]) for child in children.split()
               for thread in Path(f"/proc/{child}/task").glob("*/schedstat")) / 1e6


def visitors(work, _):
    (work / "thinker.py").write_text(THINKER)
    for state, games in (("after the tournament", 2), ("while the tournament plays", 2000)):
        heading(f"{VISITORS} people move at once against an entry that thinks for 0.9 s, {state}")
        out = work / f"visitors-{games}"
        with Served(out, work / "thinker.py", "@random", "--games", games) as server:
            if games == 2:
                server.wait_for_games(games)
            played = [server.start_game(entry="thinker") for _ in range(VISITORS)]
            with ThreadPoolExecutor(VISITORS) as pool:
                waits, held, places = zip(*pool.map(wait_for_move, played))
            show("the longest request, s", f"{max(held):.1f}", "under 5", max(held) < 5)
            show("the wait for a move, s", spread(waits, 1))
            show("places that the last was told", list(dict.fromkeys(max(places, key=len))))
        faults = sum(record["reason"] != "rules" for record in records(out))
        show("tournament games lost by a fault", faults, "none", faults == 0)
    heading(f"{KEPT_ENGINES} engines that wait for their visitors")
    with Served(work / "visitors-2") as server:
        for _ in range(KEPT_ENGINES):
            server.start_game(builtin="random").move([])
        time.sleep(2)
        before = cpu_ms(server), wardens_cpu_ms(server)
        time.sleep(10)
        show("the referee's CPU, % of a core", f"{(cpu_ms(server) - before[0]) / 100:.1f}")
        show("their wardens', % of a core", f"{(wardens_cpu_ms(server) - before[1]) / 100:.1f}")


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench site", description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each timing (default 3)")
    arguments, parts = choose_parts(
        parser, {"report": report, "routes": routes, "crowd": crowd, "visitors": visitors})
    run_parts(parts, arguments)


if __name__ == "__main__":
    main()
