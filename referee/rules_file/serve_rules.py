"""Runs a rules file, checks all that it returns, and answers the referee's questions about it.

wire.h has the questions and the replies. The file's name and text come in the environment.
"""

from __future__ import annotations

import faulthandler
import json
import linecache
import math
import numbers
import os
import pickle
import re
import reprlib
import signal
import sys
import textwrap
import traceback
from types import FrameType, ModuleType
from typing import Any, NoReturn

REQUIRED = ("start_state", "legal_moves", "next_state", "winner", "as_json")
OPTIONAL = ("picture", "explain_illegal", "evaluate")
MOST_OPTIONS, MOST_PLIES, MOST_MOVES, MOST_BYTES = 16, 1024, 1000, 16 * 1024
SECONDS_FOR_A_CALL, SECONDS_TO_LOAD = 5, 15
MOVES_TRIED_IN_A_CHECK = 4
MOVE_NAME = re.compile(r"[A-Za-z0-9_.:+-]{1,16}")
OPTION_NAME = re.compile(r"[A-Za-z0-9_-]{1,31}")

FILE_NAME = os.environ["REFEREE_RULES_NAME"] + ".py"
to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Mistake(Exception):
    """What the rules file did wrong, and the fix."""


class Refusal(Exception):
    """Why it does not take the options."""


def is_whole(value: object) -> bool:
    return type(value) is int or (type(value) is not bool and isinstance(value, numbers.Integral))


def is_number(value: object) -> bool:
    return type(value) in (int, float) or (type(value) is not bool
                                           and isinstance(value, numbers.Real))


