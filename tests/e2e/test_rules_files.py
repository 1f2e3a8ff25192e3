"""A tournament by a rules file: its folder, our engine, and the file's own mistakes."""

import json
import random
import re
import shutil
import socket
import subprocess
import sys

import pytest

from support import BIN, FIXTURES, ROOT, games, referee, standings

pytestmark = pytest.mark.slow

FIRST_MOVE = FIXTURES / "engines" / "well_behaved.py"

# Taking the last stone wins, and taking three earns another move.
STONES = '''"""Stones"""
import os, random, sys, time
DEFAULT_OPTIONS = {"stones": 12}
def start_state(options):
    if options["stones"] < 1:
        raise ValueError("stones must be 1 or more")
    return {"left": options["stones"], "to_move": 1, "last": 0}
def legal_moves(state):
    return [f"take-{count}" for count in (1, 2, 3) if count <= state["left"]]
def next_state(state, move):
    count, mover = int(move[-1]), state["to_move"]
    pass
    return {"left": state["left"] - count, "last": mover,
            "to_move": mover if count == 3 else 3 - mover}
def winner(state):
    return None if state["left"] else state["last"]
def as_json(state):
    return dict(state)
'''


def stones(folder, in_next_state="pass", more=""):
    path = folder / "stones.py"
    path.write_text(STONES.replace("    pass\n", f"    {in_next_state}\n") + more)
    return path


def run_stones(folder, rules, *arguments, **options):
    entries = arguments or ("a=@random", "b=@random")
    return referee("run", rules, *entries, "--out", folder / "t", **options)


def test_a_folder_needs_only_its_own_copy(tmp_path):
    rules = stones(tmp_path, 'print("{}"); print("!", file=sys.stderr); "$SCRATCH"')
    run_stones(tmp_path, rules, "@random", "@depth2", FIRST_MOVE, "--games", 4, "--shard", "1/2")
    assert (tmp_path / "t" / "rules.py").read_text() == rules.read_text()
    rules.unlink()
    referee("merge", "--shard", "2/2", tmp_path / "u", tmp_path / "t")
    referee("resume", tmp_path / "u")
    referee("merge", tmp_path / "all", tmp_path / "t", tmp_path / "u")
    played = games(tmp_path / "all")
    assert [(game["game"], game["reason"]) for game in played] == [("stones", "rules")] * 12
    for game in played:
        movers = [1]
        for move in game["moves"]:
            movers.append(movers[-1] if move == "take-3" else 3 - movers[-1])
        assert sum(int(move[-1]) for move in game["moves"]) == 12 and game["winner"] == movers[-2]
    referee("replay", tmp_path / "all", "--verify")


def test_a_changed_file_is_taken_only_while_nothing_is_played(tmp_path):
    run_stones(tmp_path, stones(tmp_path), "a=@random", "b=@random", "--no-play")
    rules = stones(tmp_path, more="# mended\n")
    run_stones(tmp_path, rules)
    copy = tmp_path / "t" / "rules.py"
    assert copy.read_text() == rules.read_text()
    refusal = run_stones(tmp_path, stones(tmp_path), status=2).stderr
    assert "has changed since" in refusal and "--out" in refusal
    copy.write_text(STONES)
    assert "Put that file back" in referee("standings", tmp_path / "t", status=3).stderr


def test_a_file_as_windows_saves_it_is_the_same_game(tmp_path):
    rules = stones(tmp_path)
    run_stones(tmp_path, rules)
    for encoding in ("utf-8-sig", "utf-16"):
        rules.write_bytes(STONES.replace("\n", "\r\n").encode(encoding))
        run_stones(tmp_path, rules)
    assert len(games(tmp_path / "t")) == 2


def test_someone_elses_rules_py_is_not_written_over(tmp_path):
    (tmp_path / "t").mkdir()
    (tmp_path / "t" / "rules.py").write_text("mine")
    assert "in the way" in run_stones(tmp_path, stones(tmp_path), status=2).stderr
    assert (tmp_path / "t" / "rules.py").read_text() == "mine"


def test_given_openings_and_refused_options(tmp_path):
    rules = stones(tmp_path)
    refusal = run_stones(tmp_path, rules, "@random", "@best", "--set", "stones=0", status=2).stderr
    assert "stones must be 1 or more" in refusal and not (tmp_path / "t").exists()
    (tmp_path / "openings").write_text("take-3, take-1\n")
    run_stones(tmp_path, rules, "a=@random", "b=@random", "--openings", tmp_path / "openings")
    assert [game["moves"][:game["opening"]] for game in games(tmp_path / "t")] == [
        ["take-3", "take-1"]] * 2


