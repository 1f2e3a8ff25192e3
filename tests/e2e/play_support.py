"""What the tests of browser games share: engines with state, and a queue that does not move."""

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

from stored import Stored
from support import FIXTURES, wait_until

THINKING_AT_ONCE = 4


def remembers(folder, name="remembers", version="first", crashes_at_turn=0):
    text = (FIXTURES / "play" / "remembers.py").read_text()
    text = text.replace('"first"', repr(version)).replace("TURN = 0", f"TURN = {crashes_at_turn}")
    (folder / f"{name}.py").write_text(text)
    return folder / f"{name}.py"


def folder_with_sleeper(path):
    """A finished tournament, whose entry `sleeper` takes ten minutes to start."""
    folder = Stored(path, ["sleeper", "quitter"], startup_ms=600000,
                    entries={"sleeper": {"source": "sleep 600"}})
    folder.play("sleeper", "quitter", 1)
    folder.play("quitter", "sleeper", 1)
    return folder


@contextlib.contextmanager
def waiting_for_sleepers(server, count=THINKING_AT_ONCE):
    """Visitors who keep asking `sleeper` for a move, in this order, and then give up."""
    has_ended = threading.Event()

    def keep_asking(game):
        while not has_ended.is_set():
            game.ask([])
        game.stop()

    with ThreadPoolExecutor(count) as pool:
        visitors = []
        try:
            for _ in range(count):
                game = server.start_game(entry="sleeper")
                game.ask([])
                visitors.append(pool.submit(keep_asking, game))
            yield
        finally:
            has_ended.set()
    for visitor in visitors:
        visitor.result()


def wait_for_place(game, moves, place):
    wait_until(lambda: game.ask(moves).get("place") == place)
