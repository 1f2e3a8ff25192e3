import json
import random
import re
import resource
import subprocess

import pytest

from support import SANITIZED, run

pytestmark = pytest.mark.both_builds

EMPTY_ROWS = "/........" * 6
BIG = ["--start", f"WWWW....{EMPTY_ROWS}/....BBBB", "--goal", f"BBBB....{EMPTY_ROWS}/....WWWW"]
CROSSED = ["--start", "W.W/.../B.B", "--goal", "W.B/.../B.W"]


def knights(*arguments, **options):
    return run("knights", *arguments, **options)


def answer(*arguments, **options):
    done = knights("--json", *arguments, status=None, **options)
    found = json.loads(done.stdout)
    assert done.returncode == (0 if found["solvable"] else 1)
    return found


def squares_of(board):
    return {f"{'abcdefgh'[file]}{rank}": mark
            for rank, row in enumerate(reversed(board.split("/")), 1)
            for file, mark in enumerate(row)}


def moves_of(squares, ply, any_order):
    colours = "WB" if any_order else "WB"[ply % 2]
    return [(a, b) for a in squares if squares[a] in colours for b in squares
            if squares[b] == "." and abs((ord(a[0]) - ord(b[0])) * (ord(a[1]) - ord(b[1]))) == 2]


def after(squares, move):
    return {**squares, move[0]: ".", move[1]: squares[move[0]]}


def fewest_moves(start, goal, any_order):
    """A second opinion, which does keep the colour to move in its states."""
    level, seen, ply = [squares_of(start)], set(), 0
    while level and squares_of(goal) not in level:
        reached = {(tuple(board.values()), ply % 2): board for squares in level
                   for board in (after(squares, m) for m in moves_of(squares, ply, any_order))}
        level = [board for key, board in reached.items() if key not in seen]
        seen.update(reached)
        ply += 1
    return ply if level else None


def check_path(start, goal, found, any_order=False):
    squares = squares_of(start)
    assert len(found["path"]) == found["moves"]
    for ply, text in enumerate(found["path"]):
        move = tuple(text.split("-"))
        assert move in moves_of(squares, ply, any_order)
        squares = after(squares, move)
    assert squares == squares_of(goal)


@pytest.mark.parametrize("start, goal, alternating, in_any_order", [
    ("W.W/.../B.B", "B.B/.../W.W", 16, 16),
    ("W.W/.../B.B", "W.B/.../B.W", None, None),
    ("WWW/.../.../BBB", "BBB/.../.../WWW", 18, 16),
    ("W.B", "W.B", 0, 0),
    ("W../.../...", ".../.../..W", None, 4),
    ("B../...", ".../..B", None, 1),
    (f"W.......{EMPTY_ROWS}/.......B", f"B.......{EMPTY_ROWS}/.......W", 12, 12),
])
def test_known_values(start, goal, alternating, in_any_order):
    for flags, moves in (([], alternating), (["--any-order"], in_any_order)):
        found = answer("--start", start, "--goal", goal, *flags)
        assert (found["solvable"], found["moves"]) == (moves is not None, moves)
        if moves is not None:
            check_path(start, goal, found, bool(flags))


@pytest.mark.slow
def test_random_puzzles_agree_with_a_second_search():
    chance = random.Random(4)
    solved = 0
    for _ in range(40):
        width, height = chance.choice([(3, 3), (4, 2), (3, 4), (4, 3), (2, 5)])
        marks = chance.choice(["WB", "WWB", "WBB"]).ljust(width * height, ".")
        start, goal = ("/".join(re.findall("." * width, "".join(chance.sample(marks, len(marks)))))
                       for _ in range(2))
        any_order = chance.random() < 0.5
        found = answer("--start", start, "--goal", goal, *["--any-order"] * any_order)
        assert found["moves"] == fewest_moves(start, goal, any_order), (start, goal, any_order)
        if found["solvable"]:
            check_path(start, goal, found, any_order)
            solved += 1
    assert 10 < solved < 40


@pytest.mark.slow
def test_each_rule_solves_the_default_with_a_tree_of_its_own_size():
    found = [answer("--prune", rule) for rule in ("seen", "square", "none")]
    for each in found:
        assert each["moves"] == 16
        check_path("W.W/.../B.B", "B.B/.../W.W", each)
    assert found[0] == answer()
    assert found[0]["nodes"] < found[1]["nodes"] < found[2]["nodes"]


def test_the_square_rule_admits_that_it_can_miss_a_solution():
    # Black has to step out and back while White walks on.
    puzzle = ["--start", "W../.../.B.", "--goal", ".../.../WB."]
    assert answer(*puzzle)["moves"] == 4
    assert answer(*puzzle, "--prune", "square")["solvable"] is None
    assert "can miss a solution" in knights(*puzzle, "--prune", "square", status=1).stdout
    assert "can miss a solution" in knights("--prune", "square").stdout


