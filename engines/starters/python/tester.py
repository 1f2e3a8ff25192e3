"""Tests a link4 engine: plays it against a random mover, and says what to fix.

Give it the command that runs your engine:

    python tester.py python engine.py
    python tester.py java Main.java
    python tester.py --set NAME=VALUE --time 2s sbcl --script engine.lisp

It needs Python 3.8 or later, on Windows, macOS or Linux.
"""

from __future__ import annotations

import argparse
import json
import os
import queue
import random
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import IO, Any
from link4 import DEFAULT_OPTIONS, OPTION_VALUES, as_json  # paste: link4.py
from link4 import legal_moves, next_state, start_state, winner  # paste:


# ---- Running an engine -------------------------------------------------------------------------

LONGEST_LINE = 65536
CHATTER_SHOWN = 20  # lines for each message
MARGIN = 0.05  # seconds of grace, as in a tournament


class Mistake(Exception):
    """What the engine did wrong, and the fix."""


def show(prefix: str, text: str) -> None:
    """Prints a line that any console can show, and that cannot steer it."""
    print(prefix + re.sub(r"[^\t -~]", "?", text[:2000]), flush=True)


def as_line(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))


class Engine:
    """A child process. Threads work its pipes, since Windows cannot poll one."""

    def __init__(self, command: list[str]) -> None:
        # A tournament does not set this, so it must not hide a missing flush here.
        environment = {name: value for name, value in os.environ.items()
                       if name != "PYTHONUNBUFFERED"}
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE, env=environment, bufsize=0)
        self.input: queue.Queue[str | None] = queue.Queue()  # None closes it
        self.output: queue.Queue[str | None] = queue.Queue(1000)  # None is its end
        self.unfinished = b""
        self.errors: deque[bytes] = deque(maxlen=64)
        threading.Thread(target=self.write_input, args=[self.process.stdin], daemon=True).start()
        threading.Thread(target=self.read_output, args=[self.process.stdout], daemon=True).start()
        self.error_reader = threading.Thread(target=self.read_errors, args=[self.process.stderr],
                                             daemon=True)
        self.error_reader.start()

    def write_input(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            for text in iter(self.input.get, None):
                data = f"{text}\n".encode()
                while data:
                    data = data[pipe.write(data):]

    def read_output(self, pipe: IO[bytes]) -> None:
        for chunk in iter(lambda: pipe.read(LONGEST_LINE), b""):
            *lines, rest = (self.unfinished + chunk).split(b"\n")
            self.unfinished = rest[:LONGEST_LINE + 1]
            for line in lines:
                self.output.put(line[:LONGEST_LINE].decode("utf-8-sig", "replace").strip())
        self.output.put(None)

    def read_errors(self, pipe: IO[bytes]) -> None:
        for chunk in iter(lambda: pipe.read(4096), b""):
            self.errors.append(chunk)

    def next_line(self, deadline: float) -> str | None:
        """None when the output has ended. Raises queue.Empty at the deadline."""
        left = deadline - time.monotonic()
        if left <= 0:
            raise queue.Empty
        return self.output.get(timeout=left)

    def stop(self) -> str:
        """Ends the engine, and returns its stderr."""
        self.input.put(None)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.5)
        self.process.kill()
        self.process.wait()
        self.error_reader.join(0.5)
        return b"".join(self.errors.copy()).decode(errors="replace")


# ---- Hints -------------------------------------------------------------------------------------

FLUSH = """Your reply is waiting in a buffer. You must flush after every reply:
  Python: print(json.dumps(reply), flush=True)    Java: out.flush();
  C: fflush(stdout);    C++: std::endl    Lisp: (finish-output)"""
READS_TO_END = ("Your engine reads stdin to its end before it answers, but the input stays open "
                "for the whole game. Read one line, answer it, and repeat.")

# A pattern for a line that was meant as the reply, and the hint for it.
MISPRINTS = [
    (r'"\{.*(move|ready)', "The reply is in quotes. In Lisp, use format or write-line, not print."),
    (r"\{.*('move'|'ready'|True)", "That is a Python dict, not JSON. Print json.dumps(reply)."),
    (r'[^{]+\{.*"(move|ready)"', "A prompt or other text comes before the reply. Remove it."),
    (r'"(move|ready)"', "Print the whole reply on one line, with its braces."),
    (r'(?i)\{(\s*"ply":\s*\d+)?\}|\{.*"move":\s*(none|nil|undefined)',
     'The move is missing. Start your search from the first item of "legal".'),
    (r'\{.*"move".*"ply"', 'Copy "ply" from the turn that you answer, or leave it out.'),
    (r'(?i)\{?\W*(move|ready)', 'Answer "start" with exactly {"ready": true}, and "turn" with '
                                'JSON such as {"move": 4}.'),
    (r"\d(\.0)?$", 'That is a bare number. Send a JSON object instead: {"move": 4}'),
]


