"""referee play, replay and check with games that are rules files."""

import fcntl
import json
import os
import pty
import re
import shutil
import struct
import subprocess
import termios

import pytest

from support import BIN, games, referee

PATIENT = ["--time", "1m", "--startup", "1m"]
SMALL_KALAH = ["--set", "pits=3", "--set", "seeds=2"]

# It has no picture. `{moves}` is an expression for the moves, and `{mistake}` runs in next_state.
COUNTDOWN = '''"""Countdown"""
def start_state(options): return {{"left": 4, "played": [], "to_move": 1}}
def legal_moves(state): return {moves} if state["left"] else []
def winner(state): return None if state["left"] else 1
def as_json(state): return state
def next_state(state, move):
    {mistake}
    return {{"left": state["left"] - 1, "played": state["played"] + [move],
            "to_move": 3 - state["to_move"]}}
'''
MANY = "list(range(1000))"
# The brief check that comes first is all but sure to miss this line of play.
RARELY = "assert state['played'] + [move] != [17, 500]"
RULES_FAILED = r"countdown\.py, line 7: next_state raised AssertionError.*17 500"


def countdown(folder, moves=MANY, mistake="pass"):
    path = folder / "countdown.py"
    path.write_text(COUNTDOWN.format(moves=moves, mistake=mistake))
    return path


def engine(folder, move):
    """`move` is an expression, of `turn`."""
    path = folder / "student.py"
    path.write_text(f"""import json, sys
for line in sys.stdin:
    turn = json.loads(line)
    if turn["type"] != "end":
        reply = {{"ready": True}} if turn["type"] == "start" else {{"move": {move}}}
        print(json.dumps(reply), flush=True)
""")
    return path


def play(game, typed, *arguments, **options):
    return referee("play", game, *PATIENT, *arguments, input=typed, **options)