@pytest.mark.parametrize("in_next_state, more, message", [
    ("1 / (state['left'] - 5)", "", "line 12: next_state raised ZeroDivisionError.*it: take-"),
    ("state['seen'] = state.get('seen', 0) + 1", "", "line 10: next_state changed the state"),
    ("count = min(random.randint(1, 3), state['left'])", "", "next_state gave two answers"),
    ("count = 0", "", "line 15: winner has not ended the game after 1024 plies"),
    ("os._exit(0)", "", "ended Python"),
    ("return None", "", "next_state returned None"),
    ("pass", "def winner(state): return 3", "line 19: winner returned 3"),
    ("pass", "def winner(state): return None", "legal_moves gave 0 moves where winner gave None"),
    ("pass", "def legal_moves(state): return [(1, 2)]", r"legal_moves gave the move \(1, 2\)"),
    ("pass", "def legal_moves(state): return range(1001)", "1001 moves, and the limit is 1000"),
    ("pass", "def as_json(state): return {}", 'as_json returned {}.*"to_move"'),
    ("pass", "def as_json(state): return {**state, 'x': {1}}", "what JSON cannot hold"),
    ("pass", "def as_json(state): return {**state, 'x': 'x' * 20000}", "the limit is 16384"),
    ("pass", "def as_json(state): return {**state, 'x': time.time()}", "two answers"),
    ("pass", "BORN = time.time()\ndef as_json(state): return {**state, 'x': BORN}", "two answers"),
    ("pass", "def evaluate(state): return 'good'", "evaluate returned 'good'"),
    ("pass", "def evaluate(state): return state.pop('last')", "evaluate changed the state"),
    ("pass", "def picture(state): state['left'] += 1; return []", "picture changed the state"),
    ("state.setdefault('undo', []).append(1)",
     "def as_json(state): return {'to_move': state['to_move']}", "next_state changed the state"),
    ("pass", "def explain_illegal(move): return 'no'", "explain_illegal raised TypeError"),
    ("pass", "def start_state(options): a, b = [1]", "line 19: start_state raised ValueError"),
    ("pass", "def as_json(state): return {'to_move': 0}", '"to_move" as 0'),
    ("count = 0 if count == 2 and state['left'] == 7 else count", "", "has not ended the game"),
    ("helper()", "# not for students\ndef helper(): pass", "NameError.*move up"),
    ("pass", "del winner", "has no function winner"),
    ("pass", "def broken(:", "line 19"),
    ("pass", "import helper", "must stand alone"),
    ("while True: pass", "", "line 12: next_state had not returned"),
    # The timers are stopped, since a slow host cannot fill 1G in the time for one call.
    ("setitimer(ITIMER_REAL, 0); setitimer(ITIMER_PROF, 0); b'x' * 2**31",
     "from signal import ITIMER_PROF, ITIMER_REAL, setitimer", "1G of memory|MemoryError"),
])
def test_the_check_names_a_mistake(tmp_path, in_next_state, more, message):
    rules = stones(tmp_path, in_next_state, more)
    assert re.search(message, referee("rules", rules, "--check", status=1).stderr)


def test_a_new_tournament_checks_first_and_leaves_nothing(tmp_path):
    rules = stones(tmp_path, "state['seen'] = state.get('seen', 0) + 1")
    assert "next_state changed the state" in run_stones(tmp_path, rules, status=2).stderr
    assert not (tmp_path / "t").exists()


def test_the_check_passes_good_rules_and_says_what_they_lack(tmp_path):
    rules = stones(tmp_path, in_next_state="state['cache'] = 1", more="""
import enum
Seat = enum.IntEnum("Seat", "FIRST SECOND")
def as_json(state): return {"to_move": Seat(state["to_move"]), "history": [state["left"]]}""")
    report = referee("rules", rules, "--check").stdout
    assert report.startswith("Stones: no mistake found") and "12 plies" in report
    assert all(word in report for word in ("no picture", "no evaluate", '"history"'))


# Only a game that opens with this line comes here, and no check does.
HIDDEN_OPENING = "take-2 take-3 take-1 take-1 take-3 take-2 take-2 take-1 take-3 take-3 take-1"
ON_A_HIDDEN_PATH = f'''
plain_next_state = next_state
def next_state(state, move):
    path = (state.get("path", "") + " " + move).strip()
    if path.startswith("{HIDDEN_OPENING} ") and (%s):
        %s
    return {{**plain_next_state(state, move), "path": path}}
'''


