"""link4-engine and croquet-engine, as a referee, a script or a student would use them."""

import json
import re
import shutil
import signal
import subprocess

import pytest

from support import BIN, run

GAMES = ["link4", "croquet"]
SMALL = {"link4": {"width": 4, "height": 4}, "croquet": {"goal": 20}}
AMPLE_MS = 600_000


def engine(game, *arguments, **options):
    return run(f"{game}-engine", *arguments, **options)


def start(game, options=None, **more):
    return {"type": "start", "protocol": 1, "game": game, "options": options or {}, "player": 1,
            "seed": 7, "time_ms": AMPLE_MS, "startup_ms": AMPLE_MS, "memory_mb": 512, **more}


def turn(game, history, options=None, **more):
    return {"type": "turn", "game": game, "options": options or {}, "ply": len(history) + 1,
            "history": history, "time_ms": AMPLE_MS, **more}


def replies(game, flags, *messages):
    lines = (line if isinstance(line, str) else json.dumps(line) for line in messages)
    done = engine(game, *flags, input="".join(f"{line}\n" for line in lines))
    return [json.loads(line) for line in done.stdout.splitlines()]


def solve(game, text, *arguments, status=0):
    return engine(game, "solve", *arguments, input=text, status=status).stdout.splitlines()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("flags", [["--random"], ["--depth", "3"], []])
def test_it_answers_start_and_turn_and_nothing_else(game, flags):
    small = SMALL[game]
    ready, reply = replies(
        game, flags, "", "junk", "[1]", "\0", '{"type":"novel"}', '{"type":7}', "[" * 2_000_000,
        start(game, small, novel=True), turn(game, [9], small), turn(game, [2], small),
        {"type": "end", "result": "win", "reason": "rules", "history": [2]})
    assert ready == {"ready": True}
    assert reply["ply"] == 2
    assert reply["move"] in {"link4": [1, 2, 3, 4], "croquet": [1, 3, 4, 5, 6, 8]}[game]


def test_one_process_plays_games_with_other_options():
    answers = replies("croquet", [], *(
        message for options in ({"goal": 20}, {"goal": 40}, {"goal": 20})
        for message in (start("croquet", options), turn("croquet", [], options), {"type": "end"})))
    assert [(reply["move"], reply["depth"]) for reply in answers[1::2]] == [
        (7, 11), (4, 25), (7, 11)]


def test_best_reports_its_search_and_needs_no_start():
    reply, = replies("croquet", [], turn("croquet", [], {"goal": 20}))
    assert (reply["score"], reply["depth"], reply["comment"]) == (99989, 11, "wins in 11 plies")
    assert reply["nodes"] > 0 and len(reply["pv"]) == 11
    played = "".join(map(str, reply["pv"]))
    assert solve("croquet", played[:-1], "--set", "goal=20") == ["W1"]


def test_random_follows_the_seed():
    def moves(*seeds):
        return replies("link4", ["--random"], *(
            message for seed in seeds
            for message in [start("link4", seed=seed)] + [turn("link4", [])] * 60))

    assert moves(1, 1) == moves(1) * 2
    assert moves(1) != moves(2)
    assert {reply["move"] for reply in moves(1)[1:]} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("flags", [["--depth", "1000"], []])
def test_the_clock_ends_a_search_that_could_not_finish(flags):
    wide = {"width": 9, "height": 6}
    _, reply = replies("link4", flags, start("link4", wide, time_ms=20),
                       turn("link4", [], wide, time_ms=20))
    assert 1 <= reply["depth"] < 54 and reply["pv"][0] == reply["move"]


def test_the_wrong_game_names_the_right_program():
    done = engine("link4", input=json.dumps(start("croquet")), status=2)
    assert "use croquet-engine" in done.stderr and not done.stdout


def test_solve_gives_the_known_values():
    assert solve("croquet", "\n", "--all") == ["1:L74 2:L74 3:L72 4:L70 5:L72 6:L72 7:L72 8:W71"]
    assert solve("croquet", "\n", "--set", "goal=40") == ["W25"]
    assert solve("croquet", "31717136", "--all")[0].startswith("0:")
    assert solve("link4", "\n", "--set", "width=4", "--set", "height=4", "--hash", "1M") == ["D"]
    assert solve("link4", "11122233", "--all", "--set", "width=3", "--set", "height=3") == ["3:D"]
    assert solve("link4", "3344\n33442\n334425\n") == ["W3", "L2", "W1"]