def test_the_square_rule_follows_each_knight_by_itself():
    where = {square: [square] for square in ("a1", "c1", "a3", "c3")}
    for move in answer("--prune", "square")["path"]:
        origin, landing = move.split("-")
        assert landing not in where[origin]
        where[landing] = where.pop(origin) + [landing]


def test_no_solution_and_the_node_limit_are_answers():
    assert "No solution" in knights(*CROSSED, status=1).stdout
    found = answer(*CROSSED, "--prune", "none", "--max-nodes", 5000)
    assert (found["solvable"], found["nodes"]) == (None, 5000)
    assert "limit of 5000 nodes" in knights(*BIG, "--max-nodes", 5000, status=1).stdout
    needed = answer()["nodes"]
    assert answer("--max-nodes", needed)["solvable"] is True
    assert answer("--max-nodes", needed - 1)["solvable"] is None


@pytest.mark.slow
@pytest.mark.skipif(SANITIZED, reason="AddressSanitizer cannot start under a limit on addresses")
def test_a_machine_with_little_memory_gets_an_answer():
    found = answer(*BIG, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (40 << 20,) * 2))
    assert found["solvable"] is None and "memory" in found["note"]


def test_the_boards_along_the_way_are_printed():
    assert knights("--start", "W../..B", "--goal", "W../..B").stdout.startswith(
        "start\n2 W . .\n1 . . B\n  a b c\n\nSolved in 0 moves.\n")
    assert knights("--start", "W../.B.", "--goal", ".../.BW").stdout.startswith(
        "start        1. a2-c1\n2 W . .      2 . . .\n1 . B .      1 . B W\n")
    text = knights().stdout
    assert re.findall(r"\d+\. (\w\d-\w\d)", text) == answer()["path"]
    assert max(map(len, text.splitlines())) <= 80


def test_the_three_drawings_show_the_same_tree():
    bare = ["--prune", "none", "--max-nodes", 100, "--tree", 2]
    text = knights(*bare, status=1).stdout
    assert len(re.findall(r"[WB.]{3}/[WB.]{3}/[WB.]{3}", text)) == 1 + 4 + 14
    dot = knights(*bare, "--dot", status=1).stdout
    plain = subprocess.run(["dot", "-Tplain"], input=dot, capture_output=True, text=True,
                           check=True).stdout
    assert (plain.count("\nnode "), plain.count("\nedge ")) == (19, 18)
    children = answer(*bare)["tree"]["children"]
    assert [child["move"] for child in children] == re.findall(r"^[|`]-- (\S+)", text, re.M)
    assert sum(len(child["children"]) for child in children) == 14
    assert knights("--tree", 16).stdout.count(" *\n") == 17


def test_a_drawing_too_big_to_read_is_cut():
    for form in ([], ["--dot"]):
        text = knights("--prune", "square", "--tree", 16, *form).stdout
        assert "cut after 1000 nodes" in text and len(text.splitlines()) < 2100


def test_a_board_may_be_typed_loosely():
    assert answer("--start", " w.w / ... / b.b\r\n", "--goal", "B . B/.../W . W") == answer()


@pytest.mark.parametrize("arguments, cause", [
    (["--start", "W.X/...", "--goal", "W../..."], "--start: row 1 has 'X'"),
    (["--start", "W../...", "--goal", "W../.\x1b."], "--goal: row 2 has a character"),
    (["--start", "W../..", "--goal", "W../..."], "row 2 has 2 squares, but row 1 has 3"),
    (["--start", "", "--goal", "W"], "row 1 is empty"),
    (["--start", "W../", "--goal", "W.."], "row 2 is empty"),
    (["--start", "W........", "--goal", "W"], "at most 8x8"),
    (["--start", "W" + "/." * 8, "--goal", "W"], "too many rows"),
    (["--start", "W../...", "--goal", "W./.."], "the start is 3x2 and the goal is 2x2"),
    (["--start", "WW./...", "--goal", "W../..."], "2 white knights and the goal has 1"),
    (["--start", "W../...", "--goal", "W../..B"], "0 black knights and the goal has 1"),
    (["--start", "W../..."], "Add --goal"),
    (["W../..."], "Boards follow --start"),
    (["--prune", "all"], "Use seen, square or none"),
    (["--tree", "-1"], "--tree"),
    (["--max-nodes", "0"], "--max-nodes"),
    (["--dot", "--json"], "Choose one"),
])
def test_bad_usage_names_its_cause(arguments, cause):
    done = knights(*arguments, status=2)
    assert cause in done.stderr and "\x1b" not in done.stderr and not done.stdout


def test_knights_of_one_colour_are_pointed_to_any_order():
    lone = ["--start", "W../.../...", "--goal", "..W/.../..."]
    assert "Try --any-order" in knights(*lone, status=1).stdout
    assert answer(*lone, "--any-order")["moves"] == 2
    assert "--any-order" not in knights(*CROSSED, status=1).stdout
