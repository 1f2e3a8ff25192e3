"""referee play, with its moves piped in and on a terminal."""

import os
import pty
import re
import signal
import subprocess
from pathlib import Path

import pytest

from support import BIN, FIXTURES, ROOT, referee, run, wait_until

PATIENT = ["--time", "1m", "--startup", "1m"]


def play(game, typed, *arguments, **options):
    return referee("play", game, *PATIENT, *arguments, input=typed, **options).stdout


def scripted(folder, *moves):
    """An opponent that plays the given move for each of its turns, and again after an undo."""
    path = folder / "scripted.py"
    path.write_text(f"""import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({{"ready": True}}), flush=True)
    elif message["type"] == "turn":
        move = {list(moves)}[(message["ply"] - 1) // 2]
        print(json.dumps({{"move": move, "comment": "\\x1b[2Jhello"}}), flush=True)
""")
    return path


def test_a_person_can_win(tmp_path):
    output = play("link4", "1\n1\n1\n1\n", "--vs", scripted(tmp_path, 2, 2, 2))
    assert output.endswith("You win against scripted! Moves: 1212121\n")
    assert output.count("[X]") == 4 and output.count("Legal moves: 1 2 3 4 5 6\n") == 4
    assert "hello" in output and "\x1b" not in output


def test_a_person_can_go_second_and_lose():
    output = play("croquet", "1 2 3 4 5 6 7 8 0\n" * 20, "--second", "--vs", "@best",
                  "--set", "goal=20")
    assert "You are O and move second" in output and "best plays 7 (wins in 11 plies)." in output
    assert "best wins. Moves: 7" in output


def test_a_full_board_is_a_draw():
    output = play("link4", "1 2 3 " * 9, "--set", "width=3", "--set", "height=3")
    assert re.search(r"It is a draw\. Moves: \d{9}\n$", output)


def test_a_pass_and_a_run_of_digits_get_advice_that_fits():
    output = play("link4", "pass 3344")
    assert "cannot pass" in output and "column 0" not in output
    assert "put spaces between them" in output


def test_an_illegal_move_is_explained_and_asked_again(tmp_path):
    output = play("croquet", "6\n9\n0\n44\nfour\x1b\n4\nquit\n", "--second",
                  "--vs", scripted(tmp_path, 3, 1))
    for explanation in ("6 is barred: your opponent just played 3", "there is no step 9",
                        "you may pass only when", "there is no step 44",
                        "'four\ufffd' is not a move"):
        assert explanation in output
    assert output.endswith("The game is left unfinished. Moves: 341\n")


def test_the_rules_name_the_goal_that_was_set():
    assert "Two players race from 0 to 40." in play("croquet", "rules", "--set", "goal=40")


@pytest.mark.parametrize("word", ["0", "pass"])
def test_a_forced_pass_is_asked_for(tmp_path, word):
    output = play("croquet", f"3 7 7 3 {word}", "--vs", scripted(tmp_path, 1, 1, 1, 6, 1))
    assert "Legal moves: 0 (you must pass)" in output
    assert output.endswith("Moves: 3171713601\n")


def test_undo_takes_back_a_move_and_its_reply(tmp_path):
    output = play("link4", "undo 1 2 UNDO undo undo 3", "--second",
                  "--vs", scripted(tmp_path, 4, 5, 6))
    assert output.count("no move to take back") == 2
    assert output.endswith("Moves: 435\n")


def test_a_hint_is_the_best_move_and_plays_nothing():
    output = play("croquet", "hint hint quit 4", "--set", "goal=40", "--vs", "@random")
    assert output.count("Hint: play 4 (wins in 25 plies).") == 2
    assert output.endswith("The game is left unfinished.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_can_come_from_a_file_saved_on_windows(tmp_path, encoding):
    path = tmp_path / "moves.txt"
    path.write_bytes(" 3 \r\n\r\n4,\u00a01\r\n6".encode(encoding))
    with path.open("rb") as moves:
        output = referee("play", "link4", *PATIENT, stdin=moves).stdout
    assert output == play("link4", "3\n4\n1\n6\n")


@pytest.mark.parametrize("moves, reason, shown", [
    ([4], "crash", "| IndexError"), ([4, 7], "illegal_move", "no column 7")])
def test_an_opponent_that_faults_is_diagnosed(tmp_path, moves, reason, shown):
    output = play("link4", "3 3 3", "--vs", scripted(tmp_path, *moves))
    assert shown in output.split(f"scripted faulted ({reason}). ")[1]
    assert output.endswith("You win by forfeit. Moves: 343\n")


def test_an_opponent_that_does_not_build_is_diagnosed():
    output = play("link4", "3", "--vs", FIXTURES / "engines" / "fails_to_build.c")
    assert "error" in output.split("faulted (no_start). ")[1]


@pytest.mark.parametrize("arguments, cause", [
    ([], "name a game"),
    (["chess"], "no game 'chess'"),
    (["link4", "@best"], "--vs"),
    (["link4", "--vs", "absent.py"], "absent.py"),
    (["croquet", "--set", "goal=45"], "multiple of 10"),
])
def test_bad_usage_names_its_cause(arguments, cause):
    assert cause in referee("play", *arguments, status=2).stderr


def descendants(pid):
    children = [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children")
                for child in path.read_text().split()]
    return children + [below for child in children for below in descendants(child)]


def read_until(terminal, expected):
    seen = b""
    while expected.encode() not in seen:
        seen += os.read(terminal, 4096)
    return seen.decode()


@pytest.mark.parametrize("typed, shown", [(b"hint\n", "plies)"), (b"4\n", "4")],
                         ids=["at the prompt", "while the engine thinks"])
def test_an_interrupt_leaves_nothing_behind(tmp_path, typed, shown):
    terminal, far_end = pty.openpty()
    with subprocess.Popen(
            [BIN / "referee", "play", "croquet", "--vs", "@depth999", *PATIENT],
            stdin=far_end, stdout=far_end,
            env={**os.environ, "TMPDIR": str(tmp_path), "NO_COLOR": "1"}) as process:
        os.close(far_end)
        read_until(terminal, "Your move: ")
        os.write(terminal, typed)
        assert "\x1b" not in read_until(terminal, shown)
        engines = descendants(process.pid)
        assert engines and list(tmp_path.iterdir())
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    os.close(terminal)
    wait_until(lambda: not any(Path(f"/proc/{pid}").exists() for pid in engines))
    assert not list(tmp_path.iterdir())


def test_it_stops_when_nobody_reads_on():
    done = subprocess.run(f"yes 7 | '{BIN}/referee' play link4 | head -n 1", shell=True,
                          capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout.startswith("link4 ")


@pytest.mark.slow
@pytest.mark.parametrize("page", ["guides/play.md", "reference/engines.md"])
def test_the_sample_runs_in_the_manual_are_true(page):
    """Each piece between two lines of `...` must be in the output, in order."""
    samples = re.findall(r"```console\n\$ (.*?)\n(.*?)```", (ROOT / "docs" / page).read_text(),
                         re.DOTALL)
    assert len(samples) >= 2
    for command, shown in samples:
        typed = "".join(re.findall(r"^Your move: (.*\n)", shown, re.MULTILINE))
        if echo := re.match(r"echo (\w*) ?\| (.*)", command):
            typed, command = f"{echo[1]}\n", echo[2]
        patience = PATIENT if page == "guides/play.md" else []
        output = run(*command.split(), *patience, input=typed).stdout
        for piece in re.split(r"^\.\.\.\n", shown, flags=re.MULTILINE):
            assert piece in output
            output = output.split(piece, 1)[1] if piece else output
