"""The starter engines: they play, and their rules are ours."""

import json
import shlex
import subprocess
import sys

import pytest

from misbehaving import STARTER_FILES, edited, starter
from support import BIN, ROOT, games, referee

OPTIONS = {
    "link4": [["width=6", "height=6"], ["width=9", "height=3"], ["width=4", "height=9"]],
    "croquet": [["goal=100"], ["goal=20"]],
}

# In place of choosing, these print on stderr what the rules make of the position after `history`:
# one line of the state's numbers, the winner (-1 for none yet) and the legal moves.
REPORTERS = {
    "python": ("return random.choice(legal)", """print(
        *as_json(state).values(), "|", -1 if winner(state) is None else winner(state), "|",
        legal_moves(state), file=sys.stderr)"""),
    "lisp": ("(nth (random (length legal)) legal)", """(let ((*print-pretty* nil))
        (format *error-output* "~a | ~a | ~a~%" FIELDS (or (winner state) -1) (legal-moves state)))
        """),
    "java": ("return legal.get(random.nextInt(legal.size()));", """System.err.println(
        java.util.Arrays.deepToString(new Object[] {FIELDS}) + "|" + state.winner() + "|"
        + state.legalMoves()); return 0;"""),
    "c": ("return legal.moves[rand() % legal.count];", r"""FIELDS
        fprintf(stderr, "%d|%d|", state.to_move, winner(state));
        legal = legal_moves(state);
        for (int i = 0; i < legal.count; i++) fprintf(stderr, "%d", legal.moves[i]);
        return fputs("\n", stderr);"""),
}
FIELDS = {
    ("link4", "lisp"): """(list (coerce (sb-ext:array-storage-vector (state-board state)) 'list)
        (state-to-move state))""",
    ("croquet", "lisp"): """(list (state-position state) (state-exit state) (state-last-step state)
        (state-barred state) (state-to-move state))""",
    ("link4", "java"): "state.board, state.toMove",
    ("croquet", "java"): "state.position, state.exit, state.lastStep, state.barred, state.toMove",
    ("link4", "c"): """for (int i = 0; i < state.width * state.height; i++) {
        fprintf(stderr, "%d", state.board[i / state.width][i % state.width]); }""",
    ("croquet", "c"): """fprintf(stderr, "%d %d %d %d %d %d", state.position[0], state.position[1],
        state.exit[0], state.exit[1], state.last_step[0], state.last_step[1]);
        for (int i = 1; i < 9; i++) if (state.barred[i]) fprintf(stderr, "%d", i);""",
}


# A race to 12, where a 3 earns another move. Its state has the keys of a message, and text that
# looks like JSON.
RACE = r'''"""Race

Count to 12. A random player, in the main, does badly.
# not for students
"""
from dataclasses import dataclass, replace


@dataclass
class Position:
    steps: list
    mover: int = 1


STEPS = {0: 1, 65535: 2, "007": 3, "a:b.c+d-e_567890": 2}


def start_state(options):
    return Position([])


def legal_moves(state):
    return list(STEPS) if winner(state) is None else []


def next_state(state, move):
    mover = state.mover if STEPS[move] == 3 else 3 - state.mover
    return replace(state, steps=state.steps + [STEPS[move]], mover=mover)


def winner(state):
    return state.mover if sum(state.steps) >= 12 else None


def as_json(state):
    return {"note": 'é ],"legal":[9]} \\', "type": "start", "time_ms": [], "ply": {"to_move": 7},
            "board": [state.steps or [0]], "to_move": state.mover}
'''
SECRET = '''
# not for students
def evaluate(state):
    return len("the secret")
'''
# It takes the names of the starter, of the tester and of Python itself.
CLASHES = r"""
from random import random
print("loading", end="")
json = sys = time = rules = Engine = Game = RULES = load_rules = 1
main = send = choose_move = show = globals = lambda: 1
TEXT = '''\n\\ESCAPE'''  # paste: link4.py
plain_next_state = next_state


def next_state(state, move):
    assert json * sys * time * main() * send() * choose_move() * show() == 1 > random()
    assert [ord(character) for character in TEXT] == [10, 92, 27]
    print("moving", end="")
    return plain_next_state(state, move)


if __name__ == "__main__":
    raise SystemExit("the rules ran as a program")
""".replace("ESCAPE", "\x1b")
RULES_FILES = {
    "plain": RACE + SECRET,
    "clashing": RACE.replace("from data", "from __future__ import annotations\nfrom data")
    + CLASHES + SECRET,
    "windows": "\ufeff" + (RACE + SECRET.replace("# not", "#Not")).replace("\n", "\r\n"),
    "unended": RACE.strip(),
}


