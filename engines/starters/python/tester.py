"""Tests an engine for link4 against a random mover or another engine, and says what to fix.

Give it the command that runs your engine:

    python tester.py python engine.py
    python tester.py java Main.java
    python tester.py --set NAME=VALUE --time 2s sbcl --script engine.lisp
    python tester.py --bank 30s+100ms python engine.py
    python tester.py --games 20 --against "python old.py" python engine.py

It needs Python 3.8 or later, on Windows, macOS or Linux.
"""

from __future__ import annotations

import argparse
import json
import math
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
from collections import Counter, deque
from contextlib import suppress
from types import SimpleNamespace
from typing import IO, Any
from loader import load_rules  # paste:

# ---- The rules ---------------------------------------------------------------------------------

GAME, COUNTS_FROM_ONE = "link4", True  # paste: FACTS
RULES = ""  # paste: QUOTED_RULES


# paste: loader.py


rules = SimpleNamespace(**load_rules(RULES))
DEFAULT_OPTIONS = getattr(rules, "DEFAULT_OPTIONS", {})


# ---- Running an engine -------------------------------------------------------------------------

LONGEST_LINE = 65536
CHATTER_SHOWN = 20  # lines for each message
MARGIN = 0.05  # seconds of grace, as in a tournament
LONGEST_GAME = 1024  # plies


class Mistake(Exception):
    """What an engine did wrong, and the fix."""


def show(prefix: str, text: str) -> None:
    """Prints a line that any console can show, and that cannot steer it."""
    print(prefix + re.sub(r"[^\t -~]", "?", text[:2000]), file=sys.__stdout__, flush=True)


def say(text: str) -> None:
    for line in text.split("\n"):
        show("", line)


def as_line(message: dict[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))


class Clock:
    """One engine's time in a game, in seconds. With a bank, a game has the margin only once."""

    def __init__(self, settings: argparse.Namespace) -> None:
        self.per_move: float = settings.time
        self.bank: float = settings.bank[0]  # infinite when there is none
        self.increment: float = settings.bank[1]
        self.moves: list[tuple[float, int]] = []  # the time and the ply of each

    def left(self) -> float:
        return self.bank + sum(self.increment - took for took, _ in self.moves)

    def limit(self) -> float:
        return min(self.per_move, self.left())

    def fields(self, kind: str) -> dict[str, int]:
        times = {"time_ms": self.limit()}
        if self.bank < math.inf:
            times["bank_ms"] = self.left()
        if self.bank < math.inf and kind == "start":
            times["increment_ms"] = self.increment
        return {key: max(0, round(seconds * 1000)) for key, seconds in times.items()}

    def slowest(self) -> tuple[float, int]:
        return max(self.moves, default=(0, 0))

    def lateness(self) -> str:
        if self.left() > self.per_move:
            return f"No reply within {self.per_move:g} s."
        if not self.moves:
            return f"The bank of {self.bank:g} s ran out on the first move."
        (slowest, ply), spent = self.slowest(), sum(took for took, _ in self.moves)
        return (f"The bank of {self.bank:g} s ran out. The earlier moves took {spent * 1000:.0f} "
                f"ms, the slowest {slowest * 1000:.0f} ms at ply {ply}, which left "
                f"{max(0, self.left()) * 1000:.0f} ms for this one.")

    def is_spent(self) -> bool:
        """Whether the earlier moves are to blame, if this one is late."""
        return bool(self.moves) and self.left() <= min(self.per_move, 2 * self.slowest()[0])


class Engine:
    """A child process. Threads work its pipes, since Windows cannot poll one."""

    def __init__(self, command: list[str], is_yours: bool, clock: Clock) -> None:
        self.is_yours = is_yours  # only your engine's messages are shown
        self.clock = clock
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

    def send(self, message: dict[str, Any]) -> None:
        if self.is_yours:
            show("> ", as_line(message))
        self.input.put(as_line(message))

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
BUDGET = ('A bank must last the whole game, and "time_ms" is only the most that a move may take. '
          'Spend about a twentieth of "bank_ms" on each, plus half of "increment_ms".')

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
    (r"\d+(\.0)?$", 'That is a bare number. Send a JSON object instead: {"move": 4}'),
]


def misprint_hint(lines: list[str], message: dict[str, Any]) -> str | None:
    for move in message.get("legal", []):
        if isinstance(move, str) and any(line.strip('"') == move for line in lines):
            return f'That is a bare move. Send a JSON object instead: {{"move": "{move}"}}'
        if isinstance(move, str) and any(
                re.search(rf'(?i)"move":\s*{re.escape(move)}\s*[,}}]', line) for line in lines):
            return f'A move that is text needs its quotes: {{"move": "{move}"}}'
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
            hint = misprint_hint([line], message) if read_reply(line, message) is None else None
            return f"{hint}\n{FLUSH}" if hint else FLUSH
    return None