def run_on_hidden_path(folder, condition, statement, *arguments, **options):
    (folder / "openings").write_text(f"-\n{HIDDEN_OPENING}\n")
    rules = stones(folder, more=ON_A_HIDDEN_PATH % (condition, statement))
    return run_stones(folder, rules, *arguments, "--set", "stones=30", "--games", 4,
                      "--openings", folder / "openings", **options)


@pytest.mark.parametrize("condition, statement, entry, message", [
    ("True", "raise KeyError(7)", "b=@random", "line 24: next_state raised KeyError: 7"),
    ("True", "path += str(time.time())", "b=@random", "next_state gave two answers"),
    ("move == 'take-2'", "raise KeyError(7)", "@depth2", "line 24: next_state raised KeyError: 7"),
], ids=["raises", "wavers", "raises in our search"])
def test_a_mistake_during_play_scores_nothing(tmp_path, condition, statement, entry, message):
    done = run_on_hidden_path(tmp_path, condition, statement, FIRST_MOVE, entry, "--jobs", 1,
                              status=2)
    assert message in done.stderr and f"shows it: {HIDDEN_OPENING}" in done.stderr
    assert "with a new --out" in done.stderr and "resume" not in done.stderr
    assert [(game["round"], game["reason"]) for game in games(tmp_path / "t")] == [(1, "rules")] * 2


def test_slow_rules_cost_no_engine_its_game_and_hold_up_no_other(tmp_path):
    (tmp_path / "openings").write_text(f"{HIDDEN_OPENING}\n" + "-\n" * 9)
    rules = stones(tmp_path, more=ON_A_HIDDEN_PATH % ("True", "time.sleep(3)"))
    run_stones(tmp_path, rules, "@depth1", "@random", "--set", "stones=23", "--games", 20,
               "--openings", tmp_path / "openings", "--jobs", 3, "--time", "500ms")
    played = games(tmp_path / "t")
    assert {game["reason"] for game in played} == {"rules"}
    assert played[0]["round"] > 1 and played[-1]["round"] == 1


@pytest.mark.parametrize("statement, sentence", [
    ("time.sleep(3)", "but there are no 9 stones"),
    ("os._exit(1)", "but take-9 is not a legal move here"),
])
def test_explaining_a_move_holds_up_and_stops_nothing(tmp_path, statement, sentence):
    rules = stones(tmp_path, more=f'''
def explain_illegal(state, move):
    if move == "take-9":
        {statement}
    return f"there are no {{move[-1]}} stones"
''')
    greedy = tmp_path / "greedy.py"
    greedy.write_text('''import json, sys
for message in map(json.loads, sys.stdin):
    move = "take-9" if message.get("history") == [] else message.get("legal", [0])[0]
    print(json.dumps({"ready": True} if message["type"] == "start" else {"move": move}), flush=True)
''')
    run_stones(tmp_path, rules, greedy, "@random", "--games", 8, "--jobs", 2, "--set", "stones=40")
    played = games(tmp_path / "t")
    faults = [game for game in played if game["reason"] != "rules"]
    assert len(faults) == 1 and sentence in faults[0]["detail"]
    assert "sleep" not in statement or played.index(faults[0]) > 0


def test_the_starter_is_not_billed_for_a_long_game_and_is_whole(tmp_path):
    refusal = referee("starter", stones(tmp_path, "helper()", "# not for students\nhelper = int"),
                      "python", status=2)
    assert "move up" in refusal.stderr and not refusal.stdout
    rules = stones(tmp_path, "print('called', file=sys.stderr)")
    (tmp_path / "engine.py").write_text(referee("starter", rules, "python").stdout)
    turns = "".join(json.dumps({"type": "turn", "options": {"stones": 50}, "legal": ["take-1"],
                                "history": ["take-1"] * ply, "ply": ply + 1, "time_ms": 9}) + "\n"
                    for ply in [*range(0, 42, 2), 2])
    done = subprocess.run([sys.executable, tmp_path / "engine.py"], input=turns, text=True,
                          capture_output=True, check=True)
    assert done.stderr.count("called") == 40 + 2