class Rules:
    """The file's functions. Each returns what the manual says, or raises a Mistake."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {}
        self.running = ""  # the function that was called last
        self.calls = 0
        self.spellings: dict[object, str] = {}

    def load(self, source: str) -> None:
        module = sys.modules["rules"] = ModuleType("rules")
        linecache.cache[FILE_NAME] = (len(source), None, source.splitlines(True), FILE_NAME)
        try:
            exec(compile(source, FILE_NAME, "exec", dont_inherit=True), vars(module))
        except SyntaxError as error:
            raise Mistake(f"{FILE_NAME}, line {error.lineno}: {error.msg}. "
                          "Fix the file until Python runs it") from None
        except BaseException as error:
            raise self.explain_exception(error) from None
        self.names = vars(module)
        for function in REQUIRED + OPTIONAL:
            if not callable(self.names.get(function, None if function in REQUIRED else len)):
                raise Mistake(f"{FILE_NAME} has no function {function}. "
                              "`referee rules link4` prints a file that has them all")

    def line_of(self, function: str) -> int:
        found = self.names.get(function)
        code = getattr(getattr(found, "__wrapped__", found), "__code__", None)
        return int(code.co_firstlineno) if code and code.co_filename == FILE_NAME else 1

    def mistake(self, function: str, text: str) -> Mistake:
        return Mistake(f"{FILE_NAME}, line {self.line_of(function)}: {function} {text}")

    def malformed(self, function: str, value: object, wanted: str) -> Mistake:
        return self.mistake(function, f"returned {reprlib.repr(value)}. It must return {wanted}")

    def mistake_at(self, stack: traceback.StackSummary, text: str, fix: str) -> Mistake:
        """At the innermost line of the file that was running."""
        own = [frame for frame in stack if frame.filename == FILE_NAME]
        if not own:
            return self.mistake(self.running, f"{text}. {fix}")
        return Mistake(f"{FILE_NAME}, line {own[-1].lineno}: {self.running or 'loading it'} "
                       f"{text}, at `{(own[-1].line or '')[:100]}`. {fix}")

    def explain_exception(self, error: BaseException) -> Mistake:
        fix = "Fix that line, or what it is given"
        if isinstance(error, (ImportError, OSError)):
            fix = "A rules file must stand alone: it runs confined, with no other file of yours"
        if isinstance(error, ImportError):
            fix += f". A package must be installed for {sys.executable}"
        what = traceback.format_exception_only(type(error), error)[-1].strip()
        return self.mistake_at(traceback.extract_tb(error.__traceback__), f"raised {what[:160]}",
                               fix)

    def call(self, function: str, *arguments: object) -> Any:
        self.running = function
        self.calls += 1
        try:
            return self.names[function](*arguments)
        except BaseException as error:
            if (function == "start_state" and isinstance(error, ValueError)
                    and arguments[0] != self.default_options()):
                raise Refusal(str(error)[:400] or "start_state refuses these options") from None
            raise self.explain_exception(error) from None

    def default_options(self) -> dict[str, int]:
        options = self.names.get("DEFAULT_OPTIONS", {})
        if not (isinstance(options, dict) and len(options) <= MOST_OPTIONS and all(
                isinstance(name, str) and OPTION_NAME.fullmatch(name) and type(value) is int
                and abs(value) < 2**31 for name, value in options.items())):
            raise Mistake(f"{FILE_NAME}: DEFAULT_OPTIONS is {reprlib.repr(options)}. It must give "
                          f'up to {MOST_OPTIONS} plain names a whole number, as in {{"size": 8}}')
        return options

    def winner(self, state: object) -> int | None:
        winner = self.call("winner", state)
        if winner is not None and not (is_whole(winner) and 0 <= winner <= 2):
            raise self.malformed("winner", winner, "1, 2, 0 for a draw, or None during the game")
        return None if winner is None else int(winner)

    def spell(self, move: Any) -> str:
        """As a reply has it: a name has a quote before it."""
        if isinstance(move, str) and MOVE_NAME.fullmatch(move):
            spelling = '"' + move
        elif is_whole(move) and 0 <= move <= 65535:
            spelling = str(int(move))
        else:
            raise self.mistake("legal_moves", f"gave the move {reprlib.repr(move)}. A move must be "
                               "an integer from 0 to 65535, or 1 to 16 letters, digits and -_.:+")
        self.spellings[move] = spelling
        return spelling

    def legal_moves(self, state: object) -> tuple[dict[str, object], str]:
        """Each move by the word for it, and all of them as a reply has them."""
        moves = self.call("legal_moves", state)
        if not isinstance(moves, (list, tuple, range)):
            raise self.malformed("legal_moves", moves, "a list")
        if len(moves) > MOST_MOVES:
            raise self.mistake("legal_moves", f"gave {len(moves)} moves, and the limit is "
                               f"{MOST_MOVES}. Split a turn into several moves by one player")
        known = self.spellings
        spelled = " ".join([type(move) in (int, str) and known.get(move) or self.spell(move)
                            for move in moves])
        words = spelled.replace('"', "").split()
        by_word = dict(zip(words, moves))
        if len(by_word) < len(moves):
            twice = next(word for word in words if words.count(word) > 1)
            raise self.mistake("legal_moves", f"gave the move {twice} twice. List each move once")
        return by_word, spelled

    def as_json(self, state: object) -> dict[str, Any]:
        data = self.call("as_json", state)
        if not isinstance(data, dict) or "to_move" not in data:
            raise self.malformed("as_json", data, 'a dict that has "to_move", 1 or 2')
        to_move = data["to_move"]
        if type(to_move) is bool or not isinstance(to_move, int) or to_move not in (1, 2):
            raise self.mistake("as_json", f'gave "to_move" as {reprlib.repr(to_move)}. It must be '
                               "the int 1 or 2")
        return {**data, "to_move": int(to_move)}

    def encode(self, function: str, data: object) -> str:
        try:
            text = to_json(data)
        except (TypeError, ValueError, RecursionError) as error:
            raise self.mistake(function, f"returned what JSON cannot hold ({error}). Use only "
                               "dicts, lists, strings, numbers, True, False and None") from None
        if len(text) > MOST_BYTES:
            raise self.mistake(function, f"returned {len(text)} bytes of JSON, and the limit is "
                               f"{MOST_BYTES}. Leave out what can be worked out from the rest")
        return text

    def picture(self, state: object, data: dict[str, Any]) -> str:
        has_own = "picture" in self.names
        rows = self.call("picture", state) if has_own else data.get("board")
        if isinstance(rows, (list, tuple)) and all(isinstance(row, (str, list, tuple))
                                                   for row in rows):
            return self.encode("picture" if has_own else "as_json", [
                row if isinstance(row, str) else
                [cell if type(cell) in (str, int) else str(cell) for cell in row] for row in rows])
        if has_own:
            raise self.malformed("picture", rows, "a list of rows, each a string or a list")
        return "null"

    def evaluate(self, state: object) -> float:
        score = self.call("evaluate", state) if "evaluate" in self.names else 0
        if not is_number(score) or score != score:
            raise self.malformed("evaluate", score, "a number")
        return float(score) if abs(score) < 1e300 else math.inf if score > 0 else -math.inf

    def explain_illegal(self, state: object, move: object) -> str:
        # A failure would cost a new process, for every game of an engine that repeats its move.
        try:
            sentence = "explain_illegal" in self.names and self.call("explain_illegal", state, move)
        except Mistake:
            return ""
        return sentence.strip().rstrip(".")[:300] if isinstance(sentence, str) else ""


class Position:
    __slots__ = ("moves", "spelled", "state")

    def __init__(self, state: object) -> None:
        self.state = state
        self.moves: dict[str, object] | None = None
        self.spelled = ""


def snapshot(state: object) -> bytes | None:
    try:
        return pickle.dumps(state)
    except Exception:
        return None


class Line:
    """The line of play that was asked about last. The next one mostly starts the same way."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.options = ""
        self.words: list[str] = []
        self.positions: list[Position] = []  # one more than there are words
        self.checks = False

    def start_state(self) -> object:
        values = map(int, self.options.split(",")[1:])
        return self.rules.call("start_state", dict(zip(self.rules.default_options(), values)))

    def go_back(self, options: str, words: list[str], most: int) -> None:
        """To the longest start that it shares with `words`, up to `most` moves. -1 starts anew."""
        if most < 0 or options != self.options or not self.positions:
            self.options, self.words, self.positions = options, [], []
            self.positions.append(Position(self.start_state()))
        shared = max(0, min(most, len(self.words)))
        while self.words[:shared] != words[:shared]:
            shared -= 1
        del self.words[shared:], self.positions[shared + 1:]

    def legal(self) -> dict[str, object]:
        last = self.positions[-1]
        if last.moves is None:
            last.moves, last.spelled = self.rules.legal_moves(last.state)
        return last.moves

    def play(self, word: str) -> bool:
        legal = self.legal()
        if word not in legal:
            return False
        self.words.append(word)
        before, move = self.positions[-1].state, legal[word]
        state = (self.call_with_care("next_state", before, move) if self.checks else
                 self.rules.call("next_state", before, move))
        self.positions.append(Position(state))
        if state is None:
            raise self.rules.malformed("next_state", state, "the new state")
        return True

    def check_ending(self, winner: int | None) -> None:
        if winner is None and len(self.words) == MOST_PLIES:
            raise self.rules.mistake("winner", f"has not ended the game after {MOST_PLIES} plies, "
                                     "which is the limit. Count the plies in the state, and call "
                                     "it a draw before then")
        if winner is not None and not self.words:
            raise self.rules.mistake("winner", f"returned {winner} before the first move. It must "
                                     "return None during the game")

    def describe(self, wants: str) -> str:
        rules, last = self.rules, self.positions[-1]
        if self.checks:
            self.check_position()
        winner = rules.winner(last.state)
        self.check_ending(winner)
        to_move = legal = state = picture = score = ""
        if "l" in wants:
            if bool(self.legal()) != (winner is None):
                raise rules.mistake("legal_moves", f"gave {len(self.legal())} moves where winner "
                                    f"gave {winner}. It must be empty exactly when the game is "
                                    'over; a player who is stuck can have a move such as "pass"')
            data = rules.as_json(last.state)
            to_move, legal = data["to_move"], last.spelled
            state = rules.encode("as_json", data) if "s" in wants else ""
            picture = rules.picture(last.state, data) if "p" in wants else ""
        if "e" in wants:
            score = repr(rules.evaluate(last.state) if winner is None else 0.0)
        outcome = -1 if winner is None else winner
        return f"{outcome}\t{to_move}\t{legal}\t{state}\t{picture}\t{score}"

    def observe(self, state: object) -> dict[str, object]:
        rules = self.rules
        return {"as_json": rules.encode("as_json", rules.as_json(state)),
                "legal_moves": rules.legal_moves(state)[1], "winner": rules.winner(state)}

    def wavered(self, function: str) -> Mistake:
        return self.rules.mistake(function, "gave two answers for one position. Have it depend on "
                                  "its arguments alone: no chance, clock or changing global")

    def check_same(self, function: str, first: object, second: object) -> None:
        if self.observe(first) != self.observe(second):
            raise self.wavered(function)

    def call_with_care(self, function: str, state: object, *more: object) -> Any:
        """A search goes back to a state again and again, and relies on finding it as it was."""
        pickled = snapshot(state)
        seen = None if pickled else self.observe(state)
        answer = self.rules.call(function, state, *more)
        if pickled and snapshot(state) == pickled:
            return answer
        # A cache in the state does no harm: it does not show, and is filled only once.
        if self.observe(state) == (self.observe(pickle.loads(pickled)) if pickled else seen):
            pickled = snapshot(state)
            self.rules.call(function, state, *more)
            if snapshot(state) == pickled:
                return answer
        raise self.rules.mistake(function, "changed the state that it was given. Work on a copy, "
                                 "such as copy.deepcopy(state)")

    def check_position(self) -> None:
        rules, state = self.rules, self.positions[-1].state
        for function in ("as_json", "legal_moves", "winner", "picture", "evaluate"):
            if function in rules.names and (function != "evaluate" or self.legal()):
                self.call_with_care(function, state)
        seen = self.observe(state)
        for function, answer in self.observe(state).items():
            if answer != seen[function]:
                raise self.wavered(function)
        if not self.words:
            self.check_same("start_state", state, self.start_state())
        legal = self.legal()
        step = -(-len(legal) // MOVES_TRIED_IN_A_CHECK) or 1
        for word in list(legal)[len(self.words) % step::step]:
            self.words.append(word)
            after = self.call_with_care("next_state", state, legal[word])
            if after is None:
                raise rules.malformed("next_state", after, "the new state")
            self.check_same("next_state", after, rules.call("next_state", state, legal[word]))
            self.words.pop()
        illegal = next((move for move in rules.spellings if str(move) not in legal), None)
        if "explain_illegal" in rules.names and legal and illegal is not None:
            self.call_with_care("explain_illegal", state, illegal)

    def explain(self, word: str) -> str:
        is_number_here = not any(isinstance(move, str) and not move.isalpha()
                                 for move in self.legal().values())
        move = int(word) if is_number_here and re.fullmatch(r"-?\d+", word) else word
        return self.rules.explain_illegal(self.positions[-1].state, move)


class Server:
    def __init__(self) -> None:
        # Whatever the file prints or reads must not touch the conversation.
        self.questions, self.replies = open(os.dup(0)), os.dup(1)
        for stream in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self.rules = Rules()
        self.line = Line(self.rules)
        self.is_busy = True
        self.watched_call = self.seconds = 0

    def send(self, text: str) -> None:
        self.is_busy = False
        unsent = (text + "\n").encode(errors="replace")
        while unsent:
            unsent = unsent[os.write(self.replies, unsent):]

    def fail(self, mistake: Mistake) -> NoReturn:
        moves = " ".join(self.line.words) if self.rules.running else None
        self.send("!" + to_json({"mistake": str(mistake), "moves": moves}))
        os._exit(1)

    def on_second(self, _signal: int, frame: FrameType | None) -> None:
        """Counts seconds in which we ran, so that a pause is not taken for a hang."""
        # Python runs no handler while it is inside one long step. SIGPROF ends that.
        signal.setitimer(signal.ITIMER_PROF, 2 * SECONDS_FOR_A_CALL)
        is_same_call = self.is_busy and self.rules.calls == self.watched_call
        self.watched_call, self.seconds = self.rules.calls, self.seconds + 1 if is_same_call else 0
        limit = SECONDS_FOR_A_CALL if self.rules.running else SECONDS_TO_LOAD
        if self.seconds >= limit:
            self.fail(self.rules.mistake_at(traceback.extract_stack(frame),
                                            f"had not returned after {limit} s, which is the limit",
                                            "Look for a loop that never ends"))
        if self.is_busy:
            os.write(self.replies, b"\n")

    def watch_for_hangs(self) -> None:
        faulthandler.enable(self.replies)
        faulthandler.register(signal.SIGPROF, self.replies, all_threads=False, chain=True)
        signal.signal(signal.SIGALRM, self.on_second)
        signal.setitimer(signal.ITIMER_REAL, 1, 1)
        signal.setitimer(signal.ITIMER_PROF, 2 * SECONDS_FOR_A_CALL)

    def answer(self, question: str) -> str:
        rules, line = self.rules, self.line
        wants, first, options, *words = question.split()
        if wants == "d":
            first_line, _, rest = str(rules.names.get("__doc__") or "").strip().partition("\n")
            return to_json({"doc": first_line.strip() + "\n" + textwrap.dedent(rest),
                            "options": rules.default_options(),
                            "lines": {name: rules.line_of(name) for name in REQUIRED + OPTIONAL
                                      if name in rules.names}})
        illegal = words.pop() if wants == "x" else None
        start = int(first)
        line.checks = "c" in wants
        line.go_back(options, words, -1 if "n" in wants else start)
        for word in words[len(line.words):start]:
            if not line.play(word):
                raise line.wavered("legal_moves")
        if illegal:
            return to_json(line.explain(illegal))
        described = [line.describe(wants)]
        for word in words[start:]:
            if not line.play(word):
                break
            described.append(line.describe(wants))
        return "\x1e".join(described)

    def serve(self) -> None:
        self.watch_for_hangs()
        try:
            self.rules.load(os.environ["REFEREE_RULES_SOURCE"])
            self.is_busy = False
            for question in self.questions:
                self.is_busy = True
                try:
                    self.send("=" + self.answer(question))
                except Refusal as refusal:
                    self.send("?" + to_json(str(refusal)))
        except Mistake as mistake:
            self.fail(mistake)
        except Exception as error:  # from a method of something that the file returned
            self.fail(self.rules.explain_exception(error))


Server().serve()
os._exit(0)