def silence_hint(engine: Engine, message: dict[str, Any], chatter: list[str]) -> str:
    """Finds out why no reply came, by seeing what makes one appear."""
    unfinished = engine.unfinished.decode(errors="replace").strip()
    if read_reply(unfinished, message) is not None:
        return "The reply has no newline after it. End each reply with a newline and a flush."
    hint = misprint_hint(chatter + [unfinished], message)
    if hint:
        return hint
    slow = "Your engine is too slow. Search less deeply, and look for a loop that never ends."
    if prints_within(engine, 2):
        return BUDGET if engine.clock.is_spent() else slow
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
    return misprint_hint(chatter, message) or (
        'Answer "start" with {"ready": true}. Is your main loop called?'
        if message["type"] == "start" else
        "It quit, but one run plays the whole game. Keep answering in a loop until the input ends.")


def checked_move(value: object, legal: list[int | str], state: object) -> int | str:
    """4, 4.0 and "4" are the same move."""
    word = f"{value:.0f}" if isinstance(value, float) and value.is_integer() else value
    for move in legal:
        if type(word) in (int, str) and str(word) == str(move):
            return move
    raise Mistake(f'The move {json.dumps(value)[:40]} is not in "legal", {json.dumps(legal)}.\n'
                  + illegal_hint(value, state))


def illegal_hint(value: object, state: object) -> str:
    if value is None:
        return 'Start your search from the first item of "legal", so that there is always a move.'
    if value == 0 and COUNTS_FROM_ONE:
        return "Columns count from 1, not from 0. Add 1 to your index."
    hint = 'Choose one move from the list "legal".'
    # The rules need not have this function, nor expect a value that is no move at all.
    with suppress(Exception):
        if re.fullmatch(r"[\w.:+-]{1,16}", str(value)):
            hint = f"The rules say: {rules.explain_illegal(state, value).rstrip('.')}. {hint}"
    return hint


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


def ask(engine: Engine, message: dict[str, Any], seconds: float, lateness: str) -> dict[str, Any]:
    engine.send(message)
    deadline = time.monotonic() + seconds + MARGIN
    chatter: list[str] = []
    while True:
        try:
            line = engine.next_line(deadline)
        except queue.Empty:
            hint = silence_hint(engine, message, chatter)
            raise Mistake(f"{lateness}\n{hint}") from None
        if line is None:
            raise Mistake(f"The engine ended with no reply.\n{exit_hint(engine, message, chatter)}")
        reply = read_reply(line, message)
        if engine.is_yours and (reply is not None or len(chatter) < CHATTER_SHOWN):
            show("< ", line)
        if reply is not None:
            return reply
        chatter = chatter[-CHATTER_SHOWN:] + [line]