class Terminal:
    def __init__(self, *arguments, rows=24, columns=60):
        self.screen, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self.process = subprocess.Popen(
            [BIN / "referee", *map(str, arguments)], stdin=device, stdout=device, stderr=device,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"})
        os.close(device)

    def type(self, keys, until):
        os.write(self.screen, keys.encode())
        seen = b""
        while until.encode() not in seen:
            seen += os.read(self.screen, 4096)
        return seen.decode().replace("\r", "")

    def wait(self):
        status = self.process.wait()
        os.close(self.screen)
        return status


def test_othello_is_played_at_a_terminal(tmp_path):
    terminal = Terminal("play", "othello", "--set", "size=4", *PATIENT,
                        "--vs", engine(tmp_path, "turn['legal'][0]"))
    rules = terminal.type("", "Your move: ").split("\n", 1)[1]
    assert "it encloses is turned over" in " ".join(rules.split())
    assert max(map(len, rules.splitlines())) <= 60
    assert "a1 encloses none" in terminal.type("a1\n", "Your move: ")
    assert "cannot pass" in terminal.type("pass\n", "Your move: ")
    assert terminal.type("B1\n", "Your move: ").endswith("""student plays a1.

     a  b  c  d
   +------------+
 1 |[O] X  .  . |
 2 | . [O] X  . |
 3 | .  X  O  . |
 4 | .  .  .  . |
   +------------+

Legal moves: a2 d3 c4
Your move: """)
    terminal.type("q\n", "Moves: b1 a1\r\n")
    assert terminal.wait() == 0


def test_either_player_may_move_twice_running(tmp_path):
    opponent = engine(tmp_path, "2 if 2 in turn['legal'] else turn['legal'][0]")
    output = play("kalah", "2 undo 1", *SMALL_KALAH, "--vs", opponent).stdout
    assert """
 O:    3  2  1
  +---------------+
  |    2  2  2    |
  | 0          [1]|
  |    2 [0][3]   |
  +---------------+
 X:    1  2  3

You move again.
Legal moves: 1 3
Your move: undo
Your last move is taken back.
""" in output
    assert re.search(r"student plays 2\.\n.*\[1\].*student moves again, and plays 1\.", output,
                     re.DOTALL)


def test_a_game_with_no_picture_and_a_thousand_moves(tmp_path):
    output = play(countdown(tmp_path), "moves 1000 999 0", "--vs", engine(tmp_path, 5)).stdout
    assert " 38 39 and 960 more (type moves" in output and " 998 999\n" in output
    assert "Not allowed: 1000 is not a legal move here.\n" in output
    assert "* left: 2\n* played: [999,5]\n" in output
    assert output.endswith("You win against student! Moves: 999 5 0 5\n")


def test_a_wide_board_with_the_letters_of_go_fits_a_screen(tmp_path):
    rules = countdown(tmp_path, "[name for name in NAMES if name not in state['played']]")
    rules.write_text(rules.read_text() + """
NAMES = [letter + "1" for letter in "ABCDEFGHJKLMNOPQRSTUVWXYZ"]
def picture(state): return [["1" if name in state["played"] else "." for name in NAMES]]
""")
    output = play(rules, "", "--second", "--vs", engine(tmp_path, "'J1'")).stdout
    assert "     A B C D E F G H J K L M N O P Q R S T U V W X Y Z\n" in output
    assert " 1 | . . . . . . . .[X]. . . . . . . . . . . . . . . . |\n" in output


def test_a_character_of_several_code_points_is_one_cell(tmp_path):
    rules = countdown(tmp_path)
    rules.write_text(rules.read_text() + 'def picture(state): return ["e\\u0301.1", "..2"]')
    assert "| e\u0301  .  X |" in referee("play", rules, "--vs", "@random", input="").stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", ["link4", "kalah"])
def test_a_number_may_have_a_zero_before_it(game):
    typed = [referee("play", game, "--vs", "@depth1", input=move).stdout for move in ("01", "1")]
    assert typed[0].splitlines()[-9:] == typed[1].splitlines()[-9:]


def test_a_move_may_have_the_name_of_a_command(tmp_path):
    rules = countdown(tmp_path, "['a', 'quit']")
    output = play(rules, "q quit /quit a", "--vs", engine(tmp_path, "'a'")).stdout
    assert "or /hint, /undo" in output and "q is not a legal move" in output
    assert output.endswith("unfinished. Moves: quit a\n")


@pytest.mark.slow
@pytest.mark.parametrize("typed, reply, arguments", [
    ("500", 17, ["--second"]), ("17", 500, []), ("17", 0, ["--vs", "@depth1"])],
    ids=["the person", "the engine", "our search"])
def test_rules_that_fail_in_play_give_nobody_the_win(tmp_path, typed, reply, arguments):
    done = play(countdown(tmp_path, mistake=RARELY), typed, "--vs", engine(tmp_path, reply),
                *arguments, status=2)
    assert re.search(RULES_FAILED, done.stderr) and "Your move" in done.stdout
    assert not re.search("win|draw|fault|Not allowed", done.stdout)


@pytest.mark.slow
@pytest.mark.parametrize("moves, mistake, message", [
    (MANY, "assert move != 500 or len(state['played']) != 2 or state['played'][0] != 500",
     "next_state raised"),
    ("[1, 500]", "state['left'] -= 0 * len(state.setdefault('seen', [])); state['seen'] += [1]",
     "next_state changed the state")])
def test_rules_that_fail_in_a_check_fail_no_student(tmp_path, moves, mistake, message):
    done = referee("check", countdown(tmp_path, moves, mistake), engine(tmp_path, 500), *PATIENT,
                   status=2)
    assert message in done.stderr and not re.search("FAIL|passed|player 1", done.stdout)


def test_a_check_has_the_hard_cases_of_the_game():
    output = referee("check", "kalah", "@random", *PATIENT).stdout
    assert "ok    moves again" in output and "pass" not in output.replace("All checks passed.", "")


@pytest.mark.slow
@pytest.mark.parametrize("game, move, cause, advice", [
    ("othello", "turn['legal'][0].replace('pass', 'a1')", "missed_pass", 'send the move "pass"'),
    ("kalah", 0, "not_in_legal", "your pits are numbered 1 to 3"),
    ("kalah", "turn['state']['board']", "wrong_game", 'holds "pits", "stores" and "to_move"'),
])
def test_a_diagnosis_speaks_of_the_game_in_hand(tmp_path, game, move, cause, advice):
    small = SMALL_KALAH if game == "kalah" else ["--set", "size=4"]
    verdict = json.loads(referee("check", game, engine(tmp_path, move), *small, *PATIENT, "--json",
                                 status=1).stdout)
    assert verdict["cause"] == cause and advice in verdict["detail"]
    assert not re.search("column|step|link4|croquet", verdict["detail"])


def run_one_pair(folder, game, *arguments):
    referee("run", game, *arguments, "--games", "2", *PATIENT, "--out", folder / "results")
    return folder / "results"


@pytest.mark.slow
def test_a_replay_has_true_values_when_a_player_moves_again(tmp_path):
    (tmp_path / "openings.txt").write_text("2 1\n")
    folder = run_one_pair(tmp_path, "kalah", "@random", "@depth1", *SMALL_KALAH,
                          "--openings", tmp_path / "openings.txt")
    output = referee("replay", folder, games(folder)[0]["id"], "--analyze", "--budget", "1m").stdout
    assert re.search(r"Ply 1: .* plays 2 \(given opening\)\n( .*\n)*  value W8, best W8\n", output)
    assert re.search(r"Ply 2: .*\(X\) moves again, and plays 1 ", output) and "best ?" not in output


@pytest.fixture(scope="module")
def othello(tmp_path_factory):
    return run_one_pair(tmp_path_factory.mktemp("othello"), "othello", "@random", "@depth1")


def test_analysis_claims_only_what_it_proves(othello):
    output = referee("replay", othello, games(othello)[0]["id"], "--budget", "500ms").stdout
    values = re.findall(r"value (\S+), best", output)
    assert set(values[:30]) == {"?"} and values[-1] in ("W1", "L1", "D")
    assert "no solver" in output


def test_the_stepper_makes_room_for_a_tall_board(othello):
    game = games(othello)[0]
    terminal = Terminal("replay", othello, game["id"], rows=14)
    screen = terminal.type("", "q: quit")
    assert " 8 | " in screen and game["id"] not in screen
    screen = terminal.type(" ", "q: quit")
    assert f"plays {game['moves'][0]}" in screen and screen.count("[X]") == 2
    terminal.type("q", "Reason: ")
    assert terminal.wait() == 0


def test_verify_names_an_illegal_move(othello, tmp_path):
    assert "Verified 2 games" in referee("replay", othello, "--verify").stdout
    first, second = games(othello)
    second["moves"][3] = "a1"
    folder = shutil.copytree(othello, tmp_path / "copy")
    (folder / "games.jsonl").write_text(f"{json.dumps(first)}\n{json.dumps(second)}\n")
    output = referee("replay", folder, "--verify", status=1).stdout
    assert "line 2: ply 4: a1 encloses none" in output


@pytest.mark.slow
def test_rules_that_fail_in_a_replay_spoil_no_record(tmp_path):
    folder = run_one_pair(tmp_path, countdown(tmp_path, mistake=RARELY), "@random", "@depth1")
    game = games(folder)[0] | {"moves": [17, 500, 1, 1]}
    (folder / "games.jsonl").write_text(json.dumps(game) + "\n")
    for arguments in (["--verify"], [game["id"]], [game["id"], "--json"]):
        done = referee("replay", folder, *arguments, status=2)
        assert re.search(RULES_FAILED, done.stderr) and not done.stdout
        assert not re.search("bad|void", done.stderr)