def test_solve_answers_a_bad_line_and_goes_on():
    answers = solve("link4", f"7\n1212121\n3\x1b\n3\x004\n{'1' * 2_000_000}\n3344\n", status=1)
    assert answers == [
        "error: ply 1: there is no column 7: columns are numbered 1 to 6",
        "error: the game is over: player 1 has won",
        "error: '\ufffd' is not a move. Write the moves as digits, such as 3341",
        "error: '\ufffd' is not a move. Write the moves as digits, such as 3341",
        "error: the line is too long to be a line of play",
        "W3"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_solve_reads_a_file_however_it_was_saved(tmp_path, encoding, ending):
    path = tmp_path / "lines.txt"
    path.write_bytes(ending.join(["7", "", " 7\t\u00a0", "7, 1"]).encode(encoding))
    with path.open("rb") as lines:
        done = subprocess.run([BIN / "croquet-engine", "solve", "--set", "goal=20"], stdin=lines,
                              capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == solve("croquet", "7\n\n7\n71\n", "--set", "goal=20")


def test_solve_gives_what_it_found_in_time():
    wide = ["--set", "width=9", "--time", "30ms"]
    assert solve("link4", "\n", *wide) == ["?"]
    values = solve("link4", "191919\n1919128\n", "--all", *wide)
    assert values[0].startswith("1:W1 ")
    assert values[1].startswith("1:? ") and " 2:L2 " in values[1]


def test_solve_answers_each_line_at_once_and_ends_on_interrupt():
    with subprocess.Popen(
            [BIN / "link4-engine", "solve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        for line, value in (("3344\n", "W3\n"), ("33442\r\n", "L2\n"), ("334425\n", "W1\n")):
            process.stdin.write(line)
            process.stdin.flush()
            assert process.stdout.readline() == value
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([BIN / "link4-engine", "perft", "2"], stdout=full,
                              stderr=subprocess.PIPE, text=True, check=False)
    assert done.returncode == 3 and "No space left" in done.stderr


def perft(game, *arguments):
    return [int(line) for line in engine(game, "perft", *arguments).stdout.splitlines()]


def test_perft_gives_the_known_counts():
    assert perft("link4", 8) == [6, 36, 216, 1296, 7776, 46656, 279930, 1648950]
    assert perft("croquet", 10) == [8, 48, 210, 960, 2732, 7881, 22415, 62664, 193104, 592199]
    assert 1 + sum(perft("link4", 12, "--set", "width=3", "--set", "height=3")) == 5248
    assert 1 + sum(perft("link4", 16, "--set", "width=4", "--set", "height=4")) == 131060741


@pytest.mark.parametrize("game, moves", [("link4", "3342"), ("croquet", "83")])
def test_explain_shows_the_search_that_plays(game, moves):
    text = engine(game, "explain", *moves, "--depth", 3).stdout
    reply, = replies(game, ["--depth", "3"], turn(game, list(map(int, moves))))
    assert f"Best move: {reply['move']}, with value {reply['score']:+}\n" in text
    assert list(map(int, re.findall(r"^\*.* plays (\d)", text, re.MULTILINE))) == reply["pv"]
    assert f"Nodes with pruning:    {1 + text.count(' plays ')}\n" in text
    assert all(word in text for word in ("MAX =", "MIN <=", "cut off:")) and "Note:" not in text


def test_explain_cuts_a_big_tree_and_says_so():
    text = engine("link4", "explain", "--depth", 7).stdout
    assert f"Nodes without pruning: {1 + sum(perft('link4', 7))}\n" in text
    assert "too big to read" in text and text.count("\n") < 350


def test_explain_dot_has_a_box_for_each_node():
    dot = engine("croquet", "explain", "--depth", 2, "--dot").stdout
    boxes = len(re.findall(r"^  n\d+ \[", dot, re.MULTILINE))
    assert f"Nodes with pruning:    {boxes}\\l" in dot
    assert len(re.findall(r"-> n\d+", dot)) == boxes - 1


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_the_tree():
    dot = engine("link4", "explain", "3344", "--depth", 5, "--dot").stdout
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, text=True, check=True)
    assert "X wins = W3" in drawn.stdout and not drawn.stderr


@pytest.mark.parametrize("arguments, cause", [
    ("--depth 0", "--depth"),
    ("--depth 2 --random", "not both"),
    ("--all", "belongs to the command solve"),
    ("--hash lots", "--hash"),
    ("--set goal=40", "width=6 height=6"),
    ("--set width=9 --set height=9", "too large"),
    ("slove", "Choose solve"),
    ("solve 33", "on stdin"),
    ("solve --time 5", "--time"),
    ("solve --depth 3", "solve does not take --depth"),
    ("perft", "needs a length"),
    ("explain 33", "needs a depth"),
    ("explain 37 --depth 2", "no column 7"),
    ("explain 1212121 --depth 2", "game is over"),
])
def test_bad_usage_names_its_cause(arguments, cause):
    done = engine("link4", *arguments.split(), status=2)
    assert cause in done.stderr and not done.stdout


@pytest.mark.parametrize("game", GAMES)
def test_the_examples_in_help_work(game):
    examples = engine(game, "--help").stdout.split("Examples:\n")[1].splitlines()
    assert len(examples) == 3
    for example in examples:
        done = subprocess.run(example, shell=True, env={"PATH": str(BIN)}, capture_output=True,
                              check=True)
        assert done.stdout
    assert engine(game, "--version").stdout.startswith(f"{game}-engine ")


@pytest.mark.parametrize("game, moves", [
    ("link4", "333223222312356655556511"), ("croquet", "852206258485262584852625")])
def test_depth_play_is_that_of_its_revision(game, moves):
    """If this changes on purpose, raise DEPTH_REVISION in referee/tournament/builtin.c."""
    history = list(map(int, moves))
    answers = replies(game, ["--depth", "4"],
                      *(turn(game, history[:ply]) for ply in range(len(history))))
    assert [reply["move"] for reply in answers] == history