def set_options(options):
    return [word for option in options for word in ("--set", option)]


def command_for(kind, source, folder):
    path = folder / STARTER_FILES[kind]
    path.write_text(source)
    if kind == "c":
        subprocess.run(["cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror",
                        "-o", folder / "engine", path], check=True)
        return [folder / "engine"]
    runner = {"python": [sys.executable], "lisp": ["sbcl", "--script"],
              "java": ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]}
    return runner[kind] + [path]


def digits(value):
    return "".join(filter(str.isdigit, str(value).replace(".", "0")))


def our_positions(game, options, folder):
    """Each turn that the referee sent in seeded random games, and each final position."""
    folder.mkdir()
    engine = shlex.quote(str(BIN / f"{game}-engine"))
    entries = [word for name in "ab"
               for word in ("--cmd", f"{name}=tee -a {name}.jsonl | {engine} --random")]
    referee("run", game, *entries, *set_options(options), "--games", 16, "--time", "20s",
            "--jobs", 1, "--no-sandbox", "--reuse", "--out", "results", cwd=folder)
    messages = [json.loads(line) for name in "ab"
                for line in (folder / f"{name}.jsonl").read_text().split("\n")[:-1]]
    turns = [{**message, "winner": -1} for message in messages if message["type"] == "turn"]
    for record in games(folder / "results"):
        assert record["reason"] == "rules"
        shown = json.loads(referee("replay", folder / "results", record["id"], "--json").stdout)
        turns.append({**turns[0], "history": record["moves"], "state": shown["states"][-1],
                      "winner": record["winner"]})
    return turns


@pytest.mark.slow
@pytest.mark.parametrize("game", OPTIONS)
def test_the_starters_rules_are_ours(game, tmp_path):
    """The Python one's are the shipped rules file, so this holds that to the C rules too."""
    turns = [turn for options in OPTIONS[game]
             for turn in our_positions(game, options, tmp_path / options[0])]
    assert {turn["winner"] for turn in turns} == ({-1, 0, 1, 2} if game == "link4" else {-1, 1, 2})
    assert game == "link4" or any(turn["legal"] == [0] for turn in turns)
    ours = [(digits(list(turn["state"].values())), turn["winner"],
             digits(turn["legal"] if turn["winner"] == -1 else [])) for turn in turns]
    messages = "".join(json.dumps(turn, separators=(",", ":")) + "\n" for turn in turns)

    for kind, (choice, reporter) in REPORTERS.items():
        source = edited(starter(game, kind), choice,
                        reporter.replace("FIELDS", FIELDS.get((game, kind), "")))
        done = subprocess.run(command_for(kind, source, tmp_path), input=messages,
                              capture_output=True, text=True, check=True)
        reports = [line.split("|") for line in done.stderr.splitlines()]
        assert [(digits(state), int(winner), digits(legal))
                for state, winner, legal in reports] == ours, kind


@pytest.mark.slow
@pytest.mark.parametrize("game", OPTIONS)
def test_the_starters_play_by_the_seed(game, tmp_path):
    """Each is saved under a name that is no class's, and plays both its games twice."""
    entries = []
    for kind, file_name in STARTER_FILES.items():
        entries.append(tmp_path / f"my {kind}-engine.{file_name.split('.')[1]}")
        entries[-1].write_text(starter(game, kind))
    folder = tmp_path / "results"
    referee("run", game, *entries, "--against", "@random", "--time", "20s",
            *set_options(OPTIONS[game][1]), "--out", folder)
    first = {record["id"]: record["moves"] for record in games(folder)}
    referee("void", folder, *first)
    referee("resume", folder)
    assert len(first) == 8 and len(games(folder)) == 16
    assert len({tuple(moves) for moves in first.values()}) > 4
    for record in games(folder):
        assert (record["reason"], record["moves"]) == ("rules", first[record["id"]])


def rules_file(folder, variety):
    path = folder / "race.py"
    path.write_bytes(RULES_FILES[variety].encode())
    return path


