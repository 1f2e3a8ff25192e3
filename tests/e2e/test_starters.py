"""The starter engines: they play, and their rules are ours."""

import json
import shlex
import subprocess
import sys

import pytest

from misbehaving import STARTER_FILES, edited, starter
from support import BIN, games, referee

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


@pytest.mark.parametrize("game", OPTIONS)
@pytest.mark.parametrize("kind", [*STARTER_FILES, "tester"])
def test_a_starter_is_one_whole_file(game, kind):
    source = starter(game, kind)
    assert source.isascii() and "paste" not in source and "NOLINT" not in source
    assert game == "link4" or "link4" not in source.lower()


@pytest.mark.parametrize("arguments, cause", [
    (["link4"], "referee starter link4 python"),
    (["chess", "python"], "croquet"),
    (["link4", "cobol"], "python, lisp, java, c, tester"),
])
def test_bad_usage(arguments, cause):
    done = referee("starter", *arguments, status=2)
    assert cause in done.stderr and done.stdout == ""