def misprint_hint(lines: list[str]) -> str | None:
    for pattern, hint in MISPRINTS:
        if any(re.match(pattern, line) for line in lines):
            return hint
    return None


def prints_within(engine: Engine, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    with suppress(queue.Empty):
        return engine.next_line(deadline) is not None
    return False


def flush_hint(engine: Engine, message: dict[str, Any], seconds: float) -> str | None:
    """None unless a line comes out. That line may have a mistake of its own."""
    with suppress(queue.Empty):
        line = engine.next_line(time.monotonic() + seconds)
        if line is not None:
            hint = misprint_hint([line]) if read_reply(line, message) is None else None
            return f"{hint}\n{FLUSH}" if hint else FLUSH
    return None


def silence_hint(engine: Engine, message: dict[str, Any], chatter: list[str]) -> str:
    """Finds out why no reply came, by seeing what makes one appear."""
    unfinished = engine.unfinished.decode(errors="replace").strip()
    if read_reply(unfinished, message) is not None:
        return "The reply has no newline after it. End each reply with a newline and a flush."
    hint = misprint_hint(chatter + [unfinished])
    if hint:
        return hint
    slow = "Your engine is too slow. Search less deeply, and look for a loop that never ends."
    if prints_within(engine, 2):
        return slow
    if message["type"] == "start":
        # So many replies overflow any buffer, unless the engine is waiting for the input's end.
        engine.input.put("\n".join([as_line(message)] * 3000))
        hint = flush_hint(engine, message, 2)
        if hint:
            return hint
    engine.input.put(None)
    hint = flush_hint(engine, message, 1)
    if hint:
        return READS_TO_END if message["type"] == "start" else hint
    if message["type"] == "start":
        return ('Answer "start" with {"ready": true}, and flush. Read one line at a time, and not '
                "stdin to its end.")
    return slow + ' Or it did not answer this "turn", or did not flush.'


def exit_hint(engine: Engine, message: dict[str, Any], chatter: list[str]) -> str:
    errors = engine.stop()
    if re.search("ModuleNotFound|Cannot find module|NoClassDefFound|ClassNotFound", errors):
        return "A module is missing. Use only the standard library and files of your own."
    if re.search("No such file|FileNotFound|NoSuchFile|ENOENT|does not exist", errors):
        return "A file is missing. Check its name, and the folder that you are in."
    if engine.process.returncode != 0:
        return "It crashed, or closed its stdout. Its stderr, above, should say where."
    return misprint_hint(chatter) or (
        'Answer "start" with {"ready": true}. Is your main loop called?'
        if message["type"] == "start" else
        "It quit, but one run plays the whole game. Keep answering in a loop until the input ends.")


def checked_move(value: object, legal: list[int]) -> int:
    for move in legal:
        if not isinstance(value, bool) and value in (move, str(move)):
            return move
    hint = 'Choose one number from the list "legal".'
    if value is None:
        hint = 'Start your search from the first item of "legal", so that there is always a move.'
    if value == 0 and "width" in DEFAULT_OPTIONS:
        hint = "Columns count from 1, not from 0. Add 1 to your index."
    raise Mistake(f'The move {json.dumps(value)[:40]} is not in "legal", {legal}.\n{hint}')


# ---- Playing -----------------------------------------------------------------------------------


def read_reply(line: str, message: dict[str, Any]) -> dict[str, Any] | None:
    """The line as the reply to the message, or None when it is only chatter."""
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(reply, dict):
        return None
    if message["type"] == "start":
        return reply if reply.get("ready") is True else None
    return reply if "move" in reply and reply.get("ply", message["ply"]) == message["ply"] else None


def ask(engine: Engine, message: dict[str, Any], seconds: float) -> dict[str, Any]:
    show("> ", as_line(message))
    engine.input.put(as_line(message))
    deadline = time.monotonic() + seconds + MARGIN
    chatter: list[str] = []
    while True:
        try:
            line = engine.next_line(deadline)
        except queue.Empty:
            hint = silence_hint(engine, message, chatter)
            raise Mistake(f"No reply within {seconds:g} s.\n{hint}") from None
        if line is None:
            raise Mistake(f"The engine ended with no reply.\n{exit_hint(engine, message, chatter)}")
        reply = read_reply(line, message)
        if reply is not None or len(chatter) < CHATTER_SHOWN:
            show("< ", line)
        if reply is not None:
            return reply
        chatter = chatter[-CHATTER_SHOWN:] + [line]


def play(engine: Engine, player: int, seed: int, settings: argparse.Namespace) -> str:
    """Plays one game, and returns how it went."""
    opponent = random.Random(seed)
    common = {"game": "link4", "options": settings.options, "player": player}
    time_ms = round(settings.time * 1000)
    ask(engine, {"type": "start", "protocol": 1, **common, "seed": seed, "time_ms": time_ms,
                 "startup_ms": round(settings.startup * 1000), "memory_mb": 512}, settings.startup)
    state = start_state(settings.options)
    history: list[int] = []
    slowest = 0.0
    while winner(state) is None:
        legal = legal_moves(state)
        if state.to_move == player:
            turn = {"type": "turn", **common, "ply": len(history) + 1, "state": as_json(state),
                    "legal": legal, "history": history, "time_ms": time_ms}
            began = time.monotonic()
            move = checked_move(ask(engine, turn, settings.time)["move"], legal)
            slowest = max(slowest, time.monotonic() - began)
        else:
            move = opponent.choice(legal)
        history.append(move)
        state = next_state(state, move)
    result = "draw" if winner(state) == 0 else "win" if winner(state) == player else "loss"
    end = as_line({"type": "end", "result": result, "reason": "rules", "history": history})
    show("> ", end)
    engine.input.put(end)
    return f"A {result} as player {player}. The slowest move took {slowest * 1000:.0f} ms."


def test_game(number: int, settings: argparse.Namespace) -> bool:
    print(f"\nGame {number}  (> is sent to your engine, and < is what it printed)")
    try:
        engine = Engine(settings.command)
    except OSError as error:
        show("FAILED. ", f"Cannot run {settings.command[0]}: {error.strerror}.")
        print("Give the command that runs your engine, such as: python engine.py")
        return False
    try:
        passed, verdict = True, play(engine, 2 - number % 2, settings.seed + number, settings)
    except Mistake as mistake:
        passed, verdict = False, f"\nFAILED. {mistake}"
    finally:
        errors = engine.stop().splitlines()
    # Java and Lisp name the error first, and Python last.
    for line in errors if len(errors) <= 30 else errors[:10] + ["..."] + errors[-20:]:
        show("stderr: ", line)
    print(verdict)
    return passed


# ---- The command line --------------------------------------------------------------------------

RUNNERS = {".py": [sys.executable], ".java": ["java"], ".js": ["node"],
           ".lisp": ["sbcl", "--script"]}


def duration(text: str) -> float:
    found = re.fullmatch(r"(\d*\.?\d+)(ms|s|m)", text.strip())
    if not found or float(found[1]) == 0:
        raise argparse.ArgumentTypeError("write a time with its unit, such as 250ms or 1.5s")
    return float(found[1]) * {"ms": 0.001, "s": 1, "m": 60}[found[2]]


def option(text: str) -> tuple[str, int]:
    name, _, value = (part.strip() for part in text.partition("="))
    if name not in DEFAULT_OPTIONS or not value.isdecimal() or int(value) not in OPTION_VALUES:
        raise argparse.ArgumentTypeError(
            f"write NAME=VALUE, where NAME is {' or '.join(DEFAULT_OPTIONS)} and VALUE is "
            f"{OPTION_VALUES[0]}, {OPTION_VALUES[1]}, ... {OPTION_VALUES[-1]}")
    return name, int(value)


def full_command(words: list[str]) -> list[str]:
    """Also takes a source file alone, or the whole command in quotes."""
    if len(words) == 1 and not os.path.exists(words[0]):
        words = [word.strip("\"'") for word in shlex.split(words[0], posix=False)] or words
    if os.path.isfile(words[0]):
        runner = RUNNERS.get(os.path.splitext(words[0])[1].lower(), [])
        return runner + [os.path.abspath(words[0])] + words[1:]
    if words[0] in ("python", "python3") and not shutil.which(words[0]):
        return [sys.executable] + words[1:]
    return words


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=2, help="how many to play (default 2)")
    parser.add_argument("--time", type=duration, default="1s", help="for a move (default 1s)")
    parser.add_argument("--startup", type=duration, default="10s", help="to start (default 10s)")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other games")
    parser.add_argument("--set", type=option, action="append", default=[], metavar="NAME=VALUE",
                        help="a game option: " + ", ".join(DEFAULT_OPTIONS))
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what runs your engine")
    settings = parser.parse_args()
    words = settings.command[1:] if settings.command[:1] == ["--"] else settings.command
    if not words:
        parser.error("give the command that runs your engine, such as: python engine.py")
    if settings.games < 1 or not 0 <= settings.seed < 10**9:
        parser.error("--games must be at least 1, and --seed from 0 to 999999999")
    if words[0].lower().endswith((".c", ".cc", ".cpp")):
        parser.error("compile it first, such as: cc -o engine engine.c; then give ./engine")
    settings.command = full_command(words)
    settings.options = {**DEFAULT_OPTIONS, **dict(settings.set)}
    if not all(test_game(number + 1, settings) for number in range(settings.games)):
        return 1
    print("\nPASSED. Every reply was legal and in time.")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