def run_tester(game, command, folder):
    """What the tester sent, and what the engine replied, in games that passed."""
    (folder / "tester.py").write_text(starter(game, "tester"))
    done = subprocess.run([sys.executable, folder / "tester.py", "--time", "20s", *command],
                          capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return [[json.loads(line[2:]) for line in done.stdout.splitlines() if line.startswith(mark)]
            for mark in ("> ", "< ")]


@pytest.mark.slow
@pytest.mark.parametrize("variety", RULES_FILES)
def test_the_python_starter_and_the_tester_carry_a_rules_file(variety, tmp_path):
    game = rules_file(tmp_path, variety)
    source = starter(game, "python")
    for text in (source, starter(game, "tester")):
        assert "secret" not in text and "\x1b" not in text and "does badly" in text
    assert "referee check race.py engine.py" in source
    assert ("load_rules" in source) == (variety == "clashing")

    looks_ahead = edited(source, "return random.choice(legal)", """
    assert isinstance(state, Position) and legal == legal_moves(state) and winner(state) is None
    return max(legal, key=lambda move: sum(next_state(state, move).steps))""")
    sent, replies = run_tester(game, command_for("python", looks_ahead, tmp_path), tmp_path)
    assert {reply.get("move") for reply in replies} == {None, "007"}
    assert sent[0]["game"] == "race" and sent[0]["options"] == {}
    assert [turn["ply"] for turn in sent[1:5]] == [1, 2, 3, 4] and sent[5]["result"] == "win"


# Each plays the move whose index is time_ms, and prints the state and who is to move.
ECHOES = {
    "lisp": ("(nth (random (length legal)) legal)", """(format *error-output* "~a ~a~%" state
        (value (field state "to_move"))) (nth time-ms legal)"""),
    "java": ("return legal.get(random.nextInt(legal.size()));", """System.err.println(
        state + " " + number(member(state, "to_move"))); return legal.get(timeMs);"""),
    "c": ("return legal->moves[rand() % legal->count];", r"""fprintf(stderr, "%s %d\n", state,
        number(member(state, "to_move"))); return legal->moves[time_ms];"""),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ECHOES)
def test_the_other_starters_pass_on_any_state_and_any_move(kind, tmp_path):
    legal = [0, 65535, "007", "a:b.c+d-e_567890", *(f"move-{number:011}" for number in range(996))]
    state = {"note": 'é ],"legal":[9]} \\', "type": "start", "ply": {"to_move": 7}, "time_ms": [],
             "board": ["x" * 15000], "to_move": 2}
    picks = [0, 1, 2, 3, 999]
    turns = [{"type": "turn", "options": {"state": 1, "legal": 2}, "ply": 1001 + pick,
              "state": state, "legal": legal, "history": legal, "time_ms": pick} for pick in picks]
    messages = [{"type": "start", "options": {"seed": -1}, "seed": 5}, *turns, {"type": "end"}]
    compact = json.JSONEncoder(separators=(",", ":")).encode
    source = edited(starter(rules_file(tmp_path, "plain"), kind), *ECHOES[kind])
    done = subprocess.run(command_for(kind, source, tmp_path), capture_output=True, text=True,
                          input="".join(f"{compact(message)}\n\n" for message in messages),
                          check=True)
    assert done.stdout.splitlines() == [
        '{"ready":true}', *(compact({"move": legal[pick], "ply": 1001 + pick}) for pick in picks)]
    assert done.stderr.splitlines() == [f"{compact(state)} 2"] * len(picks)


@pytest.mark.slow
def test_a_changed_link4_file_is_another_game(tmp_path):
    game = tmp_path / "link4.py"
    game.write_text(edited((ROOT / "referee/rules/link4.py").read_text(), "WIN = 4", "WIN = 5"))
    assert "WIN = 5" in starter(game, "python") and "WIN = 5" in starter(game, "tester")
    assert "is_in_four" not in starter(game, "c") and "check link4.py" in starter(game, "c")


@pytest.mark.parametrize("game", [*OPTIONS, "othello", "kalah"])
@pytest.mark.parametrize("kind", [*STARTER_FILES, "tester"])
def test_a_starter_is_one_whole_file(game, kind):
    source = starter(game, kind)
    assert source.isascii() and "paste" not in source and "NOLINT" not in source
    assert "def evaluate" not in source and "load_rules" not in starter(game, "python")
    assert game == "link4" or "link4" not in source.lower()


@pytest.mark.parametrize("arguments, cause", [
    (["link4"], "referee starter link4 python"),
    (["chess", "python"], "croquet"),
    (["link4", "cobol"], "python, lisp, java, c, tester"),
])
def test_bad_usage(arguments, cause):
    done = referee("starter", *arguments, status=2)
    assert cause in done.stderr and done.stdout == ""