class Game:
    """Your engine is player 1 in the odd games. A seat with no engine moves at random."""

    def __init__(self, number: int, settings: argparse.Namespace) -> None:
        self.settings = settings
        self.seed = settings.seed + number
        self.your_seat = 2 - number % 2
        self.engines: dict[int, Engine] = {}
        self.seat_asked = self.your_seat  # so a Mistake is this one's
        self.state = rules.start_state(dict(settings.options))
        self.history: list[int | str] = []
        if settings.against and number > 2:
            # Two engines might repeat the first two games, so each later pair has its own opening.
            opening = random.Random(settings.seed + (number + 1) // 2)
            while len(self.history) < 2 and rules.winner(self.state) is None:
                self.advance(opening.choice(rules.legal_moves(self.state)))

    def advance(self, move: int | str) -> None:
        self.history.append(move)
        self.state = rules.next_state(self.state, move)

    def about(self, seat: int) -> dict[str, Any]:
        return {"game": GAME, "options": self.settings.options, "player": seat}

    def start_engine(self, seat: int, command: list[str]) -> None:
        self.seat_asked, settings = seat, self.settings
        try:
            self.engines[seat] = Engine(command, seat == self.your_seat, Clock(settings))
        except OSError as error:
            raise Mistake(f"Cannot run {command[0]}: {error.strerror}.\nGive the command that "
                          "runs the engine, such as: python engine.py") from None
        # With one seed, two copies of an engine would make the same random choices.
        seed = self.seed if seat == self.your_seat else self.seed + 10**9
        ask(self.engines[seat], {"type": "start", "protocol": 1, **self.about(seat), "seed": seed,
                                 **self.engines[seat].clock.fields("start"),
                                 "startup_ms": round(settings.startup * 1000), "memory_mb": 512},
            settings.startup, f"No reply within {settings.startup:g} s.")

    def engine_move(self, seat: int) -> int | str:
        self.seat_asked, engine = seat, self.engines[seat]
        legal = list(rules.legal_moves(self.state))
        turn = {"type": "turn", **self.about(seat), "ply": len(self.history) + 1,
                "state": rules.as_json(self.state), "legal": legal, "history": self.history,
                **engine.clock.fields("turn")}
        began = time.monotonic()
        reply = ask(engine, turn, engine.clock.limit(), engine.clock.lateness())
        engine.clock.moves.append((time.monotonic() - began, len(self.history) + 1))
        return checked_move(reply["move"], legal, self.state)

    def play_one_move(self) -> None:
        self.start_engine(self.your_seat, self.settings.command)
        self.engine_move(self.your_seat)

    def result_for(self, seat: int) -> str:
        winner = rules.winner(self.state)
        return "draw" if winner == 0 else "win" if winner == seat else "loss"

    def play(self) -> None:
        self.start_engine(self.your_seat, self.settings.command)
        if self.settings.against:
            self.start_engine(3 - self.your_seat, self.settings.against)
        random_mover = random.Random(self.seed)
        while rules.winner(self.state) is None:
            if len(self.history) == LONGEST_GAME:
                sys.exit(f"The rules have not ended this game in {LONGEST_GAME} plies, which is "
                         "the most that a tournament allows. Tell your instructor.")
            seat = rules.as_json(self.state)["to_move"]
            self.advance(self.engine_move(seat) if seat in self.engines
                         else random_mover.choice(rules.legal_moves(self.state)))
        for seat, engine in self.engines.items():
            engine.send({"type": "end", "result": self.result_for(seat), "reason": "rules",
                         "history": self.history})


def show_errors(text: str) -> None:
    lines = text.splitlines()
    # Java and Lisp name the error first, and Python last.
    for line in lines if len(lines) <= 30 else lines[:10] + ["..."] + lines[-20:]:
        show("stderr: ", line)


def test_game(number: int, settings: argparse.Namespace) -> str | None:
    """Plays one game, and returns your result, or None after a mistake."""
    say(f"\nGame {number}  (> is sent to your engine, and < is what it printed)")
    game, mistake = Game(number, settings), None
    try:
        game.play()
    except Mistake as error:
        mistake = str(error)
    finally:
        errors = {seat: engine.stop() for seat, engine in game.engines.items()}
    if mistake is None:
        seat, clock = game.your_seat, game.engines[game.your_seat].clock
        show_errors(errors[seat])
        say(f"A {game.result_for(seat)} as player {seat}. "
            f"The slowest move took {clock.slowest()[0] * 1000:.0f} ms.")
        if clock.bank < math.inf:
            say(f"It has {max(0, clock.left()) * 1000:.0f} ms left in its bank.")
        return game.result_for(seat)
    show_errors(errors.get(game.seat_asked, ""))
    if game.seat_asked != game.your_seat:
        mistake = f"This mistake is the opponent's, which you gave with --against.\n{mistake}"
    say(f"\nFAILED. {mistake}")
    return None


def find_forced_pass(settings: argparse.Namespace) -> Game | None:
    chooser, deadline = random.Random(settings.seed), time.monotonic() + 1
    for _ in range(50):
        game = Game(1, settings)
        while len(game.history) < LONGEST_GAME and time.monotonic() < deadline:
            legal = list(rules.legal_moves(game.state))
            if legal == ["pass"]:
                game.your_seat = rules.as_json(game.state)["to_move"]
                return game
            if not legal:
                break
            game.advance(chooser.choice(legal))
    return None


def test_forced_pass(settings: argparse.Namespace) -> bool:
    """Two games seldom have one, but a tournament will."""
    game = find_forced_pass(settings) if re.search("[\"']pass[\"']", RULES) else None
    if game is None:
        return True
    say("\nOne more turn, in which your engine must pass")
    try:
        game.play_one_move()
    except Mistake as mistake:
        show_errors("".join(engine.stop() for engine in game.engines.values()))
        say(f"\nFAILED. {mistake}")
        return False
    game.engines[game.your_seat].stop()
    return True


def test_games(settings: argparse.Namespace) -> bool:
    results: Counter[str] = Counter()
    for number in range(1, settings.games + 1):
        result = test_game(number, settings)
        if result is None:
            return False
        results[result] += 1
    if not test_forced_pass(settings):
        return False
    say(f"\nYour engine won {results['win']}, drew {results['draw']} and lost {results['loss']}.")
    say("PASSED. Every reply was legal and in time.")
    return True


# ---- The command line --------------------------------------------------------------------------

RUNNERS = {".py": [sys.executable], ".java": ["java"], ".js": ["node"],
           ".lisp": ["sbcl", "--script"]}


def duration(text: str) -> float:
    units = {"ms": 0.001, "s": 1, "sec": 1, "m": 60, "min": 60, "h": 3600}
    found = re.fullmatch(r"(\d*\.?\d+) *([a-z]+)", text.strip().lower())
    if not found or float(found[1]) == 0 or found[2] not in units:
        raise argparse.ArgumentTypeError("write a time with its unit, such as 250ms or 1.5s")
    return float(found[1]) * units[found[2]]


def bank(text: str) -> tuple[float, float]:
    whole, plus, increment = text.partition("+")
    try:
        is_added = plus and not re.fullmatch(r"0+ *[a-z]*", increment.strip().lower())
        return duration(whole), duration(increment) if is_added else 0
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError("write a time with its unit, such as 90s, or 5m+3s to add "
                                         "3s for each move") from None


def option(text: str) -> tuple[str, int]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not DEFAULT_OPTIONS:
        raise argparse.ArgumentTypeError("this game has no options")
    if name not in DEFAULT_OPTIONS or not re.fullmatch(r"-?\d+", value):
        raise argparse.ArgumentTypeError(
            f"write NAME=VALUE, where NAME is {' or '.join(DEFAULT_OPTIONS)} and VALUE is a "
            "whole number")
    return name, int(value)


def full_command(words: list[str]) -> list[str]:
    """Also takes a source file alone, or the whole command in quotes."""
    if len(words) == 1 and not os.path.exists(words[0]):
        words = [word.strip("\"'") for word in shlex.split(words[0], posix=False)] or words
    if not words[0].strip():
        raise ValueError("a command is empty. Give one such as: python engine.py")
    if words[0].lower().endswith((".c", ".cc", ".cpp")):
        raise ValueError("compile it first, such as: cc -o engine engine.c; then give ./engine")
    if os.path.isfile(words[0]):
        runner = RUNNERS.get(os.path.splitext(words[0])[1].lower(), [])
        return runner + [os.path.abspath(words[0])] + words[1:]
    if words[0] in ("python", "python3") and not shutil.which(words[0]):
        return [sys.executable] + words[1:]
    return words


def read_settings() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=2, help="how many to play (default 2)")
    parser.add_argument("--time", type=duration, help="for a move (default 1s; with --bank, none)")
    parser.add_argument("--bank", type=bank, default=(math.inf, 0), metavar="T[+T]",
                        help="for a whole game, and what each move adds (default none)")
    parser.add_argument("--startup", type=duration, default="10s", help="to start (default 10s)")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other games")
    parser.add_argument("--set", type=option, action="append", default=[], metavar="NAME=VALUE",
                        help="a game option: " + (", ".join(DEFAULT_OPTIONS) or "none here"))
    parser.add_argument("--against", metavar="COMMAND",
                        help="in quotes, what runs the opponent, such as your earlier version")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what runs your engine")
    settings = parser.parse_args()
    sys.stdout = sys.stderr  # keeps what the rules print out of our report
    words = settings.command[1:] if settings.command[:1] == ["--"] else settings.command
    if not words:
        parser.error("give the command that runs your engine, such as: python engine.py")
    if words == settings.command and any(word.startswith("--against") for word in words):
        parser.error("put --against before the command that runs your engine")
    if settings.games < 1 or not 0 <= settings.seed < 10**9:
        parser.error("--games must be at least 1, and --seed from 0 to 999999999")
    settings.time = settings.time or (1 if settings.bank[0] == math.inf else math.inf)
    settings.options = {**DEFAULT_OPTIONS, **dict(settings.set)}
    try:
        rules.start_state(dict(settings.options))
        settings.command = full_command(words)
        if settings.against is not None:
            settings.against = full_command([settings.against])
            if re.fullmatch(r"py|python[\d.]*|java|node|sbcl", " ".join(settings.against)):
                raise ValueError('put the whole command in quotes: --against "python old.py"')
    except ValueError as error:
        parser.error(str(error))
    return settings


if __name__ == "__main__":
    try:
        sys.exit(0 if test_games(read_settings()) else 1)
    except KeyboardInterrupt:
        sys.exit(130)