def test_the_file_is_confined_whatever_the_folder_says(tmp_path):
    secret, written = tmp_path / "secret", tmp_path / "written"
    secret.write_text("x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        rules = stones(tmp_path, more=f'''
import socket
for attempt in (lambda: open("{secret}"), lambda: open("{written}", "w"),
                lambda: socket.create_connection({listener.getsockname()})):
    try:
        attempt()
    except OSError:
        continue
    raise SystemError("it got out")
''')
        assert subprocess.run([sys.executable, rules], capture_output=True, check=False).returncode
        run_stones(tmp_path, rules, "a=@random", "b=@random", "--no-sandbox")
        referee("replay", tmp_path / "t", games(tmp_path / "t")[0]["id"], "--analyze")
        assert referee("engine", rules, "perft", 2).stdout.split() == ["3", "9"]
    assert not written.exists()


@pytest.mark.parametrize("arguments, line, output", [
    ("othello perft 5", "", "4 12 56 244 1396"),
    ("kalah perft 5", "", "6 35 185 942 4690"),
    ("link4 perft 3", "", "6 36 216"),
    ("kalah solve --all --set pits=3 --set seeds=2", "\n", "1:L6 2:W8 3:D"),
    ("othello solve --time 50ms", "d3 c5\n", "?"),
    ("othello solve --set size=4", "\n", "L12"),
])
def test_our_engine_gives_the_known_counts_and_values(arguments, line, output):
    assert referee("engine", *arguments.split(), input=line).stdout.split() == output.split()


def test_our_engine_explains_and_passes_on_its_exit_code(tmp_path):
    rules = stones(tmp_path, more="def evaluate(state): return 10**400")
    tree = referee("engine", rules, "explain", "--depth", 2, "--set", "stones=4").stdout
    assert "Best move: take-3" in tree
    assert "error:" in referee("engine", rules, "solve", input="take-9\n", status=1).stdout
    reply = referee("engine", rules, "--depth", 1, input='{"type":"turn","history":[]}\n').stdout
    assert 10000 < json.loads(reply)["score"] < 50000


def test_a_hopeless_depth_is_refused_before_play(tmp_path):
    done = referee("run", "othello", "@random", "@depth12", "--out", tmp_path / "t", status=2)
    assert "Use @depth7 at most" in done.stderr and not (tmp_path / "t").exists()


def test_a_depth_plays_alike_on_any_clock_and_random_as_our_engine_does(tmp_path):
    command = f"{BIN / 'referee'} engine kalah --random"
    referee("run", "kalah", "@depth5", "@random", "--time", "1ms", "--margin", "500ms",
            "--memory", "16M", "--out", tmp_path / "t")
    referee("run", "kalah", "@depth5", "--cmd", f"random={command}", "--out", tmp_path / "u")
    hurried, calm = ({tuple(game["moves"]) for game in games(tmp_path / name)} for name in "tu")
    assert hurried == calm and standings(tmp_path / "t")["standings"][0]["points"] == 2


@pytest.mark.parametrize("game", ["link4", "croquet"])
def test_our_rules_files_send_what_the_c_rules_send(tmp_path, game):
    """The seeds follow the names, so both tournaments have the same games."""
    (tmp_path / f"{game}.py").write_text(referee("rules", game).stdout)
    (tmp_path / "openings").write_text("-\n")

    def states(word, out):
        referee("run", word, "a=@random", "b=@random", "--games", 20, "--out", out,
                "--openings", tmp_path / "openings")
        played = sorted(games(out), key=lambda each: (each["round"], each["players"]))
        shown = referee("replay", out, random.Random(1).choice(played)["id"], "--json").stdout
        return [(each["moves"], each["winner"]) for each in played], json.loads(shown)["states"]

    assert states(tmp_path / f"{game}.py", tmp_path / "t") == states(game, tmp_path / "u")


def test_the_guide_is_true(tmp_path):
    guide = (ROOT / "docs" / "guides" / "own-game.md").read_text()
    (tmp_path / "isolation.py").write_text(re.search(r"```python\n(.*?)```", guide, re.S)[1])
    commands = "".join(re.findall(r"```sh\n(.*?)```", guide, re.S))
    done = subprocess.run(["sh", "-ec", commands], cwd=tmp_path, capture_output=True, text=True,
                          env={"PATH": f"{BIN}:/usr/bin:/bin"}, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    counts = re.search(r"here (\d+), (\d+), (\d+) and (\d+);", guide).groups()
    assert "\n".join(counts) + "\n" in done.stdout
    assert [game["reason"] for game in games(tmp_path / "results" / "trial")] == ["rules"] * 6
    assert "def evaluate" not in (tmp_path / "engine.py").read_text()


def test_a_folder_of_our_game_goes_on_by_its_own_copy(tmp_path):
    folder = shutil.copytree(FIXTURES / "released-rules" / "folder", tmp_path / "t")
    done = referee("run", "kalah", "--games", 6, "--out", folder)
    assert "its own rules for kalah" in done.stderr
    assert sorted(game["round"] for game in games(folder)) == [1, 1, 2, 2, 3, 3]
